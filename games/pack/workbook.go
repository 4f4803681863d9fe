package pack

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"parlor/games/text"
)

// These bound the memory that a workbook takes. An XML element of five bytes can cost
// hundreds once it is decoded, so its size alone would not.
const maxUnzipped, maxElements = 8 << 20, 300_000

var errUnzipped = text.New("pack.file.unzipped").Int("Megabytes", maxUnzipped>>20).Err()

// checkUnzipped refuses a workbook that is too large, before any of it is decoded.
func checkUnzipped(file []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return errNotText
	}
	room, elements := int64(maxUnzipped), 0
	for _, part := range archive.File {
		opened, err := part.Open()
		if err != nil {
			return errNotText
		}
		data, err := io.ReadAll(io.LimitReader(opened, room+1))
		room -= int64(len(data))
		elements += bytes.Count(data, []byte("<")) - bytes.Count(data, []byte("</"))
		if room < 0 || elements > maxElements {
			return errUnzipped
		} else if err != nil {
			return errNotText
		}
	}
	return nil
}

func (r *reader) readWorkbook(file []byte) (table, error) {
	if err := checkUnzipped(file); err != nil {
		return table{}, err
	}
	// With equal limits, nothing is unzipped to disk.
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped})
	if err != nil || book.SheetCount == 0 {
		return table{}, errNotText
	}
	defer func() { _ = book.Close() }()
	var sheets []sheet
	room := maxUnzipped // A small file can repeat one long text, or name very distant cells.
	for _, name := range book.GetSheetList() {
		rows, err := book.Rows(name)
		if visible, _ := book.GetSheetVisible(name); err != nil || !visible {
			continue // A chart has no rows.
		}
		s, gap := sheet{name: name}, false
		for line := 1; rows.Next(); line++ {
			cells, err := rows.Columns()
			content := strings.Join(cells, " ")
			if room -= 1 + len(content); room < 0 {
				return table{}, errUnzipped
			}
			if err != nil {
				return table{}, errNotText
			}
			for i, cell := range cells {
				if unguard(cell) != cell { // A workbook needs no marks, so its apostrophes are text.
					cells[i] = Guard(cell)
				}
			}
			if !isBlank(content) {
				s.rows = append(s.rows, row{Place: Place{Line: line}, cells: slices.Clone(cells[:min(len(cells), maxColumns)]), afterGap: gap})
			}
			gap = isBlank(content)
		}
		sheets = append(sheets, s)
	}
	t, err := r.chooseSheet(sheets, "1", true)
	if err != nil || slices.ContainsFunc(t.rows, hasHint) {
		return t, err
	}
	// One column may hold lines that were pasted into it, with their hints.
	var lines strings.Builder
	last := 0
	for _, r := range t.rows {
		lines.WriteString(strings.Repeat("\n", max(r.Line-last-1, 0)) + strings.ReplaceAll(strings.Join(r.cells, ""), "\n", " ") + "\n")
		last = r.Line
	}
	return r.readText(lines.String())
}
