package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const (
	hangman     = "hangman"
	byFrequency = "EIARNTOSLCUPDMHGYBFVKWZXQJ"
	// gamesPerPlayer stays within the games a day that earn a player points.
	gamesPerPlayer = 5
)

// A player plays one channel, by the same rules against every bot: start a game
// with /hangman, and use the control of the commonest letter that the board
// offers until it offers none. A move is one letter, and is over when the board
// has changed. Starting a game is not a move, but its cost is spread over them.
//
// The peer shows A to L first, and the player never turns its page, which would
// cost it two calls that are no move. In the rare game that outlasts that page,
// the player just starts another.
type player struct {
	*arena
	game
	board *localdiscord.Message
	games int
}

func (a *arena) newPlayer() *player { return &player{arena: a, game: a.newGame(a.newServer())} }

// commonestLetter returns the commonest letter that a board offers.
func commonestLetter(board *localdiscord.Message) (best string) {
	for _, letter := range board.Letters() {
		if rank := strings.Index(byFrequency, letter); rank >= 0 && (best == "" || rank < strings.Index(byFrequency, best)) {
			best = letter
		}
	}
	return best
}

// ready begins a game unless one is on, and returns when its board can be played.
func (p *player) ready(ctx context.Context) error {
	if p.playing() {
		return nil
	}
	if p.games%gamesPerPlayer == 0 {
		p.User = p.discord.User(rand.Text()[:10])
	}
	p.games++
	in, err := p.Run(hangman)
	if err != nil {
		return err
	}
	if _, err := in.Wait(ctx); err != nil {
		return fmt.Errorf("start a game: %w", err)
	}
	p.board, err = p.await(ctx, func(m *localdiscord.Message) bool { return m.ID > in.ID && isLive(m) })
	if err != nil {
		return err
	}
	return p.awaitListening(ctx, p.Channel)
}

// move plays a letter, and returns the time from the event to the changed board.
func (p *player) move(ctx context.Context) (time.Duration, error) {
	letter := commonestLetter(p.board)
	in, err := p.Pick(p.board, letter)
	if err != nil {
		return 0, err
	}
	answer, err := in.Wait(ctx)
	if err != nil {
		return 0, err
	}
	if answer.Type == localdiscord.NewMessage {
		return 0, fmt.Errorf("a move was refused: %s", answer.Message.Text())
	}
	board, err := p.Channel.WaitMessage(ctx, p.board.ID, func(m *localdiscord.Message) bool { return m != p.board })
	if err != nil {
		return 0, err
	}
	switch {
	case board == nil:
		return 0, errors.New("the board is gone")
	case board.Offers(letter):
		return 0, errors.New("the board changed, but does not show the move")
	case isFinal(board) && isPastLimit(board):
		return 0, errors.New("a player reached the daily limit, so points are not being kept")
	}
	p.board = board
	return board.Edited.Sub(in.At), nil
}

func (p *player) playing() bool { return offersLetters(p.board) }
