package standings

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"

	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
)

// An export stops at whichever of these comes first. Discord takes 10 MiB.
const (
	maxExportRows  = 100_000
	maxExportBytes = 9 << 20
)

func (s *Standings) export(ctx context.Context, r *request.Request) error {
	chosen, err := s.period(ctx, r, r.Option("period"))
	if err != nil {
		return err
	}
	game := r.Option("game")
	rows, err := s.Store.Standings(ctx, storage.Board{Guild: r.Place.Guild, Period: chosen.key, Game: game}, 0, maxExportRows+1)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return text.New("export.empty").Err()
	}
	sheet := newSheet()
	title := escaped(r.Language, chosen.title())
	var summary text.Message
	if sheet.add(rows) {
		summary = text.New("export.whole").With("Period", title).Count(sheet.rows)
	} else {
		summary = text.New("export.cut").With("Period", title).Count(sheet.rows)
	}
	r.TellWithFile(format.CSVFile("standings-"+chosen.value+"-"+cmp.Or(game, "overall"), sheet.file.Bytes()), summary, text.New("export.ids"))
	return nil
}

// A sheet is standings as CSV. Its column names are for programs, so they stay English.
type sheet struct {
	file *bytes.Buffer
	rows int
}

// newSheet starts with a byte order mark, by which Excel knows UTF-8.
func newSheet() *sheet {
	return &sheet{file: bytes.NewBufferString("\ufeffrank,name,id,points,wins,games\r\n")}
}

// add reports whether all the rows fitted.
func (s *sheet) add(rows []storage.Standing) bool {
	w := csv.NewWriter(s.file)
	w.UseCRLF = true
	defer w.Flush()
	for _, row := range rows {
		if s.rows == maxExportRows || s.file.Len() > maxExportBytes {
			return false
		}
		// Writing to memory cannot fail.
		_ = w.Write([]string{
			strconv.Itoa(row.Rank), textCell(row.Player.Name), fmt.Sprintf("<@%d>", row.Player.ID),
			strconv.Itoa(row.Points), strconv.Itoa(row.Wins), strconv.Itoa(row.Games),
		})
		s.rows++
	}
	return true
}

// cellStart matches where a cell could begin with something other than a letter.
// A spreadsheet set to another language also starts one after a semicolon.
var cellStart = regexp.MustCompile(`(^|[;\t\r\n])([^\pL;\t\r\n])`)

// textCell keeps a spreadsheet from reading a name as a formula, number or date.
func textCell(name string) string { return cellStart.ReplaceAllString(name, "$1'$2") }
