package paint

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/storage/sessions"
)

func TestTheBoardsOfAnEndedMatchMakeRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		x, audience := newFixture(t), engine.Audience{Group: engine.Everybody}
		live, sawEnd := NewLiveBoards(x.Painter), false
		board := &LiveBoard{Channel: channel, Player: 1, Audience: audience, Redraw: func(_ context.Context, ended *sessions.Session) (screen.Screen, bool) {
			sawEnd = ended != nil
			return screen.Screen{}, false
		}}
		live.keep(board)

		live.Notify(channel, audience, x.latest.Session)
		if time.Sleep(time.Minute); !live.isKept(board) {
			t.Fatal("the board of a running match was dropped")
		}
		live.Notify(channel, audience, &sessions.Session{})
		if time.Sleep(time.Minute); live.isKept(board) || !sawEnd {
			t.Errorf("after the end, the board is kept: %t; it was redrawn for the end: %t", live.isKept(board), sawEnd)
		}
	})
}
