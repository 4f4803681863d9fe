package format

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"

	"parlor/games/layout"

	"parlor/games/engine"

	"parlor/games/screen"
)

var (
	// cellStart matches where a cell could begin with something other than a letter.
	// A spreadsheet set to another language also starts one after a semicolon.
	cellStart = regexp.MustCompile(`(^|[;\t\r\n])([^\pL;\t\r\n])`)
	// count matches a number that a spreadsheet shows just as it is written.
	count = regexp.MustCompile(`^(0|[1-9][0-9]{0,8})$`)
)

// TextCell keeps a spreadsheet from reading text as a formula, number or date.
func TextCell(cell string) string { return cellStart.ReplaceAllString(cell, "$1'$2") }

// NewCSV returns an empty file that spreadsheets open, and its writer. The file
// starts with a byte order mark, by which Excel knows UTF-8.
func NewCSV() (*bytes.Buffer, *csv.Writer) {
	file := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(file)
	w.UseCRLF = true
	return file, w
}

// CSVFile returns an attachment that a spreadsheet opens.
func CSVFile(name string, data []byte) screen.File {
	return screen.File{Name: name + ".csv", ContentType: "text/csv; charset=utf-8", Data: data}
}

// PackFile returns a pack as an attachment. A file's name can hold only ASCII, so a pack
// that is named in another script gets a number, which tells it from the server's others.
func PackFile(name string, data []byte) screen.File {
	plain := layout.ASCII(strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l").Replace(name))
	if plain == "" {
		plain = fmt.Sprintf("word-pack-%04x", crc32.ChecksumIEEE([]byte(name))&0xffff)
	}
	return CSVFile(plain, data)
}

// SheetFile returns a game's table as an attachment.
func SheetFile(sheet engine.Sheet) screen.File {
	file, w := NewCSV()
	for _, row := range sheet.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = cell; !count.MatchString(cell) {
				cells[i] = TextCell(cell)
			}
		}
		_ = w.Write(cells) // Writing to memory cannot fail.
	}
	w.Flush()
	return CSVFile(sheet.Name, file.Bytes())
}
