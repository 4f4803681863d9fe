package schedule

import (
	"testing"
	"time"

	"parlor/bot/internal/request"
)

func FuzzParseDate(f *testing.F) {
	for _, typed := range []string{"2026-03-09", "2026/3/9", "2027.03.02", "2026-03-02", "2026-02-30", "9.3.2026", ""} {
		f.Add(typed)
	}
	r := &request.Request{Now: time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)}
	f.Fuzz(func(t *testing.T, typed string) {
		date, err := parseDate(r, typed)
		if err != nil {
			return
		}
		written := date.Format(dateFormat)
		if again, err := parseDate(r, written); err != nil || !again.Equal(date) || written <= "2026-03-02" || written > "2027-03-02" {
			t.Errorf("%q is %v, which is read back as %v: %v", typed, date, again, err)
		}
	})
}
