package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/bot/internal/paint"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
)

// leadersRead is how many of a ranking's best a game is given.
const leadersRead = 10

// env returns the world as the games see it.
func (t *turn) env(ctx context.Context) engine.Env {
	env := Env(ctx, t.store, t.Request, &t.readErr)
	env.Random = t.service.Random
	env.UpSince, _ = t.service.UpSince(t.Place.Guild)
	if outage := time.Unix(0, t.service.lastOutage.Load()); outage.After(env.UpSince) {
		env.UpSince = outage
	}
	env.Pack = func(name string) []model.Word {
		info, _ := t.store.PackInfo(ctx, t.Place.Guild, name)
		words, err := t.service.packWords(ctx, t.Place.Guild, name, info)
		noteFailure(&t.readErr, err)
		return words
	}
	env.Running = func(meant func(*engine.Match) bool) *engine.Match {
		if t.boards == nil {
			t.readErr = errNeedsChannel
			return nil
		}
		sessions, err := t.store.RunningFor(ctx, t.Place.Guild, t.Place.Channel, 0)
		noteFailure(&t.readErr, err)
		g, err := t.first(ctx, sessions, func(g paint.Game) bool { return meant(g.Match) })
		noteFailure(&t.readErr, err)
		t.reached = g.Session
		return g.Match
	}
	return env
}

// envOf returns the world as one match sees it.
func (t *turn) envOf(ctx context.Context, session *storage.Session) engine.Env {
	env := t.env(ctx)
	env.Session, env.BoardLanguage = session.Session, t.boardLanguage(session)
	return env
}

// Env returns as much of the world as a game needs to describe what has been
// played. What cannot be read counts as missing, and adds its error to readErr.
func Env(ctx context.Context, store *storage.Store, r *request.Request, readErr *error) engine.Env {
	scene, today := r.OwnScene(), r.Settings.Today(r.Now)
	read := reader{ctx, store, r.Place.Guild, r.Now, readErr}
	return engine.Env{
		Player: model.Player{ID: r.User.ID, Name: r.User.Name}, Moderator: r.IsModerator(),
		Channel: r.Place.Channel, Ranked: r.Place.Ranked, NoReplies: !r.Place.MayPost,
		Now: r.Now, Today: today.Day, DayBegan: today.Start, DayEnds: today.End,
		Idle: policy.IdleTime(r.Settings), DailyLimit: policy.DailyLimit(r.Settings),
		Blocked: r.Settings.Blocked, Allowed: r.Settings.Allowed,
		Look: scene.Look, Colour: scene.Colour, Language: scene.Language, BoardLanguage: r.Place.Language,
		Recall: read.memo, Recap: read.recap, Excused: read.excused, Leaders: read.leaders, Scheduled: read.scheduled,
		PackLanguage: read.packLanguage,
	}
}

// noteFailure keeps an error, unless it says only that something does not exist.
func noteFailure(failures *error, err error) {
	if !errors.Is(err, storage.ErrNotFound) {
		*failures = errors.Join(*failures, err)
	}
}

// A reader makes the reads that a game asks for in the middle of one move.
type reader struct {
	ctx      context.Context
	store    *storage.Store
	guild    storage.ID
	now      time.Time
	failures *error
}

func (r reader) memo(name model.Name) []byte {
	value, err := r.store.Memo(r.ctx, r.guild, name, r.now)
	noteFailure(r.failures, err)
	return value
}

func (r reader) packLanguage(name string) text.Language {
	info, err := r.store.PackInfo(r.ctx, r.guild, name)
	noteFailure(r.failures, err)
	return text.Language(info.Language)
}

func (r reader) recap(session uint64) *model.Recap {
	stored, err := r.store.Recap(r.ctx, r.guild, session, r.now)
	if noteFailure(r.failures, err); err != nil {
		return nil
	}
	return &stored
}

func (r reader) excused() []time.Time {
	days, err := r.store.Excused(r.ctx, r.guild)
	noteFailure(r.failures, err)
	return days
}

func (r reader) leaders(ranking string, day time.Time) (leaders []model.Tally) {
	rows, err := r.store.Standings(r.ctx, storage.Board{Guild: r.guild, Period: storage.DayPeriod(day), Game: ranking}, 0, leadersRead)
	noteFailure(r.failures, err)
	for _, row := range rows {
		leaders = append(leaders, model.Tally{Player: row.Player, Ranking: ranking, Day: day, Points: row.Points})
	}
	return leaders
}

func (r reader) scheduled(game string) engine.Options {
	schedules, err := r.store.Schedules(r.ctx, r.guild)
	noteFailure(r.failures, err)
	// Setup's daily has no options, and must not hide one that has.
	if i := slices.IndexFunc(schedules, func(s storage.Schedule) bool { return s.What == game && len(s.Options) > 0 }); i >= 0 {
		return schedules[i].Options
	}
	return nil
}
