package standings

import (
	"context"
	"slices"
	"time"

	"parlor/games/layout"

	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/scores"
)

// A table is a leaderboard, and the words for it.
type table struct {
	scores.Leaderboard
	// ranking is zero for a table of points.
	ranking engine.Ranking
	// period is the value of one of the periods. A day's ranking has neither.
	period  string
	periods []period
	// when names the period or the day. about, if any, is small print below the rows.
	when, empty, about text.Message
}

// table finds the leaderboard that a page is of: a day's ranking, or a period's averages or points.
func (s *Standings) table(ctx context.Context, r *request.Request, p page) (t table, err error) {
	t.Guild, t.Game = r.Place.Guild, p.game
	for _, ranking := range games.All.Rankings() {
		if ranking.Name == p.game {
			t.ranking = ranking
		}
	}
	if today := r.Settings.Today(r.Now).Day; t.ranking.Name != "" && !model.IsAverage(p.game) {
		t.Period, t.when, t.empty = scores.DayPeriod(today), format.Day(today), text.New("ranking.empty")
		return t, s.recount(ctx, r, t.ranking)
	}
	if t.periods, err = s.periods(ctx, r); err != nil {
		return t, err
	}
	chosen, err := findPeriod(r, t.periods, p.period)
	t.Period, t.period, t.when = chosen.key, chosen.value, chosen.title()
	switch {
	case t.ranking.Name != "":
		t.empty, t.about = text.New("average.empty"), t.ranking.About
	case chosen.ended:
		t.empty = text.New("leaderboard.nobody_scored")
	default:
		t.empty = invitation(r, p.game)
	}
	if p.game == "" {
		t.about = podium.Prize(chosen.prize)
	}
	return t, err
}

// invitation names a game that would fill an empty table, unless all such are turned off.
func invitation(r *request.Request, shown string) text.Message {
	for _, game := range games.All.Leaderboards() {
		if (shown == "" || shown == game) && !slices.Contains(r.Settings.GamesOff, game) {
			return text.New("leaderboard.be_first").With("Game", game)
		}
	}
	return text.New("leaderboard.nobody_scored")
}

func (t table) title(r *request.Request) text.Message {
	return text.New("leaderboard.title").With("Period", podium.Escaped(r.Language, t.when)).Nest("Game", gameTitle(t.Game))
}

func (t table) row(row scores.Standing, name text.Message, look layout.Look) text.Message {
	if t.ranking.Name == "" {
		return podium.StandingLine(row, name, look)
	}
	return text.New("ranking.row").Int("Rank", row.Rank).Nest("Name", name).Nest("Score", t.ranking.Score(row.Points, row.Games))
}

func (t table) ownRank(own scores.Standing, name text.Message) text.Message {
	switch {
	case own.Rank == 0:
		return text.New("leaderboard.unranked").Nest("Name", name)
	case t.ranking.Name == "":
		return text.New("leaderboard.own_rank").Nest("Name", name).Int("Rank", own.Rank).Count(own.Points)
	}
	return text.New("ranking.own_rank").Nest("Name", name).Int("Rank", own.Rank).Nest("Score", t.ranking.Score(own.Points, own.Games))
}

// gameTitle also names no game, which stands for them all.
func gameTitle(name string) text.Message {
	if name == "" {
		return text.New("leaderboard.all_games")
	}
	return format.Title(name)
}

// recount brings a ranking up to date after an outage or a void, if those can change it.
func (s *Standings) recount(ctx context.Context, r *request.Request, ranking engine.Ranking) error {
	if ranking.Count == nil {
		return nil
	}
	today := r.Settings.Today(r.Now)
	return s.Store.Recount(ctx, r.Place.Guild, ranking.Name, today, r.Now, func(player storage.ID, excused []time.Time, recall func(model.Name) model.Memo) int {
		return ranking.Count(engine.Env{
			Mover: engine.Mover{Player: model.Player{ID: player}}, Moment: engine.Moment{Now: r.Now, Today: today.Day},
			Stored: recountReader{engine.NothingStored, excused, recall},
		})
	})
}

// A recountReader reads within the transaction of a recount.
type recountReader struct {
	engine.Reader
	excused []time.Time
	recall  func(model.Name) model.Memo
}

func (r recountReader) Excused() []time.Time            { return r.excused }
func (r recountReader) Memo(name model.Name) model.Memo { return r.recall(name) }
