package bot

import "testing"

func TestRecentKeepsWhatIsUsedAndStaysBounded(t *testing.T) {
	r := newRecent[int, int]()
	const used, unused = -1, -2
	r.change(used, func(int) int { return 7 })
	r.change(unused, func(int) int { return 8 })
	for key := range 5 * generation {
		r.change(key, func(int) int { return 1 })
		if key%(generation/2) == 0 && r.get(used) != 7 {
			t.Fatalf("a key in use was forgotten after %d others", key)
		}
	}
	if size := len(r.newer) + len(r.older); size > 2*generation || r.get(unused) != 0 {
		t.Errorf("%d keys are kept, and the unused one is %d", size, r.get(unused))
	}
}

func TestABoardIsBuriedByEightLaterMessages(t *testing.T) {
	const channel, board = 1, 100
	c := newChatter()
	c.note(channel, board)
	for message := id(board + 1); message <= board+burial; message++ {
		if c.buried(channel, board) {
			t.Fatalf("buried before message %d", message)
		}
		c.note(channel, message)
		c.note(channel, message) // A replay counts once.
	}
	if !c.buried(channel, board) || c.buried(channel+1, board) {
		t.Error("want it buried, in its own channel only")
	}
}
