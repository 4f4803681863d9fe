package endurance

import (
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"parlor/cmd/internal/localdiscord"
)

// fillDisk makes the process's writes to files fail until makeRoom is called.
func (p *process) fillDisk() (makeRoom func()) {
	p.t.Helper()
	var was unix.Rlimit
	p.check(unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &was))
	p.check(unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: was.Max}, nil))
	return func() { p.check(unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &was, nil)) }
}

func TestAFullDiskRefusesMovesUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	c, p := w.crowd(w.guilds(2)...), w.serve()
	g := w.hosted("planet")
	halt := c.play()
	c.await(50)

	makeRoom := p.fillDisk()
	p.awaitOutput("a request failed")
	w.reply(g, "p")
	w.see(w.seat("hall", "host"), notSaved) // A reply is answered on the board.
	bob := w.seat("other", "bob")
	w.begin(bob, "bagels")
	w.see(bob, notSaved)
	halt()
	p.awaitIdle()

	makeRoom()
	w.reply(g, "p")
	w.see(g.seat, "found P")
	p.awaitIdle()
	p.stop(syscall.SIGTERM)
	c.closeBooks()
	p = w.serve()
	c.playEach(8)
	p.stop(syscall.SIGTERM)
	c.closeBooks()
	w.launch("check").wantExit(0, "sound")
}

func TestAnUnsavedReplyIsNotCountedOK(t *testing.T) {
	t.Parallel()
	const ok, all = `parlor_moves_total{outcome="ok"}`, "parlor_move_seconds_count"
	w := newWorld(t, localdiscord.Options{})
	p := w.serve()
	g := w.begin(w.seat("hall", "ada"), "hangman")
	w.see(g.seat, "lives left")
	p.awaitIdle()

	okBefore, allBefore := p.metric(ok), p.metric(all)
	p.fillDisk()
	w.reply(g, "q")
	p.await("the reply was counted", func() bool { return p.metric(all) > allBefore })
	if counted := p.metric(ok) - okBefore; counted != 0 {
		t.Errorf("%v requests were counted as ok", counted)
	}
}

func TestABoardPostedAsTheDiskFillsTakesReplies(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	p := w.serve()
	hold := w.discord.Inject(fault{Method: "POST", Path: "/channels/", Hold: true})
	g := w.beginWithWord(w.seat("hall", "host"), "planet")
	g.seat = w.seat("hall", "ada")
	w.until("the board is on its way", func() bool { return hold.Hits() > 0 })
	makeRoom := p.fillDisk()
	hold.Remove()
	p.awaitOutput("a board's place will be saved later")
	p.awaitIdle()

	makeRoom()
	w.reply(g, "p")
	w.see(g.seat, "found P")
	p.stop(syscall.SIGTERM)
	w.serve()
	w.reply(g, "l")
	w.see(g.seat, "found L")
	if boards := len(g.boards()); boards != 1 {
		t.Errorf("there are %d boards", boards)
	}
}
