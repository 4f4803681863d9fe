package standings

import (
	"cmp"
	"context"
	"time"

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

// A table is a board, and the words for it.
type table struct {
	scores.Leaderboard
	// period is the value of one of the periods. A day's ranking has neither.
	period  string
	periods []period
	// about, if any, is small print below the rows.
	title, empty, about text.Message
	row, ownRank        func(row scores.Standing, name text.Message) text.Message
}

// table finds the board that a page is of: a day's ranking, or a period's averages or points.
func (s *Standings) table(ctx context.Context, r *request.Request, p page) (table, error) {
	ranking, isRanking := rankingNamed(p.game)
	if isRanking && !model.IsAverage(p.game) {
		return dayTable(r, ranking), s.recount(ctx, r, ranking)
	}
	periods, err := s.periods(ctx, r)
	if err != nil {
		return table{}, err
	}
	chosen, err := findPeriod(r, periods, p.period)
	empty := text.New("leaderboard.be_first").With("Game", cmp.Or(p.game, games.All.Leaderboards()[0]))
	if chosen.ended {
		empty = text.New("leaderboard.nobody_scored")
	}
	t := table{
		Leaderboard: scores.Leaderboard{Guild: r.Place.Guild, Period: chosen.key, Game: p.game}, period: chosen.value, periods: periods,
		title: text.New("leaderboard.title").With("Period", podium.Escaped(r.Language, chosen.title())).Nest("Game", gameTitle(p.game)),
		empty: empty, row: podium.StandingLine,
		ownRank: func(own scores.Standing, name text.Message) text.Message {
			return text.New("leaderboard.own_rank").Nest("Name", name).Int("Rank", own.Rank).Count(own.Points)
		},
	}
	if p.game == "" {
		t.about = podium.Prize(chosen.prize)
	}
	if isRanking {
		t.empty, t.about = text.New("average.empty"), ranking.About
		t.wordScores(ranking)
	}
	return t, err
}

// wordScores gives a table rows that hold something other than points.
func (t *table) wordScores(ranking engine.Ranking) {
	t.row = func(row scores.Standing, name text.Message) text.Message {
		return text.New("ranking.row").Int("Rank", row.Rank).Nest("Name", name).Nest("Score", ranking.Score(row.Points, row.Games))
	}
	t.ownRank = func(own scores.Standing, name text.Message) text.Message {
		return text.New("ranking.own_rank").Nest("Name", name).Int("Rank", own.Rank).Nest("Score", ranking.Score(own.Points, own.Games))
	}
}

// gameTitle also names no game, which stands for them all.
func gameTitle(name string) text.Message {
	if name == "" {
		return text.New("leaderboard.all_games")
	}
	return format.Title(name)
}

func dayTable(r *request.Request, ranking engine.Ranking) table {
	today := r.Settings.Today(r.Now).Day
	t := table{
		Leaderboard: scores.Leaderboard{Guild: r.Place.Guild, Period: scores.DayPeriod(today), Game: ranking.Name},
		title:       text.New("leaderboard.title").With("Period", r.Say(format.Day(today))).Nest("Game", ranking.Title),
		empty:       text.New("ranking.empty"),
	}
	t.wordScores(ranking)
	return t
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

func rankingNamed(name string) (_ engine.Ranking, found bool) {
	for _, ranking := range games.All.Rankings() {
		if ranking.Name == name {
			return ranking, true
		}
	}
	return engine.Ranking{}, false
}
