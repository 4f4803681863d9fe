package schedule

import (
	"context"
	"errors"

	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// whyPaused says what keeps a schedule from running, or nothing. A pause that the server's
// settings or packs cause is worked out each time, so that it ends when they change.
func (s *Scheduler) whyPaused(ctx context.Context, r *request.Request, schedule schedules.Schedule) text.Message {
	switch why := runs.PauseReason(schedule.Paused); {
	case r.Place.ByInteractions:
		return text.New("paused.not_a_member")
	case why == runs.ChannelGone:
		return text.New("paused.channel_gone")
	case why == runs.Forbidden:
		return text.New("paused.forbidden")
	case why != "" && why != runs.OnHold:
		return text.New("paused.rejected")
	case schedule.What == runs.Podium && r.Settings.AdminStandings:
		return text.New("schedule.podium_hidden")
	}
	// A failure to read says nothing about the schedule.
	if refusal, refused := errors.AsType[*text.Error](s.Check(ctx, r, schedule)); refused {
		return refusal.Message
	}
	return text.Message{}
}

// Problems says how many schedules are paused, if any are, and why the first few are.
func (s *Scheduler) Problems(ctx context.Context, r *request.Request) (summary text.Message, details []text.Message, err error) {
	const mostNamed = 3
	all, err := s.shown(ctx, r.Place.Guild)
	paused := 0
	for _, schedule := range all {
		why := s.whyPaused(ctx, r, schedule)
		if why.IsZero() {
			continue
		}
		if paused++; paused <= mostNamed {
			details = append(details, heading(schedule), pausedLine(why))
		}
		summary = text.New("schedule.some_paused").Count(paused)
	}
	return summary, details, err
}
