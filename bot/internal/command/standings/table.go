package standings

import (
	"cmp"
	"context"
	"slices"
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
	rankings := games.All.DayRankings()
	if i := slices.IndexFunc(rankings, func(d engine.DayRanking) bool { return d.Name == p.game }); i >= 0 {
		return dayTable(r, rankings[i]), s.recount(ctx, r, rankings[i])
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
	for _, average := range games.All.Averages() {
		if average.Name == p.game {
			t.empty, t.about = text.New("average.empty"), average.About
			t.wordScores(func(score scores.Score) text.Message { return average.Score(score.Points, score.Games) })
		}
	}
	return t, err
}

// wordScores gives a table rows that hold something other than points.
func (t *table) wordScores(word func(scores.Score) text.Message) {
	t.row = func(row scores.Standing, name text.Message) text.Message {
		return text.New("ranking.row").Int("Rank", row.Rank).Nest("Name", name).Nest("Score", word(row.Score))
	}
	t.ownRank = func(own scores.Standing, name text.Message) text.Message {
		return text.New("ranking.own_rank").Nest("Name", name).Int("Rank", own.Rank).Nest("Score", word(own.Score))
	}
}

func gameTitle(name string) text.Message {
	for _, game := range games.All.Commands() {
		if game.Name == name {
			return game.Title
		}
	}
	for _, average := range games.All.Averages() {
		if average.Name == name {
			return average.Title
		}
	}
	return text.New("leaderboard.all_games")
}

func dayTable(r *request.Request, ranking engine.DayRanking) table {
	today := r.Settings.Today(r.Now).Day
	t := table{
		Leaderboard: scores.Leaderboard{Guild: r.Place.Guild, Period: scores.DayPeriod(today), Game: ranking.Name},
		title:       text.New("leaderboard.title").With("Period", r.Say(format.Day(today))).Nest("Game", ranking.Title),
		empty:       text.New("ranking.empty"),
	}
	t.wordScores(func(score scores.Score) text.Message { return ranking.Score(score.Points) })
	return t
}

// recount brings a ranking up to date after an outage or a void, if those can change it.
func (s *Standings) recount(ctx context.Context, r *request.Request, ranking engine.DayRanking) error {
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

func rankingNames() (names []string) {
	for _, ranking := range games.All.DayRankings() {
		names = append(names, ranking.Name)
	}
	for _, average := range games.All.Averages() {
		names = append(names, average.Name)
	}
	return names
}
