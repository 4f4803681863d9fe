// Package console gives a terminal a channel in a local Discord. A player types
// what they would type in Discord, and reads the bot's messages as text.
//
// People reach it through [Console.Run] and transcript tests through
// [Console.Do], so both speak one language; ":help" describes it.
package console

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode"

	"parlor/cmd/internal/localdiscord"
)

// maxLine is far above anything that Discord takes, in bytes.
const maxLine = 64 << 10

// ErrQuit is what [Console.Do] returns for ":quit".
var ErrQuit = errors.New("quit")

// errBot marks a failure that is not the fault of the line.
var errBot = errors.New("the bot did not settle")

// Options tie a [Console] to the bot and to the clock. Each may be nil.
type Options struct {
	// Settle returns when the bot has nothing left to do. By the time it is
	// called, the bot's gateway has handled every event.
	Settle func(context.Context) error
	// Now is the clock that the bot and the local Discord share.
	Now func() time.Time
	// Skip moves that clock forward.
	Skip func(time.Duration)
}

// A Console is one screen, at which players take turns. It is safe for
// concurrent use.
type Console struct {
	discord *localdiscord.Server
	opts    Options

	mu     sync.Mutex
	guild  *localdiscord.Guild // in a DM, the one to go back to
	seat   localdiscord.Seat
	modals map[localdiscord.Seat]*localdiscord.Modal
	shown  map[*localdiscord.Channel]map[localdiscord.ID]*localdiscord.Message
	dir    string
}

// New creates the server "Parlor" with #general, and seats an admin named "player" there.
func New(discord *localdiscord.Server, opts Options) *Console {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	c := &Console{
		discord: discord,
		opts:    opts,
		seat:    localdiscord.Seat{User: discord.User(firstPlayer)},
		modals:  map[localdiscord.Seat]*localdiscord.Modal{},
		shown:   map[*localdiscord.Channel]map[localdiscord.ID]*localdiscord.Message{},
	}
	c.enter(discord.Guild(firstServer))
	return c
}

// Do performs one typed line and waits for the bot to finish. It returns, in
// plain text, what the current player can see in the channel and the screen has
// not shown yet. The error for a bad line is a sentence for the player.
func (c *Console) Do(ctx context.Context, line string) (string, error) {
	return c.do(ctx, line, false)
}

// An outcome is what a line leads to at once.
type outcome struct {
	note        string // from the console itself
	interaction *localdiscord.Interaction
	forForm     string // what to send in the form that the interaction opens
	redraw      bool
}

func (c *Console) do(ctx context.Context, line string, colour bool) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	out, err := c.perform(line)
	if err != nil {
		return "", err
	}
	r := c.renderer(colour)
	answer, err := c.awaitAnswer(ctx, out.interaction, r)
	if err == nil && out.forForm != "" && c.modals[c.seat] != nil {
		if out, err = c.fill(out.forForm); err != nil {
			delete(c.modals, c.seat) // the player never saw it
			return "", err
		}
		answer, err = c.awaitAnswer(ctx, out.interaction, r)
	}
	if err == nil {
		err = c.settle(ctx)
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", errBot, err)
	}
	if out.redraw {
		return c.redraw(r), nil
	}
	return paragraphs(printable(out.note), c.news(r), answer), nil
}

func (c *Console) perform(line string) (outcome, error) {
	if len(line) > maxLine {
		return outcome{}, errors.New("that line is too long: a message takes at most 2000 characters")
	}
	line = strings.TrimSpace(strings.ToValidUTF8(line, "\uFFFD"))
	switch {
	case line == "":
		return outcome{}, nil
	case line[0] == '/':
		return c.command(line)
	case len(line) > 1 && line[0] == ':' && unicode.IsLetter(rune(line[1])): // ":)" is chat
		return c.meta(line)
	case c.modals[c.seat] != nil:
		return c.fill(line)
	}
	return c.plain(line)
}

// awaitAnswer waits for the bot's callback, and renders it unless it is a message.
func (c *Console) awaitAnswer(ctx context.Context, in *localdiscord.Interaction, r renderer) (string, error) {
	if in == nil {
		return "", nil
	}
	delete(c.modals, c.seat) // it was sent, or left for something else
	answer, err := in.Wait(ctx)
	switch {
	case errors.Is(err, localdiscord.ErrUnanswered):
		return "The application did not respond.", nil
	case answer.Type == localdiscord.OpenModal:
		c.modals[c.seat] = answer.Modal
		return r.modal(answer.Modal), nil
	case answer.Type == localdiscord.Suggestions:
		return suggestions(answer.Choices), nil
	}
	return "", err
}

func (c *Console) settle(ctx context.Context) error {
	if err := c.discord.Sync(ctx); err != nil || c.opts.Settle == nil {
		return err
	}
	return c.opts.Settle(ctx)
}

// paragraphs joins the parts that are not empty, and ends them with a newline.
func paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimRight(part, "\n"); part != "" {
			kept = append(kept, part+"\n")
		}
	}
	return strings.Join(kept, "\n")
}
