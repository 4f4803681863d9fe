// Package career keeps what a player earns besides points: a level, badges, and
// trophies for the events that they have won. It learns of games only as an observer.
//
// A career is one memo for each player. What a game adds to it is a model.Gain, which
// the game's entry in the history keeps for a void to take back. A new level or badge is
// an engine.Reward, which the engine draws on the boards, so no game knows of it. Weeks
// and seasons won are not kept here, but read from their leaderboards
// (storage/scores/trophies.go).
package career

import (
	"maps"
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/daily"
	"parlor/games/internal/round"
	"parlor/games/model"
)

// A Career is one player's memo in one server.
type Career model.Career

// A Keeper keeps the careers of those who play these puzzles, and the other games.
type Keeper struct{ Puzzles round.Puzzles }

// Of returns a player's career, to be shown. A badge for a streak counts from the streak
// that they have today, since a better one that has ended brings it no nearer.
func (k Keeper) Of(env engine.Env, player uint64) Career {
	c, today := k.recall(env, player).Value, play{}
	today.dailyStreak, _, today.dailiesSolved = k.dailies(env, player, env.Today)
	today.run = max(c.Run, 0)
	for _, b := range allBadges {
		if b.figure != nil && !c.has(b) && c.done(b) > b.figure(today) {
			c.Progress[b.key] = b.figure(today)
		}
	}
	return c
}

func (k Keeper) recall(env engine.Env, player uint64) *engine.Recalled[Career] {
	memo := engine.Recall(env, model.CareerOf(player), Career(model.NewCareer()))
	c := &memo.Value
	if c.Experience == 0 {
		k.startFromRecords(c, env, player)
	}
	return memo
}

// Keep is the observer that adds each game to its players' careers, and has the board
// name what they have earned by it.
func (k Keeper) Keep(t *engine.Turn, finishes []engine.Finish) {
	for _, finish := range finishes {
		memo := k.recall(t.Env, finish.Player.ID)
		c := &memo.Value
		level := c.Level()
		p, gain := k.add(c, t, finish, len(finishes))
		reward := engine.Reward{Seat: finish.Seat}
		gain.Steps, reward.Badges = c.advanceBadges(p)
		t.Outcome.Gains = append(t.Outcome.Gains, gain)
		if c.Level() > level {
			reward.Level = c.Level()
		}
		memo.Keep(t, time.Time{})
		t.Award(reward)
	}
}

// add counts a game in everything but the badges, and returns what those need to know
// and what it has added.
func (k Keeper) add(c *Career, t *engine.Turn, finish engine.Finish, players int) (play, model.Gain) {
	p := play{Finish: finish, players: players, isFirstToday: t.Today.After(c.LastDay), isAfterLoss: c.Run < 0}
	p.isPuzzle = k.Puzzles.Named(p.Game) != nil
	p.isMatch = p.Record == rps && p.Tag == "" // A throw is its own tag.
	if p.isFirstToday {
		c.LastDay = t.Today
		clear(c.Games)
	}
	c.Games[p.kind()]++
	p.numberToday = c.Games[p.kind()]
	gain := model.Gain{Player: p.Player.ID, Event: p.Event, Experience: experienceFor(p, t.DailyLimit)}
	c.Experience += gain.Experience

	switch {
	case p.Event != "" && p.Won:
		gain.Trophy = p.kind()
		c.Trophies[gain.Trophy]++
	case !p.isFairPuzzle(), p.Tied:
	case p.Won:
		c.Run, gain.RunAfter = max(c.Run, 0)+1, new(c.Losses)
	default:
		c.Run, c.Losses = -1, c.Losses+1
	}
	p.run = c.Run
	if !p.DailyOf.IsZero() {
		_, p.dailyStreak, p.dailiesSolved = k.dailies(t.Env, p.Player.ID, p.DailyOf)
	}
	return p, gain
}

// dailies returns a player's longest living streak at any daily, their best, and how many they solved on a day.
func (k Keeper) dailies(env engine.Env, player uint64, day time.Time) (streak, bestStreak, solved int) {
	for _, puzzle := range k.Puzzles.Names() {
		current, best, isSolved := daily.Progress(env, player, puzzle, day)
		if streak, bestStreak = max(streak, current), max(bestStreak, best); isSolved {
			solved++
		}
	}
	return streak, bestStreak, solved
}

// startFromRecords credits the games that a player finished before they had a career.
// Records tell neither when nor with whom, so some badges start from nothing.
func (k Keeper) startFromRecords(c *Career, env engine.Env, player uint64) {
	records := env.Stored.Records(player)
	for _, kind := range slices.Sorted(maps.Keys(records)) {
		record := records[kind]
		lost := play{Finish: engine.Finish{Result: model.Result{Game: kind, Record: kind}, Unrecorded: kind == model.Practice}, isPuzzle: k.Puzzles.Named(kind) != nil}
		won := lost
		if won.Won = true; won.isFairPuzzle() {
			won.run = record.BestStreak
		}
		c.Experience += record.Won*experienceFor(won, env.DailyLimit) + (record.Played-record.Won)*experienceFor(lost, env.DailyLimit)

		c.advanceBadges(lost)
		if record.Won > 0 {
			c.advanceBadges(won)
		}
		if kind == dailyPuzzle {
			_, bestStreak, _ := k.dailies(env, player, time.Time{})
			c.advanceBadges(play{dailyStreak: bestStreak})
		}
		// The tags of rock paper scissors count throws, and the others count wins.
		for tag, count := range record.Tags {
			won.Tag = tag
			for i := 0; i < min(count, mostWinsNeeded) && kind != rps; i++ {
				c.advanceBadges(won)
			}
		}
	}
}
