package paint

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/bot/internal/discord"
)

func TestABurstCollapsesIntoTheNewestFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x := started(t)
		x.move()
		time.Sleep(callTime / 2)
		for range 38 {
			x.move()
		}
		if x.want("100ms edit 100 v2", "200ms edit 100 v40"); x.remembers() {
			t.Error("an idle board is still remembered")
		}
	})
}

func TestTheScreenNeverGoesBackwards(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const moves = 100
		x, dice, outages := started(t), rand.New(rand.NewPCG(1, 1)), rand.New(rand.NewPCG(2, 2))
		x.fail = func() error { return []error{nil, nil, discord.ErrUnavailable}[outages.IntN(3)] }
		for range moves {
			x.set(func() { x.wait = time.Duration(dice.Int64N(int64(3 * callTime))) })
			if dice.IntN(3) == 0 {
				x.move(x.byClick(firstMessage))
			} else {
				x.move()
			}
			time.Sleep(time.Duration(dice.Int64N(int64(2 * callTime))))
		}
		for x.rest() {
			if !x.Behind.Swap(false) {
				t.Fatal("the board is behind, and nothing will repaint it")
			}
			x.repaint()
		}
		shown := 0
		for _, call := range x.calls {
			if _, digits, isBoard := strings.Cut(call, " v"); isBoard {
				before := shown
				if _, err := fmt.Sscan(digits, &shown); err != nil || shown < before {
					t.Fatalf("version %d follows %d: %v", shown, before, x.calls)
				}
			}
		}
		if shown != moves+1 {
			t.Errorf("the screen ends at version %d", shown)
		}
	})
}

func TestAFailedPaintIsRetriedAndThenForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x := started(t)
		x.fail = func() error { return discord.ErrUnavailable }
		x.move()
		if x.Behind.Load() || !x.Painting(x.latest.Session) {
			t.Error("a retry was asked for while the board was busy")
		}
		if !x.rest() || !x.Behind.Load() || x.Painting(x.latest.Session) {
			t.Error("no retry was asked for")
		}
		if !x.remembers() {
			t.Error("the board was forgotten before its retry")
		}
		time.Sleep(tokenLife + time.Second)
		if x.remembers() {
			t.Error("the board is remembered for ever")
		}
	})
}

func TestABoardOutlivesAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x := started(t)
		x.fail = func() error { panic("a bad paint") }
		x.move()
		x.want()
		x.fail = func() error { return nil }
		x.move()
		x.want("100ms edit 100 v3")
	})
}

func TestATurnStillFindsABoardThatMovedAfterItsRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x := newFixture(t)
		x.move()
		defer x.takeTurn()()
		if x.rest(); x.latest.Session.Screen.Board != 0 || x.Screen(x.latest.Session).Board != firstMessage {
			t.Errorf("the screen is %+v", x.Screen(x.latest.Session))
		}
	})
}

func TestABoardInAFullChannelIsForgottenLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x := started(t)
		x.move()
		release := x.takeTurn()
		for x.Turns.Add(channel, func(context.Context) {}) {
		}
		x.rest()
		release()
		if time.Sleep(tokenLife + time.Second); x.remembers() {
			t.Error("the board is remembered for ever")
		}
	})
}

func TestABoardIsBuriedByLaterMessages(t *testing.T) {
	const board = 100
	p := New(Config{})
	p.NoteMessage(channel, board)
	for message := discord.ID(board + 1); message <= board+buriedBy; message++ {
		if p.buried(channel, board) {
			t.Fatalf("buried before message %d", message)
		}
		p.NoteMessage(channel, message)
		p.NoteMessage(channel, message) // A replay counts once.
	}
	if !p.buried(channel, board) || p.buried(channel+1, board) {
		t.Error("want it buried, in its own channel only")
	}
}
