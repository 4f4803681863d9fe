package podium

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/storage/scores"
)

// Without the members intent, Discord does not say who leaves. So the few players
// who matter are looked up, one call each.
const (
	// lookUpAgain is how long it is before viewing a leaderboard looks the same player up again.
	lookUpAgain = time.Hour
	// These limit the look-ups that viewing leaderboards causes, in all servers together.
	lookUpsPerSecond, lookUpBurst, lookUpsKept = 2, 20, 30_000
)

type member struct{ guild, user discord.ID }

// A cutoff says how many ranks are wanted, and how many rows at most if many are tied.
type cutoff struct{ ranks, rows int }

var (
	podium  = cutoff{ranks: 3, rows: 10}
	winners = cutoff{ranks: 1, rows: 100}
)

// Leaders returns the first three ranks of a period, without those who have left.
func (s *Service) Leaders(ctx context.Context, guild discord.ID, period scores.Period, priority discord.Priority) ([]scores.Standing, error) {
	return s.top(ctx, scores.Leaderboard{Guild: guild, Period: period}, podium, priority)
}

// CheckLeaders takes those who have left the server off a leaderboard's first three ranks.
func (s *Service) CheckLeaders(ctx context.Context, leaderboard scores.Leaderboard) error {
	_, err := s.top(ctx, leaderboard, podium, discord.Urgent)
	return err
}

// top returns the first rows of a leaderboard, after taking off those who have left the
// server. If Discord is down, it returns the rows unchecked, with the error.
func (s *Service) top(ctx context.Context, leaderboard scores.Leaderboard, most cutoff, priority discord.Priority) ([]scores.Standing, error) {
	checked := map[discord.ID]bool{}
	for {
		rows, err := s.Store.Scores.Standings(ctx, leaderboard, 0, most.rows)
		rows = slices.DeleteFunc(rows, func(row scores.Standing) bool { return row.Rank > most.ranks })
		i := slices.IndexFunc(rows, func(row scores.Standing) bool { return !checked[row.Player.ID] })
		if err != nil || i < 0 {
			return rows, err
		}
		checked[rows[i].Player.ID] = true
		if err := s.lookUp(ctx, member{leaderboard.Guild, rows[i].Player.ID}, priority); discord.IsRefusal(err) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
	}
}

// lookUp takes a player off the leaderboards if they have left.
func (s *Service) lookUp(ctx context.Context, m member, priority discord.Priority) error {
	_, err := s.Client.Member(ctx, m.guild, m.user, priority)
	if errors.Is(err, discord.ErrMemberGone) {
		return s.Store.Scores.SetLeft(ctx, m.guild, m.user, true)
	}
	return err
}

func (s *Service) isOutOf(guild discord.ID) bool {
	member, known := s.Member(guild)
	return known && !member
}

// NoticeLeavers checks in the background whether a leaderboard's first players have left
// the server. Those who have are missing when it is next shown.
func (s *Service) NoticeLeavers(r *request.Request, rows []scores.Standing) {
	if s.isOutOf(r.Place.Guild) {
		return
	}
	for _, row := range rows[:min(len(rows), podium.ranks)] {
		m := member{r.Place.Guild, row.Player.ID}
		last, _ := s.lookedUp.Get(m)
		if m.user == r.User.ID || r.Now.Sub(last).Abs() < lookUpAgain || !s.lookUps.AllowN(r.Now, 1) {
			continue
		}
		s.lookedUp.Add(m, r.Now)
		s.Group.Go(func(ctx context.Context) {
			if err := s.lookUp(ctx, m, discord.Background); err != nil {
				s.Log.Debug("a leader was not looked up", "guild", m.guild, "error", err)
			}
		})
	}
}
