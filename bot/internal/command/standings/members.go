package standings

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/storage"
)

// Without the members intent, Discord does not say who leaves. So the few players
// who matter are looked up, one call each.
const (
	// lookUpAgain is how long a viewed leaderboard trusts a look-up.
	lookUpAgain = time.Hour
	// All servers' viewed leaderboards share these.
	lookUpsPerSecond, lookUpBurst, lookUpsKept = 2, 20, 30_000
)

type member struct{ guild, user discord.ID }

// A top is the first ranks of a leaderboard, cut to some rows if many are tied.
type top struct{ ranks, rows int }

var (
	podium  = top{ranks: 3, rows: pageSize}
	winners = top{ranks: 1, rows: 100}
)

// leaders returns the top of a board, once those who have left are off it. If Discord
// is away, the rows come unchecked, with the error.
func (s *Standings) leaders(ctx context.Context, board storage.Board, t top, priority discord.Priority) ([]storage.Standing, error) {
	checked := map[discord.ID]bool{}
	for {
		rows, err := s.Store.Standings(ctx, board, 0, t.rows)
		rows = slices.DeleteFunc(rows, func(row storage.Standing) bool { return row.Rank > t.ranks })
		i := slices.IndexFunc(rows, func(row storage.Standing) bool { return !checked[row.Player.ID] })
		if err != nil || i < 0 {
			return rows, err
		}
		checked[rows[i].Player.ID] = true
		if err := s.lookUp(ctx, member{board.Guild, rows[i].Player.ID}, priority); isRefusal(err) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
	}
}

// lookUp takes a player off the leaderboards if they have left.
func (s *Standings) lookUp(ctx context.Context, m member, priority discord.Priority) error {
	_, err := s.Client.Member(ctx, m.guild, m.user, priority)
	if errors.Is(err, discord.ErrMemberGone) {
		return s.Store.SetLeft(ctx, m.guild, m.user, true)
	}
	return err
}

// isRefusal reports whether Discord said no, so that asking again is of no use.
func isRefusal(err error) bool {
	return errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrChannelGone) || errors.Is(err, discord.ErrRejected)
}

func (s *Standings) isOutOf(guild discord.ID) bool {
	member, known := s.Member(guild)
	return known && !member
}

// noticeLeavers looks up the first rows of a leaderboard, and does not wait. What it
// finds shows the next time.
func (s *Standings) noticeLeavers(r *request.Request, rows []storage.Standing) {
	if s.isOutOf(r.Place.Guild) {
		return
	}
	for _, row := range rows[:min(len(rows), podium.ranks)] {
		m := member{r.Place.Guild, row.Player.ID}
		if m.user == r.User.ID || r.Now.Sub(s.lookedUp.Get(m)).Abs() < lookUpAgain || !s.lookUps.AllowN(r.Now, 1) {
			continue
		}
		s.lookedUp.Swap(m, r.Now)
		s.Group.Go(func(ctx context.Context) {
			if err := s.lookUp(ctx, m, discord.Background); err != nil {
				s.Log.Debug("a leader was not looked up", "guild", m.guild, "error", err)
			}
		})
	}
}
