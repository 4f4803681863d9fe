//go:build unix

package endurance

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/games/model"
	"parlor/storage"
	"parlor/storage/players"
	"parlor/storage/scores"
)

// A table plays one kind of game in one channel, over and over, and is the model
// of it. It makes one move at a time and counts the boards that it is shown, so
// it knows the session's version to within the move that is in flight.
type table struct {
	*world
	command string
	channel *localdiscord.Channel
	random  *rand.Rand

	// Each game has players of its own, so that every point can be accounted for.
	game     game
	opponent seat
	accounts []account

	// version counts the boards shown of this game, and text is the last of them.
	version  uint64
	text     string
	inFlight bool
	over     bool
	// moves counts the boards shown of all games.
	moves int
}

// An account is what a game's starter has been shown to have earned.
type account struct {
	player         *localdiscord.User
	played, points int
}

var (
	pointsShown = regexp.MustCompile(`(?:\*\*|!)\s\+(\d+)`)
	clueShown   = regexp.MustCompile(`(\d+)\W+too (low|high)`)
	noticeShown = regexp.MustCompile(`(?m)^.*` + notSaved + `.*$`)
	waysToGuess = regexp.MustCompile(`Tap or reply to guess\.|Use the buttons or \S+\.`)
)

// sameMove compares two boards. When posting is slow, a new board is shown first as an
// answer and then as a post, and the two differ only in the ways to guess that they name.
func sameMove(a, b string) bool {
	return waysToGuess.ReplaceAllString(a, "") == waysToGuess.ReplaceAllString(b, "")
}

// step makes a move and waits until it is shown.
func (t *table) step(ctx context.Context) error {
	if err := t.move(ctx); err != nil {
		return err
	}
	var board *message
	err := t.game.Wait(ctx, func([]*message) bool {
		board = t.board()
		return board != nil && !sameMove(board.Text(), t.text) && !strings.Contains(board.Text(), notSaved)
	})
	if err == nil {
		t.saw(board)
	}
	return err
}

// boards leaves out the ends of earlier games. One that was moving down at a kill
// is posted after the restart, and so may stand below this game's board.
func (t *table) boards() []*message {
	return slices.DeleteFunc(t.game.boards(), func(m *message) bool {
		named := func(earlier account) bool { return strings.Contains(m.Text(), "**"+earlier.player.Name+"**") }
		return isFinal(m) && slices.ContainsFunc(t.accounts[:len(t.accounts)-1], named)
	})
}

// board returns the newest of those, or nil.
func (t *table) board() *message { return newest(t.boards()) }

func isFinal(board *message) bool {
	_, again := board.Button("Play again")
	_, rematch := board.Button("Rematch")
	return again || rematch
}

// saw takes note of the board that shows the move in flight.
func (t *table) saw(board *message) {
	const throwsAGame = 6
	t.version, t.text, t.inFlight, t.moves = t.version+1, board.Text(), false, t.moves+1
	t.over = isFinal(board) || t.command == "rps" && t.version == throwsAGame
	account := &t.accounts[len(t.accounts)-1]
	if t.over || t.command == "rps" {
		account.played++
	}
	if found := pointsShown.FindStringSubmatch(board.Text()); found != nil {
		points, _ := strconv.Atoi(found[1])
		account.points += points
	}
}

func (t *table) move(ctx context.Context) (err error) {
	t.inFlight = true
	if t.over || t.version == 0 {
		return t.beginGame()
	}
	g, board := t.game, t.board()
	switch {
	case t.command == "rps", t.command == "duel" && t.version%2 == 1:
		_, err = g.Press(board, "Rock")
	case t.command == "duel":
		_, err = t.opponent.Press(board, "Scissors")
	default:
		err = t.guess(ctx, board)
	}
	return err
}

func (t *table) beginGame() error {
	name := fmt.Sprintf("%s-%d", t.channel.Name, len(t.accounts))
	starter := t.channel.As(t.discord.User(name))
	t.opponent = t.channel.As(t.discord.User(t.channel.Name + fmt.Sprint("-rival-", len(t.accounts))))
	t.accounts = append(t.accounts, account{player: starter.User})
	options := map[string][]localdiscord.Arg{
		"bagels": args("level:1"), "rps": args("choice:rock"), "duel": {{Name: "opponent", User: t.opponent.User}},
	}
	in, err := starter.Run(t.command, options[t.command]...)
	if err == nil {
		t.game, t.version, t.text, t.over = game{starter, in.ID}, 0, "", false
	}
	return err
}

// guess plays by reply, by command or by control, amid chat that buries the board.
func (t *table) guess(ctx context.Context, board *message) (err error) {
	g, text := t.game, nextGuess(board)
	for range t.random.IntN(4) {
		if _, err := g.Say(chatter); err != nil {
			return err
		}
	}
	switch way := t.random.IntN(3); {
	case way == 0:
		_, err = g.Reply(board, text, true)
	case way == 1:
		_, err = g.Run("guess", args("guess:"+text)...)
	case t.command == "hangman":
		_, err = g.Pick(board, text)
	default:
		err = guessByForm(ctx, g, board, text)
	}
	return err
}

