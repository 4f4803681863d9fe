package scores

import (
	"context"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A Tally counts how one player's contests with another went.
type Tally struct{ Won, Lost, Tied int }

// HeadToHead compares two players in the contests that both histories hold, by
// Contest.Kind. No record names the pair, so a void, pruning or forgetting either
// player takes those contests away.
func (s *Store) HeadToHead(ctx context.Context, guild, player, rival uint64) (map[string]Tally, error) {
	return records.View(ctx, s.db, func(r kv.Reader) map[string]Tally {
		own, theirs := s.merits(r, guild, player), s.merits(r, guild, rival)
		tallies := map[string]Tally{}
		for contest, merit := range own {
			tally := tallies[contest.Kind]
			switch toBeat, met := theirs[contest]; {
			case !met:
				continue
			case merit > toBeat:
				tally.Won++
			case merit < toBeat:
				tally.Lost++
			default:
				tally.Tied++
			}
			tallies[contest.Kind] = tally
		}
		return tallies
	})
}

// merits returns how well a player did in each of their contests.
func (s *Store) merits(r kv.Reader, guild, player uint64) map[model.Contest]int {
	merits := map[model.Contest]int{}
	for _, e := range s.loadHistory(r, guild, player, 0) {
		if e.Contest != (model.Contest{}) && !e.Voided {
			merits[e.Contest] = e.Merit
		}
	}
	return merits
}
