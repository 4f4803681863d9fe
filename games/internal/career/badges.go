package career

import (
	"fmt"
	"slices"
	"strings"

	"parlor/games/model"
	"parlor/games/text"
)

// A badge pays no points, and none is earned by the number of games alone.
type badge struct {
	// key is stored, and names the badge's two sentences in the catalog.
	key, emoji string
	goal
}

// A group is one page of badges.
type group struct {
	// name travels in controls.
	name   string
	title  text.Message
	badges []badge
}

// groups holds every badge, each group's easiest first. A new badge is a row here, and
// its two sentences in the catalog's profile.toml.
var groups = []group{
	{name: "skill", title: text.New("badges.skill"), badges: []badge{
		{"first_win", "🌱", once(isWin)},
		{"flawless", "💎", once(wonWith("misses 0"))},
		{"close_call", "😅", once(wonWith("misses 5", "misses 6"))},
		{"sharp_eye", "🎯", times(mostWinsNeeded, wonWith("misses 0", "misses 1"))},
		{"codebreaker", "🔐", once(wonWith(bagelsWithin(2, 4)...))},
		{"mastermind", "🧠", once(wonWith(bagelsWithin(3, 5)...))},
		{"mind_reader", "🔮", once(func(p play) bool { return p.Won && p.isMatch })},
		{"on_a_roll", "🎳", reach(5, run)},
		{"unstoppable", "🚀", reach(15, run)},
	}},
	{name: "persistence", title: text.New("badges.persistence"), badges: []badge{
		{"bounce_back", "🏀", once(func(p play) bool { return p.Won && p.isFairPuzzle() && p.isAfterLoss })},
		{"hat_trick", "🎩", reach(3, dailyStreak)},
		{"full_week", "📅", reach(7, dailyStreak)},
		{"full_moon", "🌕", reach(30, dailyStreak)},
		{"century", "💯", reach(100, dailyStreak)},
		{"regular", "☕", times(5, isNewDay)},
		{"old_friend", "🌳", times(50, isNewDay)},
	}},
	{name: "variety", title: text.New("badges.variety"), badges: []badge{
		{"explorer", "🧭", collect(3, play.kind, kinds...)},
		{"double_daily", "🌞", reach(2, func(p play) int { return p.dailiesSolved })},
		{"full_set", "✂️", collect(3, winningTag, "rock", "paper", "scissors")},
		{"locksmith", "🗝️", collect(3, wonBagelsLevel, "level 1", "level 2", "level 3")},
		{"for_fun", "📚", once(func(p play) bool { return p.Won && p.Unrecorded })},
		{"all_rounder", "🌈", collect(len(kinds), play.kind, kinds...)},
	}},
	{name: "company", title: text.New("badges.company"), badges: []badge{
		{"teamwork", "🤝", once(solvedAmong(2))},
		{"duelist", "⚔️", once(won(duel))},
		{"night_out", "🎈", once(onceADay(night))},
		{"full_house", "🏠", once(solvedAmong(5))},
		{"rival", "🥊", times(5, onceADay(duel))},
		{"night_owl", "🦉", times(5, onceADay(night))},
		{"star", "🌟", once(won(night))},
		{"last_standing", "👑", once(won(tournament))},
	}},
}

// kinds are the games that the badges of variety count. Their order is stored.
var kinds = []string{hangman, bagels, rps, duel, dailyPuzzle, night, tournament}

// mostWinsNeeded is the most wins that any badge counts.
const mostWinsNeeded = 10

func isWin(p play) bool      { return p.Won }
func isNewDay(p play) bool   { return p.isFirstToday }
func run(p play) int         { return p.run }
func dailyStreak(p play) int { return p.dailyStreak }

func won(kind string) func(play) bool {
	return func(p play) bool { return p.Won && p.kind() == kind }
}

func onceADay(kind string) func(play) bool {
	return func(p play) bool { return p.numberToday == 1 && p.kind() == kind }
}

// solvedAmong counts a puzzle that was won on a board with at least so many guessers.
func solvedAmong(guessers int) func(play) bool {
	return func(p play) bool { return p.Won && p.players >= guessers && p.isPuzzle && p.Record == p.Game }
}

// winningTag returns how a game was won, as its record counts it. A secret that the
// player may have known shows no skill.
func winningTag(p play) string {
	if !p.Won || p.Unrecorded {
		return ""
	}
	return p.Tag
}

func wonWith(tags ...string) func(play) bool {
	return func(p play) bool { return slices.Contains(tags, winningTag(p)) }
}

// bagelsWithin returns the tags of the wins at a level that took at most so many guesses.
func bagelsWithin(level, most int) (tags []string) {
	for guesses := 1; guesses <= most; guesses++ {
		tags = append(tags, fmt.Sprintf("level %d in %d", level, guesses))
	}
	return tags
}

func wonBagelsLevel(p play) string {
	level, _, _ := strings.Cut(winningTag(p), " in ")
	return level
}

// allBadges lists the badges of every group.
var allBadges = func() (all []badge) {
	for _, g := range groups {
		all = append(all, g.badges...)
	}
	return all
}()

func (c Career) done(b badge) int { return b.done(c.Progress[b.key]) }
func (c Career) has(b badge) bool { return c.done(b) == b.needed }

// advanceBadges counts a game toward every badge. It returns the steps that the game
// took, and the keys of the badges that it earned.
func (c *Career) advanceBadges(p play) (steps model.Steps, earned []string) {
	steps = model.Steps{Counts: map[string]int{}, Bits: map[string]int{}}
	for _, b := range allBadges {
		was := c.Progress[b.key]
		progress := b.advance(was, p)
		if c.has(b) || progress == was {
			continue
		}
		c.Progress[b.key] = progress
		if b.isSet {
			steps.Bits[b.key] = progress &^ was
		} else {
			steps.Counts[b.key] = progress - was
		}
		if c.has(b) {
			earned = append(earned, b.key)
		}
	}
	return steps, earned
}
