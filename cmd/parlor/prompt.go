package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errInterrupted = errors.New("interrupted")

// terminal returns the descriptor of the keyboard, and whether somebody is at it.
func (p *process) terminal() (fd int, is bool) {
	in, isFile := p.stdin.(*os.File)
	if !isFile {
		return 0, false
	}
	return int(in.Fd()), term.IsTerminal(int(in.Fd()))
}

// confirm asks a question, if its answer can be both seen and typed. A bare Enter is no
// answer, because a paste may have left one behind.
func (p *process) confirm(question string) bool {
	out, isFile := p.stdout.(*os.File)
	if _, is := p.terminal(); !is || !isFile || !term.IsTerminal(int(out.Fd())) {
		return false
	}
	for {
		fmt.Fprint(p.stdout, question, " [y/n] ")
		answer, err := p.await(func() (string, error) { return bufio.NewReader(p.stdin).ReadString('\n') })
		switch answer = strings.ToLower(strings.TrimSpace(answer)); {
		case err != nil:
			fmt.Fprintln(p.stdout)
			return false
		case answer == "y", answer == "yes":
			return true
		case answer == "n", answer == "no":
			return false
		}
	}
}

// readSecret reads a line from the terminal without showing it, or else the first line
// of a pipe that is not blank.
func (p *process) readSecret(prompt string) (string, error) {
	fd, is := p.terminal()
	if !is {
		return p.await(func() (string, error) { return firstLine(p.stdin) })
	}
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, state) }() // Ctrl-C would leave the terminal without echo.
	fmt.Fprint(p.stderr, prompt)
	defer fmt.Fprintln(p.stderr)
	return p.await(func() (string, error) {
		secret, err := term.ReadPassword(fd)
		return string(secret), err
	})
}

func firstLine(in io.Reader) (string, error) {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	for lines.Scan() {
		if strings.TrimSpace(lines.Text()) != "" {
			return lines.Text(), nil
		}
	}
	return "", lines.Err()
}

// await gives up on a read at Ctrl-C, which does not end the read itself.
func (p *process) await(read func() (string, error)) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return text, err
	case <-p.ctx.Done():
		return "", errInterrupted
	}
}

// program is what this user types to run Parlor.
func program() string {
	if strings.Contains(os.Args[0], "go-build") {
		return "go run ./cmd/parlor"
	}
	return quoted(cmp.Or(os.Args[0], "parlor"))
}

// commandLine is what this user types to run Parlor with the same settings.
func (p *process) commandLine() string {
	if p.envFile != "" {
		return program() + " --env-file " + quoted(p.envFile)
	}
	return program()
}

func quoted(path string) string {
	if strings.ContainsAny(path, " '&()") {
		return `"` + path + `"`
	}
	return path
}
