package endurance

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/games"
	"parlor/games/engine"
	"parlor/storage/sessions"
)

type (
	seat    = localdiscord.Seat
	message = localdiscord.Message
	fault   = localdiscord.Fault
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 3 * time.Minute

// notSaved is what players are told while the database cannot be written.
const notSaved = "that was not saved. Please try again"

// A world is a Discord and a database, for one bot after another.
type world struct {
	t        *testing.T
	discord  *localdiscord.Server
	database string
	// folder is where processes run. If it is empty, each gets a new one.
	folder string
	// input is what processes read.
	input string
}

func newWorld(t *testing.T, options localdiscord.Options) *world {
	t.Helper()
	// The three seconds are tested on a fake clock, where load cannot use them up.
	options.CallbackDeadline = patience
	options.History = cmp.Or(options.History, 64)
	discord, err := localdiscord.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, violation := range discord.Violations() {
			t.Errorf("the bot broke a rule of Discord's: %v", violation)
		}
		discord.Close()
	})
	return &world{t: t, discord: discord, database: testdb.File(t)}
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) ctx() context.Context {
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	w.t.Cleanup(cancel)
	return ctx
}

// until polls for a condition that nothing announces.
func (w *world) until(what string, done func() bool) {
	w.t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			w.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (w *world) seat(channel, player string) seat {
	return w.discord.Guild("home").Channel(channel).As(w.discord.User(player))
}

// args turns "name:value" into a command's options.
func args(options ...string) (parsed []localdiscord.Arg) {
	for _, option := range options {
		name, text, _ := strings.Cut(option, ":")
		parsed = append(parsed, localdiscord.Arg{Name: name, Text: text})
	}
	return parsed
}

// sent takes the result of an action that the client must let through.
func (w *world) sent(in *localdiscord.Interaction, err error) *localdiscord.Interaction {
	w.t.Helper()
	w.check(err)
	return in
}

func (w *world) answer(in *localdiscord.Interaction) localdiscord.Answer {
	w.t.Helper()
	answer, err := in.Wait(w.ctx())
	w.check(err)
	return answer
}

// form asks until the bot opens one, which it cannot do once it has had to defer.
func (w *world) form(ask func() (*localdiscord.Interaction, error)) (form *localdiscord.Modal) {
	w.t.Helper()
	w.until("a form opens", func() bool { form = w.answer(w.sent(ask())).Modal; return form != nil })
	return form
}

// A game is a session, as a player finds it.
type game struct {
	seat
	// id is that of the interaction that began it.
	id localdiscord.ID
}

func (w *world) begin(s seat, command string, options ...string) game {
	w.t.Helper()
	return game{s, w.sent(s.Run(command, args(options...)...)).ID}
}

// beginWithWord begins a hangman that all but the player in s may guess at.
func (w *world) beginWithWord(s seat, word string) game {
	w.t.Helper()
	form := w.form(func() (*localdiscord.Interaction, error) { return s.Run("hangman", args("mode:myword")...) })
	return game{s, w.sent(s.Submit(form, word)).ID}
}

// hosted returns a hangman in #hall, as ada finds it once its board is up.
func (w *world) hosted(word string) game {
	w.t.Helper()
	g := game{w.seat("hall", "ada"), w.beginWithWord(w.seat("hall", "host"), word).id}
	w.see(g.seat, "lives left")
	return g
}

func (g game) key() sessions.Address {
	return sessions.Address{Guild: uint64(g.Channel.Guild.ID), Session: uint64(g.id)}
}

// boards returns the public messages with controls since the game began.
func (g game) boards() []*message {
	return slices.DeleteFunc(g.Messages(), func(m *message) bool { return m.ID < g.id || m.PrivateTo != nil || !m.HasControls() })
}

// board returns the newest of those, or nil.
func (g game) board() *message { return newest(g.boards()) }

func newest(boards []*message) *message {
	if len(boards) > 0 {
		return boards[len(boards)-1]
	}
	return nil
}

// showsOnce reports whether a hangman has one live board, with a letter played on it.
func (g game) showsOnce(letter string) bool {
	boards := g.boards()
	return len(boards) == 1 && !boards[0].Offers(letter)
}

// admin seats somebody who may manage the server.
func (w *world) admin(channel string) seat {
	s := w.seat(channel, "admin")
	s.Channel.Guild.SetPermissions(s.User, localdiscord.DefaultPermissions|localdiscord.ManageGuild)
	return s
}

func (w *world) reply(g game, text string) {
	w.t.Helper()
	_, err := g.Reply(g.board(), text, true)
	w.check(err)
}

// chatter is talk that is none of the bot's business.
const chatter = "quokkas gossip privately"

func (w *world) bury(g game) {
	w.t.Helper()
	for range 10 {
		_, err := g.Say(chatter)
		w.check(err)
	}
}

// told counts the messages in the player's sight that hold a text.
func told(s seat, text string) (n int) {
	for _, m := range s.Messages() {
		if strings.Contains(m.Text(), text) {
			n++
		}
	}
	return n
}

func (w *world) see(s seat, text string) {
	w.t.Helper()
	if s.Wait(w.ctx(), func([]*message) bool { return told(s, text) > 0 }) != nil {
		w.t.Fatalf("%s never saw %q, only:\n%s", s.User.Name, text, screen(s))
	}
}

func screen(s seat) string {
	var text strings.Builder
	for _, m := range s.Messages() {
		text.WriteString("--- " + m.ID.String() + " " + m.Author.Name + "\n" + m.Text() + "\n")
	}
	return text.String()
}

// draw returns the board that a saved session should have.
func (w *world) draw(session *sessions.Session, notice string) string {
	w.t.Helper()
	match, err := games.All.Load(session.State, session.Players)
	w.check(err)
	return match.Board(engine.Scene{Colour: true, NoReplies: session.Screen.IsAnswer, Notice: notice}).Text()
}

// A journal is a log that can be read while it is written.
type journal struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// showOnFailure prints the end of the log if the test fails.
func (j *journal) showOnFailure(t *testing.T) {
	t.Cleanup(func() {
		if text := j.String(); t.Failed() {
			t.Logf("the bot's log ends:\n%s", text[max(0, len(text)-3000):])
		}
	})
}

var commandMention = regexp.MustCompile(`<(/[^:]+):\d+>`)

// withoutMentions spells commands as the games do, before the bot makes them clickable.
func withoutMentions(content string) string { return commandMention.ReplaceAllString(content, "`$1`") }
