package storage

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/scores"
)

// A ledger is the model of one server. It keeps no index: it recounts.
type ledger struct {
	guild    ID
	season   int
	rollover time.Time
	scores   map[scores.Leaderboard]map[ID]scores.Score
	excluded map[ID]bool
	// deeds are the games and adjustments so far, and undos the log's last actions.
	deeds []*deed
	undos []undoable
}

func (l *ledger) roll(now time.Time) {
	if !l.rollover.IsZero() && !now.Before(l.rollover) {
		l.season++
		l.rollover = firstOfNextMonth(now)
	}
}

func firstOfNextMonth(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month()+1, 1, 0, 0, 0, 0, time.UTC)
}

func (l *ledger) add(d *deed) {
	l.roll(d.at)
	d.periods = []scores.Period{scores.AllTime, season(l.guild, l.season).Period, scores.Week(d.at)}
	l.deeds = append(l.deeds, d)
	l.count(d, 1)
}

func (l *ledger) count(d *deed, times int) {
	for _, period := range d.periods {
		for game := range map[string]bool{d.Game: true, "": true} {
			l.addTo(scores.Leaderboard{Guild: l.guild, Period: period, Game: game}, d.Player.ID, d.score, times)
		}
	}
}

func (l *ledger) addTo(board scores.Leaderboard, player ID, by scores.Score, times int) {
	if l.scores[board] == nil {
		l.scores[board] = map[ID]scores.Score{}
	}
	old := l.scores[board][player]
	l.scores[board][player] = scores.Score{Points: old.Points + times*by.Points, Wins: old.Wins + times*by.Wins, Games: old.Games + times*by.Games}
}

// affords reports whether a player's all-time points stay at zero or more.
func (l *ledger) affords(player ID, game string, points int) bool {
	ever := func(game string) int {
		return l.scores[scores.Leaderboard{Guild: l.guild, Period: scores.AllTime, Game: game}][player].Points
	}
	return min(ever(game), ever(""))+points >= 0
}

func (l *ledger) recount(board scores.Leaderboard) (rows []scores.Standing) {
	for player, score := range l.scores[board] {
		if score.Points > 0 && !l.excluded[player] {
			rows = append(rows, scores.Standing{Rank: 1, Player: named(player), Score: score})
		}
	}
	for i := range rows {
		for _, other := range rows {
			if other.Points > rows[i].Points {
				rows[i].Rank++
			}
		}
	}
	slices.SortFunc(rows, func(a, b scores.Standing) int { return cmp.Or(a.Rank-b.Rank, cmp.Compare(a.Player.ID, b.Player.ID)) })
	return rows
}

func named(id ID) model.Player { return model.Player{ID: id, Name: fmt.Sprint("Player ", id)} }

// A league is a store and the model of two of its servers, which share players.
// Its exported methods are the actions that rapid mixes.
type league struct {
	ctx     context.Context
	store   *rig
	now     time.Time
	ledgers []*ledger
	players []ID
}

func (m *league) pick(t *rapid.T) (*ledger, model.Player) {
	return m.ledgers[rapid.IntRange(0, 1).Draw(t, "server")], named(rapid.SampledFrom(m.players).Draw(t, "player"))
}

func (m *league) Play(t *rapid.T) {
	l, _ := m.pick(t)
	change := Change{Guild: l.guild, At: m.now}
	game := rapid.SampledFrom([]string{"hang", "hangman"}).Draw(t, "game")
	for _, player := range rapid.SliceOfN(rapid.SampledFrom(m.players), 1, 4).Draw(t, "players") {
		points := rapid.IntRange(0, 3).Draw(t, "points")
		result := model.Result{Player: named(player), Game: game, Record: game, Points: points, Won: points > 1, Tied: points == 1, Tag: fmt.Sprint(points)}
		change.Results = append(change.Results, result)
		l.add(&deed{Result: result, at: m.now, score: scores.Score{Points: points, Wins: points / 2, Games: 1}})
	}
	got(m.store.Apply(m.ctx, change))(t)
}

func (m *league) Adjust(t *rapid.T) {
	l, player := m.pick(t)
	by := players.Adjustment{
		At:     m.now,
		Points: rapid.SampledFrom([]int{-300, -2, -1, 1, 2, 62, 300}).Draw(t, "points"),
		Game:   rapid.SampledFrom([]string{"", "hang", "hangman"}).Draw(t, "game"),
	}
	before, err := m.store.Scores.Adjust(m.logging(player), l.guild, 0, player, by)
	for _, total := range before {
		equal(t, total.Points, l.scores[total.Leaderboard][player.ID].Points)
	}
	if !l.affords(player.ID, by.Game, by.Points) {
		wantErr(t, err, scores.ErrTooFewPoints)
		return
	}
	must(t, err)
	d := &deed{Result: model.Result{Player: player, Game: by.Game}, at: m.now, score: scores.Score{Points: by.Points}}
	l.add(d)
	m.noteUndoable(t, l, undoable{deed: d, voids: true})
}

