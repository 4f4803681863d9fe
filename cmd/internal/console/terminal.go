package console

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// A terminal is a device with line editing, history and completion.
type terminal struct {
	*term.Terminal
	in, out int // file descriptors
	before  *term.State
	colour  bool
}

// openTerminal puts a terminal in raw mode. It returns nil if in or out is none.
func (c *Console) openTerminal(in io.Reader, out io.Writer) (*terminal, error) {
	inFile, outFile := asTerminal(in), asTerminal(out)
	if inFile == nil || outFile == nil || os.Getenv("TERM") == "dumb" {
		return nil, nil
	}
	t := &terminal{in: int(inFile.Fd()), out: int(outFile.Fd()), colour: os.Getenv("NO_COLOR") == ""}
	var err error
	if t.before, err = term.MakeRaw(t.in); err != nil {
		return nil, fmt.Errorf("set up the terminal: %w", err)
	}
	t.Terminal = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "")
	t.AutoCompleteCallback = func(line string, pos int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		head, candidates := c.complete(line[:pos])
		if head == line[:pos] && len(candidates) > 1 {
			fmt.Fprintln(t, printable(strings.Join(candidates, "  ")))
		}
		return head + line[pos:], len(head), true
	}
	return t, nil
}

func asTerminal(stream any) *os.File {
	if f, ok := stream.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return f
	}
	return nil
}

func (t *terminal) readLine(prompt string) (string, error) {
	if width, height, err := term.GetSize(t.out); err == nil && width > 0 {
		if err := t.SetSize(width, height); err != nil {
			return "", err
		}
	}
	t.SetPrompt(prompt)
	return t.ReadLine()
}

func (t *terminal) echo(_, _ string) {}

// restore leaves the terminal as it was, with the cursor on a line of its own.
func (t *terminal) restore() {
	t.SetPrompt("")
	fmt.Fprintln(t)
	_ = term.Restore(t.in, t.before) // fails only if the terminal has gone
}
