package discord

import (
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games/screen"
)

func TestAForbiddenChannelIsAskedOnlyNowAndThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d denials
		post := request{route: postMessage, resource: 1}
		asked := 0
		for range 600 {
			if d.check(post) == nil {
				asked++
				d.note(post, ErrForbidden)
			}
			d.note(post, ErrInterrupted)
			time.Sleep(time.Second)
		}
		wantEqual(t, "calls in ten minutes", asked, 22)
		for _, other := range []request{{route: editMessage, resource: 1}, {route: postMessage, resource: 2}} {
			wantEqual(t, "another place is held back", d.check(other) != nil, false)
		}

		time.Sleep(denialPause)
		d.note(post, nil)
		d.note(post, ErrForbidden)
		wantEqual(t, "held back after a success", d.check(post) != nil, false)
	})
}

func TestForbiddenAnswersSilenceNobodyElse(t *testing.T) {
	api, c := newFakeAPI(t, reply(http.StatusForbidden, `{"code":50013}`))
	for id := range ID(2 * freeDenials) {
		i := testInteraction()
		i.ID = id
		wantError(t, c.Defer(t.Context(), i), ErrForbidden)
	}
	wantEqual(t, "calls", len(api.seen()), 2*freeDenials)
}

func TestA403FromCloudflareIsAnOutage(t *testing.T) {
	for _, body := range []string{`{"code":40333,"message":"internal network error"}`, "<html>blocked", ""} {
		api, c := newFakeAPI(t, reply(http.StatusForbidden, body))
		for range freeDenials + 1 {
			err := c.Edit(t.Context(), to(1, screen.Screen{}), 2)
			wantError(t, err, ErrUnavailable)
			wantError(t, err, ErrNoEffect)
			wantEqual(t, "forbidden", errors.Is(err, ErrForbidden), false)
		}
		wantEqual(t, "calls", len(api.seen()), (freeDenials+1)*maxEdgeAttempts)
	}
}
