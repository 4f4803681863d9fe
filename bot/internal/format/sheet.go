package format

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/pack"
	"parlor/games/screen"
)

// An export stops at whichever of these comes first. Discord takes 10 MiB for each
// file, and even names that hardly compress leave so large a workbook no larger than its CSV.
const (
	maxExportRows = 100_000
	maxCSVBytes   = 9 << 20
)

// A Sheet describes a table that is exported twice: as a workbook for people, and as
// CSV for programs.
type Sheet struct {
	// Name names both files. The workbook's name also has the Pack, if any, and the Day.
	Name, Pack string
	Day        time.Time
	Columns    []Column
}

// A Column has a Title in the reader's language. The CSV shows its Key instead, if it has one.
type Column struct {
	Key, Title string
	Holds      Content
}

// Content is what a column holds.
type Content int

// The contents. Among Figures, a cell that is neither a whole number nor a date is text.
// IDs have more digits than a spreadsheet keeps of a number.
const (
	Figures Content = iota
	Texts
	IDs
)

// An Export is a sheet's files, and how many rows they hold below the header.
type Export struct {
	Files []screen.Part
	Rows  int
	// Cut says that there were more rows than fit.
	Cut bool
}

// wholeNumber matches a number that a spreadsheet shows just as it is written.
var wholeNumber = regexp.MustCompile(`^(0|-?[1-9][0-9]{0,14})$`)

// Export writes rows of raw text, each with a cell for every column. It can fail only
// if the workbook is so large that it passes through a temporary file.
func (s Sheet) Export(rows iter.Seq[[]string]) (export Export, err error) {
	book := newWorkbook()
	defer book.close()
	if err := book.begin(s.Columns); err != nil {
		return Export{}, err
	}
	file := bytes.NewBufferString("\ufeff") // By this mark, Excel knows UTF-8.
	w := csv.NewWriter(file)
	w.UseCRLF = true
	record := make([]string, len(s.Columns))
	for i, column := range s.Columns {
		record[i] = cmp.Or(column.Key, column.Title)
	}
	_ = w.Write(record) // Writing to memory cannot fail.

	for row := range rows {
		if export.Cut = export.Rows == maxExportRows || file.Len() > maxCSVBytes; export.Cut {
			break
		}
		for i, column := range s.Columns {
			record[i] = column.csvCell(row[i])
		}
		_ = w.Write(record)
		if err := book.add(row); err != nil {
			return Export{}, err
		}
		export.Rows++
	}
	w.Flush()
	zipped, err := book.finish()
	if err != nil {
		return Export{}, err
	}
	export.Files = []screen.Part{
		screen.File{Name: s.workbookName(), ContentType: workbookType, Data: zipped},
		screen.File{Name: s.Name + ".csv", ContentType: "text/csv; charset=utf-8", Data: file.Bytes()},
	}
	return export, nil
}

func (c Column) csvCell(cell string) string {
	switch {
	case c.Holds == IDs:
		return "<@" + cell + ">"
	case c.Holds == Figures && wholeNumber.MatchString(cell):
		return cell
	}
	return pack.Guard(cell)
}

func (s Sheet) workbookName() string {
	name := s.Name
	if s.Pack != "" {
		name += "-" + PackFileName(s.Pack)
	}
	return name + "." + s.Day.Format(time.DateOnly) + ".xlsx"
}

// fileEnding matches an extension, or an exported workbook's date with all that follows it,
// such as the number that a browser gives to a second download.
var fileEnding = regexp.MustCompile(`\.(\d{4}-\d\d-\d\d[^.]*\.xlsx|[^.]*)$`)

// WithoutEnding returns a file's name without its extension, and without the date of an export.
func WithoutEnding(file string) string { return fileEnding.ReplaceAllString(file, "") }

// PackFileName returns a pack's name in ASCII, which is all that a file's name can hold.
// A pack that is named in another script gets a number, which tells it from the server's others.
func PackFileName(name string) string {
	plain := layout.ASCII(strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l").Replace(name))
	return cmp.Or(plain, fmt.Sprintf("word-pack-%04x", crc32.ChecksumIEEE([]byte(name))&0xffff))
}

// SheetFiles returns a game's table as attachments.
func SheetFiles(table engine.Sheet, day time.Time) []screen.Part {
	sheet := Sheet{Name: table.Name, Pack: table.Pack, Day: day}
	for _, title := range table.Rows[0] {
		sheet.Columns = append(sheet.Columns, Column{Title: title})
	}
	for _, i := range table.TextColumns {
		sheet.Columns[i].Holds = Texts
	}
	export, _ := sheet.Export(slices.Values(table.Rows[1:])) // A game's table is too small to fail.
	return export.Files
}