func guessByForm(ctx context.Context, g game, board *message, text string) error {
	in, err := g.Press(board, "Guess")
	if err != nil {
		return err
	}
	answer, err := in.Wait(ctx)
	if err != nil {
		return err
	}
	if answer.Modal == nil { // The bot was too slow to open one.
		_, err = g.Reply(board, text, true)
		return err
	}
	_, err = g.Submit(answer.Modal, text)
	return err
}

// nextGuess returns the commonest letter on offer, or else halves the numbers left.
func nextGuess(board *message) string {
	for letter := range strings.SplitSeq("EIARNTOSLCUPMDHGBYFVWKZXQJ", "") {
		if board.Offers(letter) {
			return letter
		}
	}
	above, below := 0, 100
	for _, clue := range clueShown.FindAllStringSubmatch(board.Text(), -1) {
		if n, _ := strconv.Atoi(clue[1]); clue[2] == "low" {
			above = max(above, n)
		} else {
			below = min(below, n)
		}
	}
	return strconv.Itoa((above + below) / 2)
}

// audit checks the disk against the model. It returns a function that waits,
// making no move, until the screen has caught up with that disk.
func (t *table) audit(store *storage.Store) (catchUp func()) {
	t.t.Helper()
	session, err := store.Sessions.Get(t.t.Context(), t.game.key())
	if errors.Is(err, storage.ErrNotFound) {
		t.auditAbsence()
		return func() {}
	}
	t.check(err)

	want := t.draw(session, "")
	applied := t.inFlight && session.Version == t.version+1
	if !applied && (session.Version != t.version || !sameMove(want, t.text)) {
		t.t.Fatalf("%s was shown version %d:\n%s\nand the disk has version %d:\n%s", t.channel.Name, t.version, t.text, session.Version, want)
	}
	return func() {
		t.t.Helper()
		var board *message
		shows := func(m *message) bool { return m.Text() == t.draw(session, noticeShown.FindString(m.Text())) }
		err := t.game.Wait(t.ctx(), func([]*message) bool {
			boards := t.boards()
			if !session.Over() { // Players go on with the newest.
				boards = boards[max(0, len(boards)-1):]
			}
			i := slices.IndexFunc(boards, shows)
			if i >= 0 {
				board = boards[i]
			}
			return i >= 0
		})
		if err != nil {
			t.t.Fatalf("%s never caught up with:\n%s\nIt shows:\n%s", t.channel.Name, want, screen(t.game.seat))
		}
		if applied {
			t.saw(board)
		}
		t.text, t.inFlight = want, false
	}
}

// auditAbsence checks a game that is not on disk: it never began, or its end is showing.
func (t *table) auditAbsence() {
	t.t.Helper()
	switch board := t.board(); {
	case board == nil && t.version == 0:
		t.inFlight = false
	case board == nil || !isFinal(board):
		t.t.Fatalf("%s has lost its game:\n%s", t.channel.Name, screen(t.game.seat))
	case t.inFlight:
		t.saw(board)
	}
}

// auditPoints checks that each player has what their boards showed, no more and no less.
func (t *table) auditPoints(store *storage.Store) (total int) {
	t.t.Helper()
	guild := uint64(t.channel.Guild.ID)
	for _, want := range t.accounts {
		got := account{player: want.player}
		profile, err := store.Players.Profile(t.t.Context(), guild, uint64(want.player.ID))
		t.check(err)
		for _, record := range profile.Records {
			got.played += record.Played
		}
		standing, err := store.Scores.Standing(t.t.Context(), scores.Leaderboard{Guild: guild, Period: scores.AllTime}, uint64(want.player.ID))
		t.check(err)
		if got.points = standing.Points; got != want {
			t.t.Errorf("%s has %d points from %d games, and was shown %d from %d", want.player.Name, got.points, got.played, want.points, want.played)
		}
		t.auditCareer(store, want, profile)
		total += got.points
	}
	return total
}

// auditCareer checks that a player's history has each game that they were shown once,
// and that their record and their level come to the same.
func (t *table) auditCareer(store *storage.Store, shown account, profile players.Profile) {
	t.t.Helper()
	guild, player := uint64(t.channel.Guild.ID), uint64(shown.player.ID)
	history, err := store.Scores.History(t.t.Context(), guild, player)
	t.check(err)
	memo, err := store.Memos.Get(t.t.Context(), guild, model.CareerOf(player), time.Now())
	t.check(err)
	var career model.Career
	if memo.Value != nil {
		t.check(json.Unmarshal(memo.Value, &career))
	}

	listed, wins := account{player: shown.player, played: len(history)}, 0
	for _, entry := range history {
		if listed.points += entry.Points(); entry.Won {
			wins++
		}
	}
	if listed != shown {
		t.t.Errorf("%s has a history of %d points from %d games, and was shown %d from %d", shown.player.Name, listed.points, listed.played, shown.points, shown.played)
	}
	if recorded := profile.Records[t.command].Won; recorded != wins {
		t.t.Errorf("%s has %d wins on record, and %d in their history", shown.player.Name, recorded, wins)
	}
	// The manual gives a game 10 XP and a throw 2, and a win as much again.
	each := 10
	if t.command == "rps" {
		each = 2
	}
	if want := each * (shown.played + wins); career.Experience != want {
		t.t.Errorf("%s has %d XP, want %d for %d games and %d wins", shown.player.Name, career.Experience, want, shown.played, wins)
	}
}
