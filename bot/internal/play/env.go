package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/schedules"
	"parlor/storage/scores"
	"parlor/storage/sessions"
)

// leadersRead is how many of a ranking's best a game is given.
const leadersRead = 10

// Env returns the world as a game sees it for a request. A read that fails gives the
// game nothing, and adds its error to readErr.
func (s *Service) Env(ctx context.Context, r *request.Request, readErr *error) engine.Env {
	scene, today := r.OwnScene(), r.Settings.Today(r.Now)
	upSince := s.UpSince(r.Place.Guild)
	if outage := time.Unix(0, s.lastOutage.Load()); outage.After(upSince) {
		upSince = outage
	}
	return engine.Env{
		Mover: engine.Mover{
			Player: model.Player{ID: r.User.ID, Name: r.User.Name}, Moderator: r.IsModerator(), Manager: r.IsManager(),
			Look: scene.Look, Colour: scene.Colour, Language: scene.Language,
		},
		Place:  engine.Place{Channel: r.Place.Channel, Ranked: r.Place.Ranked, BoardLanguage: r.Place.Language, NoReplies: !r.Place.MayPost},
		Moment: engine.Moment{Now: r.Now, Today: today.Day, DayBegan: today.Start, DayEnds: today.End, UpSince: upSince},
		ServerRules: engine.ServerRules{
			Idle: policy.IdleTime(r.Settings), DailyLimit: policy.DailyLimit(r.Settings), WaitsUntil: s.waitsUntil(ctx, r, readErr),
			Blocked: r.Settings.Blocked, Allowed: r.Settings.Allowed, GamesOff: r.Settings.GamesOff,
		},
		Random: s.Random,
		Stored: reader{ctx, s, r.Place.Guild, r.Now, r.Settings.AdminStandings, readErr},
	}
}

// env returns the world as a move sees it, with the channel's running games.
func (t *try) env(ctx context.Context) engine.Env {
	env := t.service.Env(ctx, t.Request, &t.readErr)
	env.Stored = withRunning{env.Stored, func(meant func(*engine.Match) bool) *engine.Match {
		for g := range t.shared(ctx) {
			if meant(g.Match) {
				t.loadedSession = g.Session
				return g.Match
			}
		}
		t.loadedSession = nil
		return nil
	}}
	return env
}

// envOf returns the world as a move in one session sees it.
func (t *try) envOf(ctx context.Context, session *sessions.Session) engine.Env {
	env := t.env(ctx)
	env.Session, env.BoardLanguage = session.Session, t.boardLanguage(session)
	return env
}

// withRunning is a reader that also finds the games that are running in a channel.
type withRunning struct {
	engine.Reader
	find func(meant func(*engine.Match) bool) *engine.Match
}

func (r withRunning) Running(meant func(*engine.Match) bool) *engine.Match { return r.find(meant) }

// noteFailure keeps an error, unless it says only that something does not exist.
func noteFailure(failures *error, err error) {
	if !errors.Is(err, storage.ErrNotFound) {
		*failures = errors.Join(*failures, err)
	}
}

// A reader makes the reads that a game asks for in the middle of one move.
type reader struct {
	ctx     context.Context
	service *Service
	guild   storage.ID
	now     time.Time
	// hidesRankings is set by the setting leaderboards:admins.
	hidesRankings bool
	failures      *error
}

func (r reader) Memo(name model.Name) model.Memo {
	memo, err := r.service.Store.Memos.Get(r.ctx, r.guild, name, r.now)
	noteFailure(r.failures, err)
	return memo
}

// Running finds nothing, because only a move may touch a channel's games.
func (reader) Running(func(*engine.Match) bool) *engine.Match { return nil }

func (r reader) Pack(name string) (words []model.Word, _ text.Language) {
	info, err := r.service.Store.Packs.Info(r.ctx, r.guild, name)
	if err == nil {
		words, err = r.service.packWords(r.ctx, r.guild, name, info)
	}
	noteFailure(r.failures, err)
	return words, text.Language(info.Language)
}

func (r reader) PackNames() (names []string) {
	packs, err := r.service.Store.Packs.List(r.ctx, r.guild)
	noteFailure(r.failures, err)
	for _, pack := range packs {
		names = append(names, pack.Name)
	}
	return names
}

func (r reader) Cards(pack string, player uint64, visit func(model.Card)) {
	noteFailure(r.failures, r.service.Store.Cards.Each(r.ctx, r.guild, pack, player, visit))
}

func (r reader) Excused() []time.Time {
	days, err := r.service.Store.Servers.Excused(r.ctx, r.guild)
	noteFailure(r.failures, err)
	return days
}

func (r reader) Leaders(ranking string, day time.Time) (leaders []model.Result) {
	if r.hidesRankings {
		return nil
	}
	rows, err := r.service.Store.Scores.Standings(r.ctx, scores.Leaderboard{Guild: r.guild, Period: scores.DayPeriod(day), Game: ranking}, 0, leadersRead)
	noteFailure(r.failures, err)
	for _, row := range rows {
		leaders = append(leaders, model.Result{Player: row.Player, Game: ranking, Day: day, Points: row.Points})
	}
	return leaders
}

func (r reader) Records(player uint64) map[string]model.Record {
	profile, err := r.service.Store.Players.Profile(r.ctx, r.guild, player)
	noteFailure(r.failures, err)
	return profile.Records
}

func (r reader) Scheduled(game string) engine.Options {
	listed, err := r.service.Store.Schedules.List(r.ctx, r.guild)
	noteFailure(r.failures, err)
	// The daily that /parlor setup schedules has no options, so one that has some comes first.
	if i := slices.IndexFunc(listed, func(s schedules.Schedule) bool { return s.What == game && len(s.Options) > 0 }); i >= 0 {
		return listed[i].Options
	}
	return nil
}
