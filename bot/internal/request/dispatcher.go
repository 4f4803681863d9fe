package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/queue"
	"parlor/bot/internal/respond"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

const (
	// maxLoad is how many running and waiting tasks make the bot answer "busy".
	maxLoad = 10_000
	// maxTries bounds how often a request is tried again after a conflict.
	maxTries = 50
)

// How a request can end. Metrics are labelled with these.
const (
	outcomeOK        = "ok"
	outcomeRefused   = "refused"
	outcomeBusy      = "busy"
	outcomeThrottled = "throttled"
	outcomeFailed    = "failed"
)

// errBusy reports that there was no room to queue a request.
var errBusy = errors.New("too busy")

// A Dispatcher queues requests, runs their handlers, and tells the user when one
// is refused or fails.
type Dispatcher struct {
	Store    *storage.Store
	API      *discord.Client
	Group    *queue.Group
	Channels *queue.Channels
	Throttle *queue.Throttle
	Log      *slog.Logger
	Now      func() time.Time
	// OnOutcome is told how each request ended, and how long that took.
	OnOutcome func(outcome string, took time.Duration)
	// OnOutage is called when a request could not reach the database.
	OnOutage func()
}

// Overwhelmed reports that the bot has no room even to answer "busy".
func (d *Dispatcher) Overwhelmed() bool { return d.Group.Running() >= 2*maxLoad }

// Submit queues a request without blocking.
func (d *Dispatcher) Submit(r *Request, route Route) {
	r.Language = cmp.Or(r.Locale, r.Language) // Until the preferences have been read.
	if r.User.ID != 0 && !r.isAutocomplete() && !d.Throttle.Allow(r.User.ID) {
		d.turnAway(r, outcomeThrottled, text.New("request.throttled"))
		return
	}
	d.enqueue(r, route, func(error) {})
}

// Do queues a request, and waits for its handler. A failure is logged, and returned too.
func (d *Dispatcher) Do(ctx context.Context, r *Request, route Route) error {
	result := make(chan error, 1)
	d.enqueue(r, route, func(err error) { result <- err })
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (d *Dispatcher) enqueue(r *Request, route Route, done func(error)) {
	task := func(ctx context.Context) { done(d.run(ctx, r, route)) }
	taken := d.Group.Running()+d.Channels.Waiting() < maxLoad
	switch {
	case taken && route.InTurn:
		taken = d.Channels.Add(r.Place.Channel, task)
	case taken && route.InOrder:
		taken = d.Channels.Add(r.User.ID, task) // No user has a channel's id.
	case taken:
		d.Group.Go(task)
	}
	if !taken {
		d.turnAway(r, outcomeBusy, text.New("request.busy"))
		done(errBusy)
	}
}

func (d *Dispatcher) run(ctx context.Context, r *Request, route Route) error {
	err := storage.ErrConflict
	for try := 0; try < maxTries && errors.Is(err, storage.ErrConflict); try++ {
		err = queue.Recover(func() error { return d.try(ctx, r, route) })
	}
	refusal, refused := errors.AsType[*text.Error](err)
	switch {
	case err == nil:
		d.OnOutcome(outcomeOK, time.Since(r.received))
	case errors.Is(err, ErrNeedsTurn):
		route.InTurn = true
		return d.Do(ctx, r, route) // The user's later requests wait for it.
	case refused:
		d.turnAway(r, outcomeRefused, refusal.Message)
	case errors.Is(err, storage.ErrReplayed):
		d.turnAway(r, outcomeRefused, text.New("request.replayed"))
	default:
		d.fail(r, err)
	}
	return err
}

func (d *Dispatcher) try(ctx context.Context, r *Request, route Route) (err error) {
	r.Now, r.HasTurn = d.Now(), route.InTurn
	if r.Requester, err = d.Store.Requester(ctx, r.Place.Guild, r.User.ID); err != nil {
		return err
	}
	r.chooseLanguages()
	if err := r.checkDamage(route); err != nil {
		return err
	}
	if r.Left {
		// They are back, so their points are too.
		if err := d.Store.Scores.SetLeft(ctx, r.Place.Guild, r.User.ID, false); err != nil {
			return err
		}
	}
	switch {
	case route.ServerOnly && !r.Place.InServer:
		return text.New("request.server_only").Err()
	case route.AdminOnly && !r.IsAdmin(), route.ManagerOnly && !r.IsManager() && r.Settings.ManagerRole == 0:
		return text.New("request.admin_only").Err()
	case route.ManagerOnly && !r.IsManager():
		return text.New("managers.only").With("Role", format.Role(r.Settings.ManagerRole)).Err()
	case route.Logged:
		ctx = r.logging(ctx)
	}
	return route.Handle(ctx, r)
}

func (r *Request) isAutocomplete() bool {
	return r.Interaction != nil && r.Interaction.Kind == discord.Autocomplete
}

func (d *Dispatcher) turnAway(r *Request, outcome string, reason text.Message) {
	d.OnOutcome(outcome, time.Since(r.received))
	switch {
	case r.isAutocomplete():
		r.Responder.Go(r.Responder.Acknowledge) // It takes only suggestions.
	case r.Told:
	case r.AnswersInChannel:
		d.post(r, reason)
	default:
		r.Tell(reason)
	}
}

// Apology returns what a user is told of a failure that is not theirs.
func Apology(err error) text.Message {
	if errors.Is(err, storage.ErrUnavailable) {
		return text.New("request.unsaved")
	}
	return text.New("request.failed")
}

func (d *Dispatcher) fail(r *Request, err error) {
	d.Log.Error("a request failed", "guild", r.Place.Guild, "channel", r.Place.Channel, "event", r.Event, "error", err)
	if errors.Is(err, storage.ErrUnavailable) {
		d.OnOutage()
	}
	if isChat := r.Responder == nil && r.Event != 0; isChat && !r.Overheard {
		r.AnswersInChannel = true
	}
	d.turnAway(r, outcomeFailed, Apology(err))
}

// post answers a chat message in its channel, since chat cannot be answered privately.
// Posts in the same minute share a nonce, so a channel gets at most one a minute.
func (d *Dispatcher) post(r *Request, answer text.Message) {
	d.Group.Go(func(ctx context.Context) {
		send := discord.Send{Channel: r.Place.Channel, Priority: discord.Live, Render: func() screen.Screen {
			return screen.New(r.Place.Language.Say(answer))
		}}
		_, err := d.API.Post(ctx, send, fmt.Sprint("answer in minute ", r.Now.Unix()/60))
		respond.LogUnsent(d.Log, err)
	})
}
