package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const banner = `
 .---.  .--.  .---.  .     .--.  .---.
 |   | |    | |   |  |    |    | |   |
 |---' |----| |---'  |    |    | |---'
 |     |    | |  \   |    |    | |  \
 '     '    ' '   '  '---  '--'  '   '
`

const welcome = `This is the real bot, in a Discord of your own. Nothing leaves this machine.

  /hangman, /bagels, /rps rock   start a game
  e, planet, 123                 plain text is a guess
  :press Hint, :pick E           use a button or a menu
  :as bob                        become another player
  :help, :quit                   see the rest, or leave
`

// A device is where lines come from and screens go.
type device interface {
	io.Writer
	// readLine shows a prompt and returns the next line, or io.EOF.
	readLine(prompt string) (string, error)
	// echo shows a line that the device has not shown by itself.
	echo(prompt, line string)
}

// Run shows a banner, then performs lines until the input ends, the player
// quits, or ctx is done; each of those returns nil.
//
// If in and out are both a terminal, it offers line editing and colour, and
// shows changes as they happen. Otherwise it echoes each line and writes plain text.
func (c *Console) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	tty, err := c.openTerminal(in, out)
	if err != nil {
		return err
	}
	if tty == nil {
		text := transform.NewReader(in, unicode.BOMOverride(transform.Nop))
		return (&session{Console: c, device: pipe{out, bufio.NewReader(text)}}).run(ctx)
	}
	defer tty.restore()
	return (&session{Console: c, device: tty, colour: tty.colour, live: true}).run(ctx)
}

// A session is one run of a console on a device.
type session struct {
	*Console
	device device
	colour bool
	live   bool // show changes without waiting for a line
}

func (s *session) run(ctx context.Context) error {
	r := s.renderer(s.colour)
	err := s.show(paragraphs(r.paint(magenta, strings.Trim(banner, "\n")), welcome))
	for err == nil {
		err = s.step(ctx)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, ErrQuit) || ctx.Err() != nil {
		return nil
	}
	return err
}

// step reads and performs one line.
func (s *session) step(ctx context.Context) error {
	prompt := s.prompt()
	line, err := s.nextLine(ctx, prompt)
	if err != nil {
		return err
	}
	s.device.echo(prompt, line)
	screen, err := s.do(ctx, line, s.colour)
	if errors.Is(err, ErrQuit) || errors.Is(err, errBot) {
		return err
	}
	if err != nil {
		screen = s.renderer(s.colour).paint(red, "! "+truncate(printable(err.Error()), 400)) + "\n"
	}
	return s.show(screen)
}

// nextLine reads in the background, since a read cannot be interrupted.
func (s *session) nextLine(ctx context.Context, prompt string) (string, error) {
	var (
		line string
		read = make(chan error, 1)
	)
	go func() {
		var err error
		line, err = s.device.readLine(prompt)
		read <- err
	}()
	for {
		var changed <-chan struct{}
		if s.live {
			changed = s.discord.Changed()
			if err := s.showNews(); err != nil {
				return "", err
			}
		}
		select {
		case err := <-read:
			return line, err
		case <-ctx.Done():
			return "", ctx.Err()
		case <-changed:
		}
	}
}

func (s *session) showNews() error {
	s.mu.Lock()
	news := s.news(s.renderer(s.colour))
	s.mu.Unlock()
	return s.show(news)
}

func (s *session) show(screen string) error {
	if screen == "" {
		return nil
	}
	_, err := io.WriteString(s.device, screen+"\n")
	return err
}

func (s *session) prompt() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	prompt := s.seat.User.Name + " in " + s.place()
	if s.modals[s.seat] != nil {
		prompt += " (form)"
	}
	return s.renderer(s.colour).paint(bold, printable(prompt)+">") + " "
}

// A pipe is any input and output that are not a terminal.
type pipe struct {
	io.Writer
	lines *bufio.Reader
}

// readLine keeps just enough of an overlong line for it to be refused.
func (p pipe) readLine(string) (string, error) {
	var line []byte
	for {
		part, more, err := p.lines.ReadLine()
		if len(line) <= maxLine {
			line = append(line, part...)
		}
		if err != nil && len(line) == 0 {
			return "", err
		}
		if !more {
			return string(line), nil
		}
	}
}

func (p pipe) echo(prompt, line string) {
	fmt.Fprintln(p, strings.TrimSpace(prompt+truncate(printable(line), 200)))
}
