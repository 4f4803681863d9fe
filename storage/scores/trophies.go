package scores

import (
	"context"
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
	return records.View(ctx, s.db, func(r kv.Reader) (won Trophies) {
		profile := s.players.LoadProfile(r, guild, player)
		periods := profile.PeriodsWon
		if profile.Listed() {
			periods = append(periods, s.keptWins(r, guild, player, now)...)
		}
		slices.Sort(periods)
		for _, period := range slices.Compact(periods) {
			if Period(period).IsWeek() {
				won.Weeks++
			} else {
				won.Seasons++
			}
		}
		return won
	})
}

// keptWins returns the periods that a listed player has won, of those that still have a leaderboard.
func (s *Store) keptWins(r kv.Reader, guild, player uint64, now time.Time) (won []uint64) {
	thisWeek, thisSeason := Week(s.servers.LoadSettings(r, guild).Today(now).Day), s.loadCalendar(r, guild).Current.Period()
	for _, held := range s.allScores(r, guild, player) {
		hasEnded := held.period >= firstSeason && held.period < thisSeason || held.period.IsWeek() && held.period < thisWeek
		if points := held.byGame[overall].Points; hasEnded && points > 0 && points == (Leaderboard{guild, held.period, overall}).top(r) {
			won = append(won, uint64(held.period))
		}
	}
	return won
}

// top returns the most points that a listed player has, or zero if nobody is listed.
func (b Leaderboard) top(r kv.Reader) int {
	if first := r.Scan(b.key().All(), 1); len(first) > 0 {
		return listing(first[0].Key).points()
	}
	return 0
}

// awarding returns the revisions that empty the overall leaderboards of a range of
// periods, and note each in its winners' profiles. The winners go last, so that after a
// crash whoever is first is still a winner.
func (s *Store) awarding(r kv.Reader, guild uint64, from, to Period) (revisions []records.Revision) {
	for _, period := range filledPeriods(r, scoreKeys, guild, from, to) {
		leaderboard := Leaderboard{guild, period, overall}
		winners := leaderboard.key().Number(descending(leaderboard.top(r))).All()
		revisions = append(revisions,
			records.Deleting(kv.Range{From: winners.To, To: leaderboard.key().All().To}),
			records.Revision{Keys: winners, Match: kv.Pair.Present, Change: s.award})
	}
	return revisions
}

// award moves a winner's listing to their profile.
func (s *Store) award(w kv.Writer, pair kv.Pair) {
	leaderboard := leaderboardOf(pair.Key)
	w.Delete(pair.Key)
	s.players.ChangeProfile(w, leaderboard.Guild, model.Player{ID: listing(pair.Key).player()}, func(profile *players.StoredProfile) {
		profile.PeriodsWon = append(profile.PeriodsWon, uint64(leaderboard.Period))
	})
}
