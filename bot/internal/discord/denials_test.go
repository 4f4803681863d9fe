package discord

import (
	"testing"
	"testing/synctest"
	"time"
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
