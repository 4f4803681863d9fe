package play

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/storage"
)

// ErrChannelBusy reports that a running game is in the way of a continuous schedule's next one.
var ErrChannelBusy = errors.New("a game is running in the channel")

// shortestLobby is how long people have to join an event that starts late.
const shortestLobby = 2 * time.Minute

// A run is one run of a schedule, and what its turn made of it.
type run struct {
	job      storage.Job
	schedule storage.Schedule
	// At most one of these is set. shown is closed once the first board is up.
	busy  bool
	post  *discord.Message
	shown chan struct{}
}

// session returns an id that is the same however often the run is tried.
func (r *run) session() discord.ID {
	const scheduleBits = 20
	return discord.ID(r.job.Due.UnixMilli())<<scheduleBits | r.schedule.ID%(1<<scheduleBits)
}

// slot is an event's own. It lets the event be found in its channel, even if casual
// games hold every other.
func (r *run) slot() model.Name {
	return model.Name{Channel: r.schedule.Channel, Label: "event " + strconv.FormatUint(r.session(), 36)}
}

// StartScheduled makes one run of a schedule whose What is a game's. It finishes the
// job in the transaction that starts the game, and returns once the board is up, so
// that a thousand servers due at once wait in the queue on disk.
//
// After ErrChannelBusy, a *text.Error or an error of Discord's, the job is still queued.
func (s *Service) StartScheduled(ctx context.Context, job storage.Job, schedule storage.Schedule) error {
	r := &run{job: job, schedule: schedule}
	err := s.Dispatcher.Do(ctx, request.New(place.Of(job.Guild, schedule.Channel).Under(schedule.Parent)), s.route(func(t *turn, ctx context.Context) error {
		t.run, r.busy = r, false
		setup := engine.Setup{Game: schedule.What, Options: schedule.Options}
		if schedule.Lead > 0 {
			setup.StartsAt = slices.MaxFunc([]time.Time{schedule.Next, t.Now.Add(shortestLobby)}, time.Time.Compare)
		}
		return t.start(ctx, setup)
	}))
	switch {
	case errors.Is(err, storage.ErrReplayed):
		return nil
	case err != nil:
		return err
	case r.busy:
		return ErrChannelBusy
	case r.post != nil:
		return s.postScheduled(ctx, r)
	case r.shown != nil:
		select {
		case <-r.shown:
		case <-ctx.Done():
		}
	}
	return nil
}

// postScheduled posts what has no session to carry it. It changes nothing on disk,
// so the job is finished afterwards.
func (s *Service) postScheduled(ctx context.Context, r *run) error {
	if err := s.Poster.Post(ctx, r.job, r.schedule.Channel, paint.WithRolePing(*r.post, r.schedule.Ping)); err != nil {
		return err
	}
	_, err := s.Store.Apply(context.WithoutCancel(ctx), storage.Change{Guild: r.job.Guild, At: s.Now(), Done: &r.job})
	if errors.Is(err, storage.ErrReplayed) {
		return nil
	}
	return err
}

// prepare makes a frame the first board of the run.
func (r *run) prepare(f *paint.Frame) {
	r.shown = make(chan struct{})
	f.Priority, f.Done = discord.Background, func() { close(r.shown) }
}
