package bot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"

	"parlor/bot/internal/discord"
	"parlor/storage"
)

// An export stops at whichever of these comes first. Discord takes 10 MiB.
const (
	maxExportRows  = 100_000
	maxExportBytes = 9 << 20
)

func (r *request) exportStandings(ctx context.Context) error {
	chosen, err := r.period(ctx, r.option("period"))
	if err != nil {
		return err
	}
	game := r.option("game")
	rows, err := r.store.Standings(ctx, storage.Board{Guild: r.guild, Period: chosen.key, Game: game}, 0, maxExportRows+1)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return refuse("Nobody has points there yet, so there is nothing to export.")
	}

	file, written := standingsCSV(rows)
	note := fmt.Sprintf("%s: %s.", seasonName(chosen.title), count(written, "player"))
	if written < len(rows) {
		note += " Those below them would not fit in one file."
	}
	r.send(discord.Message{
		Content: note + "\n-# Ids are written as mentions, so that a spreadsheet keeps every digit.",
		Files:   []discord.File{csvFile("standings-"+chosen.name+"-"+cmp.Or(game, "overall"), file)},
		Private: true,
	})
	return nil
}

func csvFile(name string, data []byte) discord.File {
	return discord.File{Name: name + ".csv", ContentType: "text/csv; charset=utf-8", Data: data}
}

// standingsCSV starts with a byte order mark, by which Excel knows UTF-8.
func standingsCSV(rows []storage.Standing) (file []byte, written int) {
	buffer := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(buffer)
	w.UseCRLF = true
	// Writing to memory cannot fail.
	_ = w.Write([]string{"rank", "name", "id", "points", "wins", "games"})
	for _, row := range rows {
		if written == maxExportRows || buffer.Len() > maxExportBytes {
			break
		}
		_ = w.Write([]string{
			strconv.Itoa(row.Rank), textCell(row.Player.Name), fmt.Sprintf("<@%d>", row.Player.ID),
			strconv.Itoa(row.Points), strconv.Itoa(row.Wins), strconv.Itoa(row.Games),
		})
		written++
	}
	w.Flush()
	return buffer.Bytes(), written
}

// cellStart matches where a cell could begin with something other than a letter.
// A spreadsheet set to another language also starts one after a semicolon.
var cellStart = regexp.MustCompile(`(^|[;\t\r\n])([^\pL;\t\r\n])`)

// textCell keeps a spreadsheet from reading a name as a formula, number or date.
func textCell(name string) string { return cellStart.ReplaceAllString(name, "$1'$2") }
