package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/storage"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
	"parlor/storage/sessions"
)

// ErrChannelBusy reports that a running game is in the way of a continuous schedule's next one.
var ErrChannelBusy = errors.New("a game is running in the channel")

// shortestLobby is how long people have to join an event that starts late.
const shortestLobby = 2 * time.Minute

// A run is one run of a schedule, and what came of it.
type run struct {
	job      jobqueue.Job
	schedule schedules.Schedule
	// At most one of these is set. shown is closed once the first board is up.
	busy  bool
	post  *screen.Screen
	shown chan struct{}
}

// session returns the id of the run's game. It is the same at every try, so that a repeat
// cannot start a second game.
func (r *run) session() discord.ID {
	const scheduleBits = 20
	return discord.ID(r.job.Due.UnixMilli())<<scheduleBits | r.schedule.ID%(1<<scheduleBits)
}

// slot returns a slot that only this run can hold. A channel's games are found by their
// slots, and players' games may hold all the usual ones.
func (r *run) slot() model.Name {
	return model.Name{Channel: r.schedule.Channel, Label: "event " + strconv.FormatUint(r.session(), 36)}
}

// StartScheduled starts a schedule's game, and finishes the job in the same transaction.
// It returns only once the board is up. So if a thousand servers are due at once, most of
// them wait in the queue on disk and not in memory.
//
// After ErrChannelBusy, a *text.Error or an error of Discord's, the job is still queued.
func (s *Service) StartScheduled(ctx context.Context, job jobqueue.Job, schedule schedules.Schedule) error {
	r := &run{job: job, schedule: schedule}
	err := s.Dispatcher.Do(ctx, request.New(place.Of(job.Guild, schedule.Channel).Under(schedule.Parent)), s.route(func(t *try, ctx context.Context) error {
		setup := engine.Setup{Game: schedule.What, Options: schedule.Options}
		if schedule.Lead > 0 {
			setup.StartsAt = slices.MaxFunc([]time.Time{schedule.Next, t.Now.Add(shortestLobby)}, time.Time.Compare)
		}
		return r.start(ctx, t, setup)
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

// postScheduled posts a message that has no game behind it, such as the daily puzzle's,
// and then finishes the job.
func (s *Service) postScheduled(ctx context.Context, r *run) error {
	if err := s.Poster.Post(ctx, r.job, r.schedule.Channel, paint.WithRolePing(*r.post, r.schedule.Ping)); err != nil {
		return err
	}
	return s.Store.Jobs.Finish(context.WithoutCancel(ctx), jobqueue.Done{Job: r.job, At: s.Now()})
}

// start begins the run's game with no player, and finishes the job in the same transaction.
func (r *run) start(ctx context.Context, t *try, setup engine.Setup) error {
	if err := policy.CheckStart(t.Settings, t.Place, setup.Game, setup.Options); err != nil {
		return err
	}
	session := &sessions.Session{Address: sessions.Address{Guild: t.Place.Guild, Session: r.session()}, Channel: t.Place.Channel, Schedule: r.schedule.ID, PingRole: r.schedule.Ping}
	if !setup.StartsAt.IsZero() {
		session.Slots = []model.Name{r.slot()}
	}
	env := t.envOf(ctx, session)
	holder, err := t.takeSlots(ctx, session, setup, env)
	if r.busy = holder != nil; r.busy || err != nil {
		return err
	}
	outcome, refusal := games.All.Start(setup, env)
	switch err := cmp.Or(t.readErr, refusal); {
	case err != nil:
		return err
	case outcome.Start != nil:
		return r.start(ctx, t, *outcome.Start)
	case outcome.Match == nil:
		r.post = t.replyOf(outcome)
		return nil
	}
	change, err := t.changeFor(session, outcome)
	if err != nil {
		return err
	}
	change.Done = &r.job
	if session, err = t.store.Apply(ctx, change); err != nil {
		return err
	}
	r.shown = make(chan struct{})
	f := t.frame(paint.Game{Session: session, Match: outcome.Match})
	f.Announcement, f.Priority, f.Done = outcome.Announcement, discord.Background, func() { close(r.shown) }
	t.boards.Show(f)
	return nil
}
