package standings

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"strconv"

	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/respond"
	"parlor/bot/internal/timed/podium"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/scores"
)

// An export stops at whichever of these comes first. Discord takes 10 MiB.
const (
	maxExportRows  = 100_000
	maxExportBytes = 9 << 20
)

// exportsAtOnce bounds the memory that exports take. Others wait their turn.
const exportsAtOnce = 2

func (s *Standings) export(ctx context.Context, r *request.Request) error {
	chosen, err := s.period(ctx, r, r.Option("period"))
	if err != nil {
		return err
	}
	// The room is held until the file is uploaded, which is what bounds the memory.
	if err := s.exports.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.exports.Release(1)

	game, sheet, title := r.Option("game"), newSheet(), podium.Escaped(r.Language, chosen.title())
	err = s.Store.Scores.EachStanding(ctx, scores.Leaderboard{Guild: r.Place.Guild, Period: chosen.key, Game: game}, sheet.add)
	summary := text.New("export.whole").With("Period", title).Count(sheet.rows)
	switch {
	case errors.Is(err, errSheetFull):
		summary = text.New("export.cut").With("Period", title).Count(sheet.rows)
	case err != nil:
		return err
	case sheet.rows == 0:
		return text.New("export.empty").Err()
	}
	file := format.CSVFile("standings-"+chosen.value+"-"+cmp.Or(game, "overall"), sheet.file.Bytes())
	m := screen.Private(r.Say(summary, text.New("export.ids")))
	m.Add(file)
	_, err = r.Responder.Send(ctx, m)
	respond.LogUnsent(s.Log, err) // The user has been told.
	return nil
}

var errSheetFull = errors.New("the file is full")

// A sheet is standings as CSV. Its column names are for programs, so they stay English.
type sheet struct {
	file *bytes.Buffer
	w    *csv.Writer
	rows int
}

func newSheet() *sheet {
	file, w := format.NewCSV()
	_ = w.Write([]string{"rank", "name", "id", "points", "wins", "games"}) // Writing to memory cannot fail.
	return &sheet{file: file, w: w}
}

func (s *sheet) add(rows []scores.Standing) error {
	defer s.w.Flush()
	for _, row := range rows {
		if s.rows == maxExportRows || s.file.Len() > maxExportBytes {
			return errSheetFull
		}
		_ = s.w.Write([]string{
			strconv.Itoa(row.Rank), format.TextCell(row.Player.Name), fmt.Sprintf("<@%d>", row.Player.ID),
			strconv.Itoa(row.Points), strconv.Itoa(row.Wins), strconv.Itoa(row.Games),
		})
		s.rows++
	}
	return nil
}
