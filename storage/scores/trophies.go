package scores

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

// Whoever is first on the overall leaderboard of a week or a season that has ended has
// won it. While that leaderboard is kept it alone says who that is, so a correction
// moves the trophy too. As it is pruned, its winners' profiles take over.

// Trophies counts the weeks and seasons that a player has won, alone or tied.
type Trophies struct{ Weeks, Seasons int }

// Trophies returns what a player has won by a time.
func (s *Store) Trophies(ctx context.Context, guild, player uint64, now time.Time) (Trophies, error) {
	return records.View(ctx, s.db, func(r kv.Reader) (won Trophies, _ error) {
		profile, _, err := s.players.LoadProfile(r, guild, player)
		var kept []uint64
		if err == nil && profile.Listed() {
			kept, err = s.keptWins(r, guild, player, now)
		}
		for _, period := range slices.Compact(slices.Sorted(slices.Values(append(kept, profile.PeriodsWon...)))) {
			if Period(period).IsWeek() {
				won.Weeks++
			} else {
				won.Seasons++
			}
		}
		return won, err
	})
}

// keptWins returns the periods that a listed player has won, of those that still have a leaderboard.
func (s *Store) keptWins(r kv.Reader, guild, player uint64, now time.Time) (won []uint64, _ error) {
	settings, settingsErr := s.servers.LoadSettings(r, guild)
	calendar, calendarErr := s.loadCalendar(r, guild)
	all, scoresErr := s.allScores(r, guild, player)
	if err := errors.Join(settingsErr, calendarErr, scoresErr); err != nil {
		return nil, err
	}
	thisWeek := Week(settings.Today(now).Day)
	for _, held := range all {
		isPastSeason := held.period >= firstSeason && held.period < calendar.Current.Period()
		if isPastWeek := held.period.IsWeek() && held.period < thisWeek; !isPastWeek && !isPastSeason {
			continue
		}
		top, err := Leaderboard{guild, held.period, overall}.top(r)
		if err != nil {
			return nil, err
		}
		if top > 0 && held.byGame[overall].Points == top {
			won = append(won, uint64(held.period))
		}
	}
	return won, nil
}

// top returns the most points that a listed player has, or zero if nobody is listed.
func (b Leaderboard) top(r kv.Reader) (int, error) {
	first, err := r.Scan(b.key().All(), 1)
	if err != nil || len(first) == 0 {
		return 0, err
	}
	return listing(first[0].Key).points(), nil
}

// awarding returns the revisions that empty the overall leaderboards of a range of
// periods, and note each in its winners' profiles. The winners go last, so that after a
// crash whoever is first is still a winner.
func (s *Store) awarding(r kv.Reader, guild uint64, from, to Period) (revisions []records.Revision, _ error) {
	periods, err := filledPeriods(r, scoreKeys, guild, from, to)
	for i := 0; i < len(periods) && err == nil; i++ {
		leaderboard := Leaderboard{guild, periods[i], overall}
		var top int
		top, err = leaderboard.top(r)
		winners := leaderboard.key().Number(descending(top)).All()
		revisions = append(revisions,
			records.Deleting(kv.Range{From: winners.To, To: leaderboard.key().All().To}),
			records.Revision{Keys: winners, Match: records.Present, Change: s.award})
	}
	return revisions, err
}

// award moves a winner's entry on a leaderboard to their profile.
func (s *Store) award(w kv.Writer, pair kv.Pair) error {
	leaderboard, entry := leaderboardOf(pair.Key), listing(pair.Key)
	w.Delete(pair.Key)
	return s.players.ChangeProfile(w, leaderboard.Guild, model.Player{ID: entry.player()}, func(profile *players.StoredProfile) error {
		profile.PeriodsWon = append(profile.PeriodsWon, uint64(leaderboard.Period))
		return nil
	})
}
