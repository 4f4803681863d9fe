package activity

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
	"time"

	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage/activity"
)

var today = time.Date(2030, time.March, 20, 0, 0, 0, 0, time.UTC)

// upgraded returns days of which a release counted the first few, and so without detail.
func upgraded(old, detailed int) (days []activity.Day) {
	for i := range old + detailed {
		day := activity.Day{Date: today.AddDate(0, 0, i+1-old-detailed), Games: 10, Players: 4}
		if i >= old {
			day.Detail = &activity.Detail{FirstOfMonth: 2, New: 1, Games: map[string]int{"daily": 10}}
		}
		days = append(days, day)
	}
	return days
}

func TestTheWordsClaimNothingThatWasNotCounted(t *testing.T) {
	for _, test := range []struct {
		days           []activity.Day
		want, unwanted []string
	}{
		{upgraded(31, 0), []string{"tomorrow", "300 games"}, []string{"this month", "ast month", "kind", "new"}},
		{upgraded(31, 3), []string{"6 players since Mar 18", "300 games", "Since Mar 18, by kind"}, []string{"this month", "ast month"}},
		{upgraded(31, 22), []string{"40 players this month", "From Feb 27 on, last month had **4 players"}, []string{"By this day"}},
		{upgraded(31, 48), []string{"Last month had **56 players", "it had 40."}, []string{"ince"}},
	} {
		s, err := draw(request.New(place.Of(1, 2)), test.days, spans[0])
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range test.want {
			if !strings.Contains(s.Text(), want) {
				t.Errorf("%q is missing from:\n%s", want, s.Text())
			}
		}
		for _, unwanted := range test.unwanted {
			if strings.Contains(s.Text(), unwanted) {
				t.Errorf("%q is in:\n%s", unwanted, s.Text())
			}
		}
	}
}

func TestTheSheetLeavesEmptyWhatWasNotCounted(t *testing.T) {
	var lines []string
	for _, row := range sheetRows(upgraded(1, 1)) {
		lines = append(lines, "\n"+strings.Join(row, ","))
	}
	data := strings.Join(lines, "")
	if !strings.Contains(data, "\n2030-03-19,4,10,,,") || !strings.Contains(data, "\n2030-03-20,4,10,1,2,0,") {
		t.Errorf("got:\n%s", data)
	}
}

func TestTheChartHasBarsOnlyWhereSomebodyPlayed(t *testing.T) {
	for _, days := range [][]activity.Day{{{Date: today}}, upgraded(0, 1), upgraded(0, activity.KeptDays)} {
		data, err := chart(days, text.English)
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		hasBar := false
		for x := range chartWidth {
			_, _, blue, _ := picture.At(x, chartHeight/2).RGBA()
			hasBar = hasBar || uint8(blue>>8) == barColour.B
		}
		if hasBar != (days[0].Players > 0) {
			t.Errorf("%d days of %d players: a bar is drawn: %t", len(days), days[0].Players, hasBar)
		}
	}
}
