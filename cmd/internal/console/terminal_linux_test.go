package console

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// openPTY returns the two ends of a pseudo-terminal.
func openPTY(t *testing.T) (keyboard, tty *os.File) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	if err != nil {
		t.Skipf("no pseudo-terminals: %v", err)
	}
	check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	name := fmt.Sprint("/dev/pts/", must(unix.IoctlGetUint32(fd, unix.TIOCGPTN)))
	keyboard, tty = os.NewFile(uintptr(fd), "ptmx"), must(os.OpenFile(name, os.O_RDWR|unix.O_NOCTTY, 0))
	t.Cleanup(func() {
		check(keyboard.Close())
		check(tty.Close())
	})
	check(keyboard.SetReadDeadline(time.Now().Add(time.Minute)))
	return keyboard, tty
}

func TestRunOnATerminal(t *testing.T) {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	f := setUp(t)
	keyboard, tty := openPTY(t)
	mode := func() unix.Termios { return *must(unix.IoctlGetTermios(int(tty.Fd()), unix.TCGETS)) }
	before, done := mode(), make(chan error)
	go func() { done <- f.Run(f.ctx, tty, tty) }()

	screen := bufio.NewReader(keyboard)
	expect := func(want string) {
		t.Helper()
		var seen []byte
		for !strings.HasSuffix(string(seen), want) {
			b, err := screen.ReadByte()
			if err != nil {
				t.Fatalf("waiting for %q after %q: %v", want, seen, err)
			}
			seen = append(seen, b)
		}
	}
	expect("player in #general>")
	must(keyboard.WriteString("/\t"))
	expect("/admin  /board  /echo")
	must(keyboard.WriteString("b\td\t\r"))
	expect("\x1b[34m[Guess]")
	must(keyboard.WriteString("\x1b[A\r")) // the line before
	expect("#4 Parlor")

	must(f.bot.ChannelMessageSend(f.Channel().ID.String(), "Time is up."))
	expect("Time is up.")
	must(keyboard.WriteString("\x03"))
	check(<-done)
	if mode() != before {
		t.Error("the terminal was left in raw mode")
	}
}
