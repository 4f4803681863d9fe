package format

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"parlor/games/layout"
)

const (
	workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	tabName      = "Parlor"
)

// Excel's own number formats. A date follows the reader's regional settings, and text
// stays text even when its cell is edited.
const dateFormat, textFormat = 14, 49

// The least widths of columns, in characters.
const figureWidth, textWidth = 12, 28

// A workbook is an .xlsx file of one tab, which is written a row at a time.
type workbook struct {
	file                 *excelize.File
	stream               *excelize.StreamWriter
	columns              []Column
	rows                 int
	textStyle, dateStyle int
}

func newWorkbook() *workbook { return &workbook{file: excelize.NewFile()} }

// begin writes the header, which is bold and stays in view.
func (b *workbook) begin(columns []Column) (err error) {
	if err := b.file.SetSheetName(b.file.GetSheetName(0), tabName); err != nil {
		return err
	}
	if b.stream, err = b.file.NewStreamWriter(tabName); err != nil {
		return err
	}
	style := func(s excelize.Style) int {
		id, styleErr := b.file.NewStyle(&s)
		err = errors.Join(err, styleErr)
		return id
	}
	b.columns, b.textStyle, b.dateStyle = columns, style(excelize.Style{NumFmt: textFormat}), style(excelize.Style{NumFmt: dateFormat})
	bold := style(excelize.Style{Font: &excelize.Font{Bold: true}})
	header := make([]any, len(columns))
	// The library lists first the column that it was told of last, and a file should have them in order.
	for i, column := range slices.Backward(columns) {
		header[i] = excelize.Cell{StyleID: bold, Value: column.Title}
		width := max(figureWidth, layout.Columns(column.Title)+2)
		if column.Holds != Figures {
			width = max(width, textWidth)
			err = errors.Join(err, b.stream.SetColStyle(i+1, i+1, b.textStyle))
		}
		err = errors.Join(err, b.stream.SetColWidth(i+1, i+1, float64(width)))
	}
	frozen := excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	return errors.Join(err, b.stream.SetPanes(&frozen), b.write(header))
}

func (b *workbook) add(row []string) error {
	cells := make([]any, len(b.columns))
	for i, column := range b.columns {
		if row[i] != "" {
			cells[i] = b.cell(column.Holds, row[i])
		}
	}
	return b.write(cells)
}

func (b *workbook) cell(holds Content, raw string) excelize.Cell {
	if holds == Figures {
		if number, err := strconv.ParseInt(raw, 10, 64); err == nil && wholeNumber.MatchString(raw) {
			return excelize.Cell{Value: number}
		}
		if date, err := time.Parse(time.DateOnly, raw); err == nil {
			return excelize.Cell{StyleID: b.dateStyle, Value: date}
		}
	}
	return excelize.Cell{StyleID: b.textStyle, Value: raw}
}

func (b *workbook) write(cells []any) error {
	b.rows++
	return b.stream.SetRow("A"+strconv.Itoa(b.rows), cells)
}

func (b *workbook) finish() ([]byte, error) {
	if err := b.stream.Flush(); err != nil {
		return nil, err
	}
	zipped, err := b.file.WriteToBuffer()
	return zipped.Bytes(), err
}

// close deletes the temporary file that a large workbook passes through.
func (b *workbook) close() { _ = b.file.Close() }
