package activity

import (
	"bytes"
	"math"
	"strconv"

	"github.com/go-analyze/charts/chartdraw"
	"github.com/go-analyze/charts/chartdraw/drawing"

	"parlor/games/text"
	"parlor/storage/activity"
)

const (
	// A phone shows the picture at about a quarter of this size.
	chartWidth, chartHeight = 960, 480
	fontSize                = 32
	// fewestSlots keeps the bars of a server's first days from filling the picture.
	fewestSlots = 14
	// A span of more than separateBars days is drawn with no gaps between them.
	separateBars = 100
	gridLines    = 5
	dateLabels   = 4
)

// The picture brings its own background, so it reads the same in a dark and a light theme.
var (
	background = drawing.Color{R: 0x1e, G: 0x1f, B: 0x22, A: 0xff}
	gridColour = drawing.Color{R: 0x4e, G: 0x50, B: 0x58, A: 0xff}
	textColour = drawing.Color{R: 0xdb, G: 0xde, B: 0xe1, A: 0xff}
	barColour  = drawing.Color{R: 0x94, G: 0x9c, B: 0xf7, A: 0xff}
)

// chart returns a PNG of the players by day. Its only text is numbers and dates.
func chart(days []activity.Day, language text.Language) ([]byte, error) {
	axis := chartdraw.Style{StrokeColor: gridColour, StrokeWidth: 2, FontStyle: chartdraw.FontStyle{FontSize: fontSize, FontColor: textColour}}
	graph := chartdraw.Chart{
		Width: chartWidth, Height: chartHeight,
		Background:     chartdraw.Style{FillColor: background, StrokeColor: background, Padding: chartdraw.Box{Top: 28, Left: 28, Right: 28, Bottom: 24}},
		Canvas:         chartdraw.Style{FillColor: background, StrokeColor: background},
		XAxis:          chartdraw.XAxis{Style: axis, Ticks: dateTicks(days, language), GridMajorStyle: chartdraw.Hidden(), GridMinorStyle: chartdraw.Hidden()},
		YAxis:          chartdraw.YAxis{Style: axis, Ticks: playerTicks(days), GridMajorStyle: axis, GridMinorStyle: axis},
		YAxisSecondary: chartdraw.HideYAxis(),
		Series:         []chartdraw.Series{bars{days: days}},
	}
	var png bytes.Buffer
	err := graph.Render(chartdraw.PNG, &png)
	return png.Bytes(), err
}

// bars is a series with a bar for each day. The library's own bars all have one whole
// number of pixels, which would draw a year in stripes.
type bars struct {
	chartdraw.ContinuousSeries
	days []activity.Day
}

func (b bars) Render(r chartdraw.Renderer, canvas chartdraw.Box, x, y chartdraw.Range, _ chartdraw.Style) {
	halfWidth := 0.38
	if len(b.days) > separateBars {
		halfWidth = 0.5
	}
	for i, day := range b.days {
		chartdraw.Draw.Box(r, chartdraw.Box{
			Left: canvas.Left + x.Translate(float64(i)-halfWidth), Right: canvas.Left + x.Translate(float64(i)+halfWidth),
			Top: canvas.Bottom - y.Translate(float64(day.Players)), Bottom: canvas.Bottom,
		}, chartdraw.Style{FillColor: barColour})
	}
}

// dateTicks labels a few evenly spaced days. The outer ticks set the range.
func dateTicks(days []activity.Day, language text.Language) []chartdraw.Tick {
	slots := max(len(days), fewestSlots)
	step := (slots + dateLabels - 1) / dateLabels
	ticks := []chartdraw.Tick{{Value: -0.5}}
	for i := 0; i < len(days); i += step {
		ticks = append(ticks, chartdraw.Tick{Value: float64(i), Label: language.Say(date(days[i]))})
	}
	return append(ticks, chartdraw.Tick{Value: float64(slots) - 0.5})
}

// playerTicks counts from zero to past the busiest day, in steps of 1, 2, 5, 10 and so on.
func playerTicks(days []activity.Day) (ticks []chartdraw.Tick) {
	most := 2
	for _, day := range days {
		most = max(most, day.Players)
	}
	step := 1
	for i := 0; step*gridLines < most; i++ {
		step = []int{2, 5, 10}[i%3] * int(math.Pow10(i/3))
	}
	for players := 0; players < most+step; players += step {
		ticks = append(ticks, chartdraw.Tick{Value: float64(players), Label: strconv.Itoa(players)})
	}
	return ticks
}
