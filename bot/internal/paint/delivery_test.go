package paint

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

// afterBurial is the id of the first message posted after one burial.
const afterBurial = firstMessage + buriedBy + 1

func TestEachFrameTakesItsQuickestCall(t *testing.T) {
	for name, story := range map[string]func(x *fixture){
		"a board is drawn when its call is admitted": func(x *fixture) {
			x.wait = time.Second
			x.move()
			time.Sleep(time.Second / 2)
			x.move()
			x.want("1.1s edit 100 v3")
		},
		"a click does not wait behind the rate limit": func(x *fixture) {
			x.wait = time.Minute
			x.move()
			time.Sleep(time.Second)
			x.move(x.byClick(firstMessage))
			x.want("1.1s click 100 v3")
		},
		"a click's token carries later replies, until it expires": func(x *fixture) {
			x.move(x.byClick(firstMessage))
			x.want("100ms click 100 v2")
			x.move()
			x.want("100ms token v3")
			time.Sleep(15 * time.Minute)
			x.move()
			x.want("15m0.1s edit 100 v4")
		},
		"a buried board comes down when there is room": func(x *fixture) {
			x.bury()
			x.move(x.byClick(firstMessage))
			x.want("100ms post v2", "200ms click 100 moved")
		},
		"a buried board is updated in place when there is none": func(x *fixture) {
			x.bury()
			x.wait = time.Second
			x.move(x.byClick(firstMessage))
			x.want("100ms click 100 v2")
		},
		"a buried board stays if its move cannot be saved": func(x *fixture) {
			x.bury()
			x.move(func(*Frame) { _ = x.Store.Close() })
			time.Sleep(time.Second)
			x.restart(x.open())
			x.repaint()
			x.want("100ms edit 100 v2", "1.1s edit 100 v2")
		},
		"a click retires a stale copy": func(x *fixture) {
			x.move(x.byClick(firstMessage - 1))
			x.want("100ms click 99 moved", "200ms edit 100 v2")
		},
		"a former board is retired after a restart": func(x *fixture) {
			x.bury()
			x.move()
			time.Sleep(callTime / 2)
			x.set(func() { x.wait = time.Hour })
			x.Group.Stop(time.Second)
			if !x.rest() {
				x.t.Error("the cancelled call counts as painted")
			}
			x.wait, x.calls, x.start = 0, nil, time.Now()
			x.restart(x.Store)
			x.repaint()
			x.want(fmt.Sprint("100ms edit ", afterBurial, " v2"), "200ms edit 100 moved")
		},
	} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { story(started(t)) }) })
	}
}

func TestANewBoard(t *testing.T) {
	for name, test := range map[string]struct {
		wait time.Duration
		want []string
	}{
		"is posted below its receipt":                    {0, []string{"100ms receipt ", "200ms post v1"}},
		"is the answer until a slow post can replace it": {5 * time.Second, []string{"100ms answer v1", "5.2s post v1", "5.3s token moved"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				x := newFixture(t)
				x.wait = test.wait
				x.move(x.byCommand)
				x.want(test.want...)
			})
		})
	}
}
