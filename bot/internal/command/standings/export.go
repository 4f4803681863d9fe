package standings

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/respond"
	"parlor/bot/internal/timed/podium"
	"parlor/games/text"
	"parlor/storage/scores"
)

// exportsAtOnce bounds the memory that exports take. Others wait their turn.
const exportsAtOnce = 2

func (s *Standings) export(ctx context.Context, r *request.Request) error {
	chosen, err := s.period(ctx, r, r.Option("period"))
	if err != nil {
		return err
	}
	game := r.Option("game")
	leaderboard := scores.Leaderboard{Guild: r.Place.Guild, Period: chosen.key, Game: game}
	// The file must name the same winners as a podium would, but an unchecked one is better than none.
	if err := s.CheckLeaders(ctx, leaderboard); err != nil && !errors.Is(err, discord.ErrUnavailable) {
		return err
	}
	// The room is held until the files are uploaded, which is what bounds the memory.
	if err := s.exports.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.exports.Release(1)

	sheet := format.Sheet{Name: "standings-" + chosen.value + "-" + cmp.Or(game, "overall"), Day: r.Settings.Today(r.Now).Day, Columns: []format.Column{
		{Key: "rank", Title: r.Say(text.New("column.rank"))},
		{Key: "name", Title: r.Say(text.New("column.name")), Holds: format.Texts},
		{Key: "id", Title: r.Say(text.New("column.discord_id")), Holds: format.IDs},
		{Key: "points", Title: r.Say(text.New("column.points"))},
		{Key: "wins", Title: r.Say(text.New("column.wins"))},
		{Key: "games", Title: r.Say(text.New("column.games"))},
	}}
	export, err := s.exportStandings(ctx, sheet, leaderboard)
	title := podium.Escaped(r.Language, chosen.title())
	summary := text.New("export.whole").With("Period", title).Count(export.Rows)
	switch {
	case err != nil:
		return err
	case export.Rows == 0:
		return text.New("export.empty").With("Period", title).Err()
	case export.Cut:
		summary = text.New("export.cut").With("Period", title).Count(export.Rows)
	}
	_, err = r.Responder.Send(ctx, panel.Download(r, summary, export))
	respond.LogUnsent(s.Log, err) // The user has been told.
	return nil
}

var errSheetFull = errors.New("the sheet is full")

func (s *Standings) exportStandings(ctx context.Context, sheet format.Sheet, leaderboard scores.Leaderboard) (format.Export, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	var readErr error
	export, err := sheet.Export(func(yield func([]string) bool) {
		readErr = s.Store.Scores.EachStanding(ctx, leaderboard, func(rows []scores.Standing) error {
			for _, row := range rows {
				if !yield([]string{
					strconv.Itoa(row.Rank), row.Player.Name, strconv.FormatUint(row.Player.ID, 10),
					strconv.Itoa(row.Points), strconv.Itoa(row.Wins), strconv.Itoa(row.Games),
				}) {
					return errSheetFull
				}
			}
			return nil
		})
	})
	if errors.Is(readErr, errSheetFull) {
		return export, err
	}
	return export, cmp.Or(readErr, err)
}
