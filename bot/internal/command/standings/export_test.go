package standings

import (
	"strings"
	"testing"

	"parlor/games/model"
	"parlor/storage/scores"
)

func TestStandingsCSV(t *testing.T) {
	row := scores.Standing{Rank: 1, Player: model.Player{ID: 1234567890123456789, Name: `Zoë, "Z"`}, Score: scores.Score{Points: 9, Wins: 2, Games: 3}}
	file, _ := standingsCSV([]scores.Standing{row})
	if want := "\ufeffrank,name,id,points,wins,games\r\n1,\"Zoë, \"\"Z\"\"\",<@1234567890123456789>,9,2,3\r\n"; string(file) != want {
		t.Errorf("got %q; want %q", file, want)
	}
}

func TestAnExportFitsDiscordsLimit(t *testing.T) {
	rows := make([]scores.Standing, maxExportRows+1)
	if _, written := standingsCSV(rows); written != maxExportRows {
		t.Errorf("wrote %d rows; want %d", written, maxExportRows)
	}
	for i := range rows {
		rows[i].Player.Name = strings.Repeat("𝓐", 32)
	}
	if file, written := standingsCSV(rows); len(file) > 10<<20 || written >= maxExportRows {
		t.Errorf("wrote %d rows in %d bytes", written, len(file))
	}
}

func standingsCSV(rows []scores.Standing) (file []byte, written int) {
	s := newSheet()
	_ = s.add(rows) // The count tells whether it filled up.
	return s.file.Bytes(), s.rows
}
