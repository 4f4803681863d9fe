package bot

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
)

func quietWork() *work { return newWork(slog.New(slog.DiscardHandler)) }

// blockRoom starts a turn that lasts until release is called.
func blockRoom(rs *rooms, channel id) (release func()) {
	released := make(chan struct{})
	rs.enter(channel, func(context.Context, *room) { <-released })
	synctest.Wait()
	return func() { close(released); synctest.Wait() }
}

func TestARoomTakesItsTurnsInOrderAndUpToABound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rs := newRooms(quietWork())
		release := blockRoom(rs, 1)
		var taken, played []int
		for i := range roomQueue + 10 {
			if rs.enter(1, func(context.Context, *room) { played = append(played, i) }) {
				taken = append(taken, i)
			}
		}
		if synctest.Wait(); len(played) > 0 || len(taken) != roomQueue || rs.queued() != roomQueue {
			t.Errorf("behind a long turn: %d played, %d taken, %d queued", len(played), len(taken), rs.queued())
		}
		if release(); !slices.Equal(played, taken) {
			t.Errorf("played %v", played)
		}
	})
}

func TestABlockedRoomDelaysNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rs, played := newRooms(quietWork()), false
		defer blockRoom(rs, 1)()
		rs.enter(2, func(context.Context, *room) { played = true })
		if synctest.Wait(); !played {
			t.Error("the other room waits")
		}
	})
}

func TestARoomOutlivesAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rs, played := newRooms(quietWork()), false
		rs.enter(1, func(context.Context, *room) { panic("a bad turn") })
		rs.enter(1, func(context.Context, *room) { played = true })
		if synctest.Wait(); !played || len(rs.open) > 0 {
			t.Errorf("the next turn was played: %t; rooms open: %d", played, len(rs.open))
		}
	})
}

func TestARoomRetiresWithItsLastPainter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rs, p := newRooms(quietWork()), &painter{busy: true}
		var first, second *room
		rs.enter(1, func(_ context.Context, r *room) { first, r.painters[p.key] = r, p })
		synctest.Wait()
		rs.enter(1, func(_ context.Context, r *room) { second = r })
		if synctest.Wait(); first != second {
			t.Error("the room retired while its painter was busy")
		}
		p.take(false)
		if rs.rest(first); len(rs.open) > 0 || rs.queued() > 0 || rs.work.count() > 0 {
			t.Errorf("at rest: %d rooms, %d queued, %d jobs", len(rs.open), rs.queued(), rs.work.count())
		}

		// A late word from the old room's painter leaves its successor alone.
		defer blockRoom(rs, 1)()
		if rs.rest(first); len(rs.open) != 1 {
			t.Error("the new room was closed")
		}
	})
}
