package discord

import (
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/bot/internal/logtest"
)

const duplicateWarning = "another process"

// idAt returns an id that Discord made at that time.
func idAt(at time.Time) ID { return ID(at.Sub(madeAt(0)).Milliseconds()) << 22 }

func TestASecondProcessIsNoticed(t *testing.T) {
	acknowledged, unknown := reply(http.StatusBadRequest, `{"code":40060}`), reply(http.StatusNotFound, `{"code":10062}`)
	for name, test := range map[string]struct {
		replies  []http.HandlerFunc
		age      time.Duration
		warnings int
	}{
		"already acknowledged":       {[]http.HandlerFunc{acknowledged}, 0, 1},
		"unknown, though in time":    {[]http.HandlerFunc{unknown}, -time.Minute, 1},
		"unknown, and late":          {[]http.HandlerFunc{unknown}, callbackDeadline, 0},
		"now and then":               {[]http.HandlerFunc{acknowledged, acknowledged, reply(http.StatusNoContent, "")}, 0, 0},
		"acknowledged by this, once": {slices.Repeat([]http.HandlerFunc{reply(http.StatusBadGateway, ""), acknowledged}, 10), 0, 0},
	} {
		var log logtest.Buffer
		_, c := newFakeAPI(t, test.replies...)
		c.log = slog.New(slog.NewTextHandler(&log, nil))
		for range 10 {
			i := testInteraction()
			i.ID = idAt(time.Now().Add(-test.age))
			_ = c.Defer(t.Context(), i) // Only the log matters here.
		}
		wantEqual(t, name, strings.Count(log.String(), duplicateWarning), test.warnings)
	}
}

func TestTheWarningOfASecondProcessIsRare(t *testing.T) {
	for every, want := range map[time.Duration]int{time.Minute: 3, lostWindow: 0} {
		synctest.Test(t, func(t *testing.T) {
			var (
				log   logtest.Buffer
				watch duplicateWatch
			)
			for range 3 * time.Hour / every {
				watch.note(slog.New(slog.NewTextHandler(&log, nil)), 0, ErrAcknowledged)
				time.Sleep(every)
			}
			wantEqual(t, "warnings in three hours", strings.Count(log.String(), duplicateWarning), want)
		})
	}
}
