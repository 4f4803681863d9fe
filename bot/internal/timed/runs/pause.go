package runs

import (
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/storage"
	"parlor/storage/schedules"
	"parlor/storage/sessions"
)

// A PauseReason is why a schedule does not post. Its value is stored, as only
// an admin can tell when it is to go on.
type PauseReason string

// The reasons for a pause.
const (
	ChannelGone PauseReason = "channel_gone"
	Forbidden   PauseReason = "forbidden"
	rejected    PauseReason = "rejected"
	// OnHold is no fault: an admin has paused the schedule until they resume it.
	OnHold PauseReason = "on_hold"
)

// IsOnHold reports whether an admin has paused a schedule with no date.
func IsOnHold(s schedules.Schedule) bool { return PauseReason(s.Paused) == OnHold }

// ChannelIsGone reports whether a schedule's channel is known to have been deleted.
func ChannelIsGone(s schedules.Schedule) bool { return PauseReason(s.Paused) == ChannelGone }

// reasonOf returns the reason to pause for an error, or "" if trying again later may work.
func reasonOf(err error) PauseReason {
	switch {
	case errors.Is(err, discord.ErrChannelGone):
		return ChannelGone
	case errors.Is(err, discord.ErrForbidden):
		return Forbidden
	case errors.Is(err, discord.ErrBlocked), errors.Is(err, discord.ErrRejected):
		return rejected
	}
	return ""
}

// PauseChannel pauses the schedules of a channel that has been deleted.
func (s *Runner) PauseChannel() request.Route {
	return request.ForAnyone(func(ctx context.Context, r *request.Request) error {
		return s.pause(ctx, r.Place.Guild, ChannelGone, func(schedule schedules.Schedule) bool { return schedule.Channel == r.Place.Channel })
	})
}

// OnUnshowable pauses the schedule, if any, that started a game whose board cannot be shown.
func (s *Runner) OnUnshowable(ctx context.Context, session *sessions.Session, cause error) {
	why := reasonOf(cause)
	// If Discord rejects a board in the middle of a game, the next game may still work.
	if session.Schedule == 0 || why == "" || why == rejected && session.Screen.Board != 0 {
		return
	}
	if err := s.pauseOne(ctx, session.Guild, session.Schedule, session.Channel, why); err != nil {
		s.Log.Error("cannot pause a schedule", "guild", session.Guild, "schedule", session.Schedule, "error", err)
	}
}

// pauseOne pauses a schedule, unless it has been moved to another channel meanwhile.
func (s *Runner) pauseOne(ctx context.Context, guild, id, channel storage.ID, why PauseReason) error {
	return s.pause(ctx, guild, why, func(schedule schedules.Schedule) bool { return schedule.ID == id && schedule.Channel == channel })
}

func (s *Runner) pause(ctx context.Context, guild storage.ID, why PauseReason, picks func(schedules.Schedule) bool) error {
	affected := func(schedule schedules.Schedule) bool {
		return picks(schedule) && !schedule.Hidden && !ChannelIsGone(schedule) && (why == ChannelGone || !IsOnHold(schedule))
	}
	// Most deleted channels have no schedule, and should cost no write.
	if all, err := s.Store.Schedules.List(ctx, guild); err != nil || !slices.ContainsFunc(all, affected) {
		return err
	}
	_, err := s.Store.Schedules.Change(ctx, guild, s.Now(), func(all []schedules.Schedule) ([]schedules.Schedule, error) {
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
