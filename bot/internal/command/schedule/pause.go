package schedule

import (
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
)

// A reason is why Discord does not let a schedule post. Its value is stored, as only
// an admin can tell when that has been mended.
type reason string

const (
	channelGone reason = "channel_gone"
	forbidden   reason = "forbidden"
	rejected    reason = "rejected"
)

// whyPaused says what keeps a schedule from running, or nothing. What the server's
// settings and packs rule out is not stored, so that it ends when they change.
func (s *Scheduler) whyPaused(ctx context.Context, r *request.Request, schedule storage.Schedule) text.Message {
	switch why := reason(schedule.Paused); {
	case r.Place.ByInteractions:
		return text.New("paused.not_a_member")
	case why == channelGone && schedule.FromSetup:
		return text.New("paused.setup_channel_gone")
	case why == channelGone:
		return text.New("paused.channel_gone")
	case why == forbidden:
		return text.New("paused.forbidden")
	case why != "":
		return text.New("paused.rejected")
	case schedule.What == Podium && r.Settings.AdminStandings:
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

// ChannelIsGone reports whether a schedule's channel is known to have been deleted.
func ChannelIsGone(s storage.Schedule) bool { return reason(s.Paused) == channelGone }

// reasonOf returns "" unless err is a refusal of Discord's that waiting will not cure.
func reasonOf(err error) reason {
	switch {
	case errors.Is(err, discord.ErrChannelGone):
		return channelGone
	case errors.Is(err, discord.ErrForbidden):
		return forbidden
	case errors.Is(err, discord.ErrBlocked), errors.Is(err, discord.ErrRejected):
		return rejected
	}
	return ""
}

// PauseChannel pauses the schedules of a channel that has been deleted.
func (s *Scheduler) PauseChannel() request.Route {
	return request.ForAnyone(func(ctx context.Context, r *request.Request) error {
		return s.pause(ctx, r.Place.Guild, channelGone, func(schedule storage.Schedule) bool { return schedule.Channel == r.Place.Channel })
	})
}

// OnUnshowable pauses the schedule, if any, that started a game whose board cannot be shown.
func (s *Scheduler) OnUnshowable(ctx context.Context, session *storage.Session, cause error) {
	why := reasonOf(cause)
	// What Discord rejects in the middle of one game says nothing of the next.
	if session.Schedule == 0 || why == "" || why == rejected && session.Screen.Board != 0 {
		return
	}
	if err := s.pauseOne(ctx, session.Guild, session.Schedule, session.Channel, why); err != nil {
		s.Log.Error("cannot pause a schedule", "guild", session.Guild, "schedule", session.Schedule, "error", err)
	}
}

// pauseOne spares a schedule that has been moved to another channel meanwhile.
func (s *Scheduler) pauseOne(ctx context.Context, guild, id, channel storage.ID, why reason) error {
	return s.pause(ctx, guild, why, func(schedule storage.Schedule) bool { return schedule.ID == id && schedule.Channel == channel })
}

func (s *Scheduler) pause(ctx context.Context, guild storage.ID, why reason, picks func(storage.Schedule) bool) error {
	affected := func(schedule storage.Schedule) bool {
		return picks(schedule) && !schedule.Hidden && !ChannelIsGone(schedule)
	}
	// Most deleted channels have no schedule, and should cost no write.
	if all, err := s.Store.Schedules(ctx, guild); err != nil || !slices.ContainsFunc(all, affected) {
		return err
	}
	_, err := s.Store.ChangeSchedules(ctx, guild, s.Now(), func(all []storage.Schedule) ([]storage.Schedule, error) {
		for i := range all {
			if affected(all[i]) {
				all[i].Paused = string(why)
			}
		}
		return all, nil
	})
	if err == nil {
		s.Log.Info("paused a schedule", "guild", guild, "reason", why)
	}
	return err
}
