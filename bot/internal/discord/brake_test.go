package discord

import (
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/bot/internal/logtest"
	"parlor/games/screen"
)

func wantHeldBack(t *testing.T, l *limiter, r route) {
	t.Helper()
	_, err := l.admit(t.Context(), request{route: r})
	wantError(t, err, ErrUnavailable)
}

func TestInvalidRequestsPullTheBrake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, forbidden := newLimiter(1e6, quiet), response{status: http.StatusForbidden}
		pass(t, l, sendCallback, 0, response{status: http.StatusTooManyRequests, header: http.Header{"X-Ratelimit-Scope": {"shared"}}})
		// Refused answers do not use up what the bot's own calls are allowed.
		for range invalidForBot {
			pass(t, l, sendCallback, 0, forbidden)
			pass(t, l, postMessage, 1, forbidden)
		}
		wantHeldBack(t, l, postMessage)

		for range invalidForAll - 2*invalidForBot {
			pass(t, l, sendCallback, 0, forbidden)
		}
		wantHeldBack(t, l, sendCallback)

		time.Sleep(invalidWindow)
		pass(t, l, postMessage, 1, accepted)
	})
}

func banned(retryAfter string) response {
	return response{
		status: http.StatusTooManyRequests, header: http.Header{"Retry-After": {retryAfter}},
		refusal: refusal{Message: "You are being blocked from accessing our API temporarily"},
	}
}

func TestABanHoldsBackEveryCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(50, quiet)
		pass(t, l, editMessage, 1, response{status: http.StatusTooManyRequests, header: http.Header{"Retry-After": {"3"}}})
		wantHeldBack(t, l, sendCallback)
		wantEqual(t, "another channel", pass(t, l, postMessage, 2, banned("2")), 3*time.Second)
		wantEqual(t, "a webhook", pass(t, l, editAnswer, 3, banned("3600")), 2*time.Second)
		for _, r := range []route{postMessage, editAnswer, sendCallback} {
			wantHeldBack(t, l, r)
		}
		wantEqual(t, "estimate", l.estimate(post(4, Urgent)), time.Hour)
	})
}

func TestABanWithNoEndIsTriedRarelyAndLoggedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log logtest.Buffer
		l := newLimiter(50, slog.New(slog.NewTextHandler(&log, nil)))
		for ban := 1; ban <= 2; ban++ {
			tries := 0
			for range 3600 {
				if done, err := l.admit(t.Context(), request{route: sendCallback}); err == nil {
					tries++
					done(banned(""))
				}
				time.Sleep(time.Second)
			}
			if tries < 13 || tries > 23 {
				t.Errorf("%d tries in an hour, want about 17", tries)
			}
			wantEqual(t, "log lines", strings.Count(log.String(), "blocking this machine's IP address"), ban)
			time.Sleep(2 * 5 * time.Minute)
			pass(t, l, postMessage, 1, accepted)
		}
	})
}

func TestWhich429sAreABan(t *testing.T) {
	for body, want := range map[string]bool{
		`{"message":"You are being blocked","code":0}`:                 true,
		`<html>error code: 1015`:                                       true,
		`{"message":"You are being rate limited.","retry_after":3600}`: false,
		`{"message":"Too many edits","code":30046}`:                    false,
	} {
		api, c := newFakeAPI(t, reply(http.StatusTooManyRequests, body, "Retry-After", "3600"), reply(http.StatusNoContent, ""))
		wantError(t, c.Edit(t.Context(), to(1, screen.Screen{}), 2), ErrNoEffect)
		err := c.Defer(t.Context(), testInteraction())
		wantEqual(t, body+": an answer is held back", err != nil && len(api.seen()) == 1, want)
	}
}
