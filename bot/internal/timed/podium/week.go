package podium

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/games/text"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// climbersAmong is how many of a week's first rows the biggest climber is sought in.
const climbersAmong = 25

// ErrNobodyScored reports a week that has no podium.
var ErrNobodyScored = errors.New("nobody scored")

// PostWeek makes one run of a schedule, and leaves its job to the caller. On a
// Monday it posts the week that has ended, and on other days the week so far.
func (s *Service) PostWeek(ctx context.Context, job jobqueue.Job, schedule schedules.Schedule) error {
	settings, err := s.Store.Servers.Settings(ctx, job.Guild)
	if err != nil {
		return err
	}
	if settings.AdminStandings {
		return text.New("schedule.podium_hidden").Err()
	}
	today := settings.Today(s.Now()).Day
	week, c := scores.Week(today), card{title: text.New("podium.this_week"), headline: leading, period: ThisWeek}
	hasEnded := today.Weekday() == time.Monday
	if hasEnded {
		week, c = WeekBefore(today), card{title: text.New("podium.last_week"), headline: newChampion, period: LastWeek}
	}
	// The climber comes first, as finding one may take somebody who has left off the list.
	climber, climberErr := s.biggestClimber(ctx, job.Guild, week)
	c.rows, err = s.Leaders(ctx, job.Guild, week, discord.Background)
	if err := errors.Join(climberErr, err); err != nil || len(c.rows) == 0 {
		return cmp.Or(err, ErrNobodyScored)
	}

	var champion text.Message
	if hasEnded {
		var again bool
		if again, champion, err = s.victory(ctx, job.Guild, settings, week, c.rows, settings.ChampionWeekly); again {
			c.headline = championAgain
		}
	} else {
		champion, err = s.reigning(ctx, job.Guild, settings, week-1)
	}
	if err != nil {
		return err
	}
	c.news = []news{{"👑", champion}, {"📈", climber}}
	m := c.draw(policy.Scene(settings))
	if schedule.Ping != 0 {
		m.SmallPrint(format.Role(schedule.Ping))
	}
	m.PingRole = schedule.Ping
	return s.Poster.Post(ctx, job, schedule.Channel, m)
}

// reigning tells who was given the role on Monday, for a podium on another day.
func (s *Service) reigning(ctx context.Context, guild discord.ID, settings servers.Settings, lastWeek scores.Period) (text.Message, error) {
	held, err := s.Store.Champions.Get(ctx, guild)
	if err != nil || !settings.ChampionWeekly || held.Role == 0 || held.Problem != "" {
		return text.Message{}, err
	}
	rows, err := s.Store.Scores.Standings(ctx, scores.Leaderboard{Guild: guild, Period: lastWeek}, 0, mostNamed)
	if len(held.Holders) == 0 || !slices.Equal(idsOf(winnersOf(rows)), held.Holders) {
		return text.Message{}, err
	}
	return sentence(func(names text.Message, count int) text.Message {
		return text.New("podium.reigning").Nest("Names", names).Count(count).With("Role", format.Role(held.Role))
	}).of(policy.Language(settings), rows), err
}

// biggestClimber names the member who has gained the most places on the week before.
// It is empty if nobody who scored in both has gained any.
func (s *Service) biggestClimber(ctx context.Context, guild discord.ID, week scores.Period) (text.Message, error) {
	var lookedUp discord.ID
	for {
		climber, from, err := s.steepestClimb(ctx, guild, week)
		switch {
		case err != nil || climber.Rank == 0:
			return text.Message{}, err
		case climber.Player.ID == lookedUp:
			return text.New("podium.climber").Nest("Name", format.Name(climber.Player.Name)).Int("From", from).Int("To", climber.Rank), nil
		}
		lookedUp = climber.Player.ID
		if err := s.lookUp(ctx, member{guild, lookedUp}, discord.Background); err != nil && !discord.IsRefusal(err) {
			return text.Message{}, err
		}
	}
}

// steepestClimb returns the row that has risen most, and its rank of the week before. Of
// equal climbs, the one that reaches highest wins.
func (s *Service) steepestClimb(ctx context.Context, guild discord.ID, week scores.Period) (climber scores.Standing, from int, _ error) {
	rows, err := s.Store.Scores.Standings(ctx, scores.Leaderboard{Guild: guild, Period: week}, 0, climbersAmong)
	for i := 0; i < len(rows) && err == nil; i++ {
		var before scores.Standing
		before, err = s.Store.Scores.Standing(ctx, scores.Leaderboard{Guild: guild, Period: week - 1}, rows[i].Player.ID)
		if before.Rank-rows[i].Rank > from-climber.Rank {
			climber, from = rows[i], before.Rank
		}
	}
	return climber, from, err
}
