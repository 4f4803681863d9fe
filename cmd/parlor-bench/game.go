package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// gameMoves is the length of a typical game, and of the peer's first page of letters.
const gameMoves = 12

// A pack is given by its letters. Each of its words holds them all, so no guess of
// one costs a life, and a game lasts until the last is found.
const (
	// dictionary stands for the bot's own words.
	dictionary = ""
	// latinPack has a letter for each move, a spare one for each, and one more.
	latinPack = "ABCDEFGHIJKLMNOPQRSTUVWXY"
	// kanaPack has a letter for each of a crowd, and one more.
	kanaPack = "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりる"
)

const packName = "letters"

func spareLetter(letter string) string { return string(rune(letter[0] + gameMoves)) }

var errNoBoard = errors.New("there is no board to play on")

// A game is a channel of hangman, as one of its players sees it. It reads nothing
// of a board but the letters on offer, so that wording can change.
type game struct{ localdiscord.Seat }

// newGame opens a channel, with a player of its own.
func (s *stage) newGame(server *localdiscord.Guild) *game {
	channel := s.newChannel(server)
	return &game{channel.As(s.discord.User("player " + channel.Name))}
}

// newGames opens channels in new servers, which are given the pack.
func (s *stage) newGames(ctx context.Context, n int, pack string) ([]*game, error) {
	games := make([]*game, n)
	var server *localdiscord.Guild
	for i := range games {
		if i%channelsEach == 0 {
			server = s.newServer()
		}
		games[i] = s.newGame(server)
	}
	if pack == dictionary {
		return games, nil
	}
	// Menus offer letters of an unknown alphabet only for a pack of two words or more.
	letters := []rune(pack)
	file := &localdiscord.File{Name: "pack.txt", Data: fmt.Appendf(nil, "%s\n%s%c\n", pack, string(letters[1:]), letters[0])}
	return games, s.administer(ctx, games, "parlor pack add", localdiscord.Arg{Name: "file", File: file}, localdiscord.Arg{Name: "name", Text: packName})
}

// administer runs an admin's command in each server of the games. The peer has none.
func (s *stage) administer(ctx context.Context, games []*game, command string, options ...localdiscord.Arg) error {
	if s.name == peerName {
		return nil
	}
	oneEach := slices.CompactFunc(slices.Clone(games), func(a, b *game) bool { return a.Channel.Guild == b.Channel.Guild })
	return forEach(ctx, oneEach, func(ctx context.Context, g *game) error {
		admin := g.Channel.Guild.Channel("admins").As(s.discord.User("admin"))
		g.Channel.Guild.SetPermissions(admin.User, localdiscord.Administrator)
		in, err := admin.Run(command, options...)
		if err != nil {
			return err
		}
		return admin.Wait(ctx, func(seen []*localdiscord.Message) bool {
			return slices.ContainsFunc(seen, func(m *localdiscord.Message) bool { return m.ID > in.ID && !m.Thinking })
		})
	})
}

// shortenIdleTime applies from each game's next move.
func (s *stage) shortenIdleTime(ctx context.Context, games []*game) error {
	return s.administer(ctx, games, "parlor settings", localdiscord.Arg{Name: "idle_minutes", Text: fmt.Sprint(shortestIdle.Minutes())})
}

// startGames is newGames and then start, for a scaled number of channels.
func (s *stage) startGames(ctx context.Context, n int, pack string) ([]*game, error) {
	games, err := s.newGames(ctx, s.scaled(n), pack)
	if err != nil {
		return nil, err
	}
	return games, s.start(ctx, games, pack)
}

// start begins games, and returns when their boards can be played.
func (s *stage) start(ctx context.Context, games []*game, pack string) error {
	var options []localdiscord.Arg
	if pack != dictionary {
		options = append(options, localdiscord.Arg{Name: "theme", Text: packName})
	}
	return forEach(ctx, games, func(ctx context.Context, g *game) error {
		if _, err := g.Run(hangman, options...); err != nil {
			return err
		}
		if _, err := g.await(ctx, isLive); err != nil {
			return fmt.Errorf("start a game: %w", err)
		}
		return s.awaitListening(ctx, g.Channel)
	})
}

// await returns the first message that is seen to match.
func (g *game) await(ctx context.Context, matches func(*localdiscord.Message) bool) (found *localdiscord.Message, err error) {
	err = g.Wait(ctx, func(seen []*localdiscord.Message) bool {
		if i := slices.IndexFunc(seen, matches); i >= 0 {
			found = seen[i]
		}
		return found != nil
	})
	return found, err
}

// boards returns the live boards, oldest first.
func (g *game) boards() []*localdiscord.Message {
	return slices.DeleteFunc(g.Messages(), func(m *localdiscord.Message) bool { return !isLive(m) })
}

func (g *game) newestBoard() (*localdiscord.Message, error) {
	boards := g.boards()
	if len(boards) == 0 {
		return nil, errNoBoard
	}
	return boards[len(boards)-1], nil
}

func (g *game) click(letter string) error {
	board, err := g.newestBoard()
	if err != nil {
		return err
	}
	if _, isButton := board.Button(letter); isButton {
		_, err = g.Press(board, letter)
	} else {
		_, err = g.Pick(board, letter)
	}
	return err
}

func (g *game) reply(letter string) error {
	board, err := g.newestBoard()
	if err == nil {
		_, err = g.Reply(board, letter, true)
	}
	return err
}

// showing matches a board on which a letter has been played.
func showing(letter string) func(*localdiscord.Message) bool {
	return func(m *localdiscord.Message) bool {
		button, isButton := m.Button(letter)
		_, _, inMenu := m.Menu(letter)
		return isLive(m) && !inMenu && (!isButton || button.Disabled) || isFinal(m)
	}
}

func isFinal(m *localdiscord.Message) bool { return strings.Contains(m.Content, "The word was") }
