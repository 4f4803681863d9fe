package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"parlor/cmd/internal/localdiscord"
)

// gameMoves is the length of a typical game.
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

const (
	packName = "letters"
	// channelsEach is the number of playing channels in a server.
	channelsEach = 10
)

func spareLetter(letter string) string { return string(rune(letter[0] + gameMoves)) }

var errNoBoard = errors.New("there is no board to play on")

// A game is a channel of hangman, as one of its players sees it.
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
	return games, s.addPack(ctx, games, file)
}

// addPack has an admin upload a pack in each server of the games.
func (s *stage) addPack(ctx context.Context, games []*game, file *localdiscord.File) error {
	oneEach := slices.CompactFunc(slices.Clone(games), func(a, b *game) bool { return a.Channel.Guild == b.Channel.Guild })
	return forEach(ctx, oneEach, func(ctx context.Context, g *game) error {
		admin := g.Channel.Guild.Channel("admins").As(s.discord.User("admin"))
		g.Channel.Guild.SetPermissions(admin.User, localdiscord.Administrator)
		in, err := admin.Run("parlor pack add", localdiscord.Arg{Name: "file", File: file}, localdiscord.Arg{Name: "name", Text: packName})
		if err != nil {
			return err
		}
		return admin.Wait(ctx, func(seen []*localdiscord.Message) bool {
			return slices.ContainsFunc(seen, func(m *localdiscord.Message) bool { return m.ID > in.ID && !m.Thinking })
		})
	})
}

// startGames begins games in a scaled number of new channels, and returns when their
// boards can be played.
func (s *stage) startGames(ctx context.Context, n int, pack string) ([]*game, error) {
	games, err := s.newGames(ctx, s.scaled(n), pack)
	if err != nil {
		return nil, err
	}
	var options []localdiscord.Arg
	if pack != dictionary {
		options = append(options, localdiscord.Arg{Name: "theme", Text: packName})
	}
	return games, forEach(ctx, games, func(ctx context.Context, g *game) error {
		if _, err := g.Run(hangman, options...); err != nil {
			return err
		}
		if _, err := g.await(ctx, isLive); err != nil {
			return fmt.Errorf("start a game: %w", err)
		}
		return nil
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
	_, err = playLetter(g.Seat, board, letter)
	return err
}

func (g *game) reply(letter string) error {
	board, err := g.newestBoard()
	if err == nil {
		_, err = g.Reply(board, letter, true)
	}
	return err
}