func (m *league) Exclude(t *rapid.T) {
	l, player := m.pick(t)
	l.excluded[player.ID] = rapid.Bool().Draw(t, "excluded")
	must(t, m.store.Scores.SetExcluded(m.ctx, l.guild, player, l.excluded[player.ID], m.now))
}

func (m *league) Forget(t *rapid.T) {
	_, player := m.pick(t)
	must(t, m.store.Forget(m.ctx, player.ID))
	for _, l := range m.ledgers {
		for _, scores := range l.scores {
			delete(scores, player.ID)
		}
		for _, d := range l.deeds {
			d.forgotten = d.forgotten || d.Player.ID == player.ID
		}
	}
}

func (m *league) StartSeason(t *rapid.T) {
	l, _ := m.pick(t)
	l.roll(m.now)
	must(t, m.store.StartSeason(m.logging(model.Player{}), l.guild, lobby, l.season, "", m.now))
	l.season++
	m.noteUndoable(t, l, undoable{season: l.season})
}

func (m *league) SetMonthly(t *rapid.T) {
	l, _ := m.pick(t)
	monthly := rapid.Bool().Draw(t, "monthly")
	must(t, m.store.SetMonthly(m.ctx, l.guild, lobby, monthly, m.now))
	l.roll(m.now)
	l.rollover = time.Time{}
	if monthly {
		l.rollover = firstOfNextMonth(m.now)
	}
}

func (m *league) Wait(t *rapid.T) {
	m.now = m.now.Add(rapid.SampledFrom([]time.Duration{records.Day, 7 * records.Day, 25 * records.Day, 70 * records.Day}).Draw(t, "wait"))
}

func (m *league) Chores(t *rapid.T) {
	l, _ := m.pick(t)
	for _, guild := range m.store.podiumsDue(m.now, only(l.guild)) {
		for _, past := range got(m.store.Scores.Calendar(m.ctx, guild))(t).Past {
			must(t, m.store.announce(m.ctx, guild, past.Number))
		}
	}
	l.roll(m.now)
	must(t, m.store.Tidy(m.ctx, m.now, func(guild ID) (member, known bool) { return true, guild == l.guild }))
	isOld := func(period scores.Period) bool {
		return period >= firstWeek && period < scores.Week(m.now)-keptPastWeeks
	}
	maps.DeleteFunc(l.scores, func(board scores.Leaderboard, _ map[ID]scores.Score) bool { return isOld(board.Period) })
	for _, d := range l.deeds {
		d.periods, d.pruned = slices.DeleteFunc(d.periods, isOld), scores.Week(d.at) < scores.Week(m.now)-scores.KeptWeeks
	}
}

// Check compares the raw index with a recount, after every action.
func (m *league) Check(t *rapid.T) {
	for _, l := range m.ledgers {
		want, stored := map[string]bool{}, map[string]bool{}
		for board := range l.scores {
			for _, row := range l.recount(board) {
				want[string(entryKey(board, row.Points, row.Player.ID))] = true
			}
		}
		for _, pair := range m.store.scan(rankKeys.Key(l.guild).All()) {
			stored[string(pair.Key)] = true
		}
		equal(t, stored, want)
		equal(t, got(m.store.Scores.Calendar(m.ctx, l.guild))(t).Current.Number, l.season)
	}
}

func (m *league) checkPages(t *rapid.T, l *ledger, board scores.Leaderboard) {
	const pageSize = 2
	var rows []scores.Standing
	for skip := 0; skip == len(rows); skip += pageSize {
		rows = append(rows, got(m.store.Scores.Standings(m.ctx, board, skip, pageSize))(t)...)
	}
	equal(t, rows, l.recount(board))
	equal(t, m.store.stream(board), rows)
	for player, score := range l.scores[board] {
		want := scores.Standing{Player: named(player), Score: score}
		if i := slices.IndexFunc(rows, func(row scores.Standing) bool { return row.Player.ID == player }); i >= 0 {
			want = rows[i]
		}
		equal(t, got(m.store.Scores.Standing(m.ctx, board, player))(t), want)
	}
}

func TestLeaderboardsEqualARecount(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		var last ID // Each run takes new ids, so that all can share one database.
		next := func() ID { last++; return last }
		rapid.Check(t, func(t *rapid.T) {
			m := &league{ctx: t.Context(), store: s, now: noon, players: []ID{next(), next(), next(), next(), next()}}
			for range 2 {
				m.ledgers = append(m.ledgers, &ledger{guild: next(), season: 1, scores: map[scores.Leaderboard]map[ID]scores.Score{}, excluded: map[ID]bool{}})
			}
			t.Repeat(rapid.StateMachineActions(m))
			for _, l := range m.ledgers {
				for board := range l.scores {
					m.checkPages(t, l, board)
				}
				m.checkRecords(t, l)
			}
		})
	})
}
