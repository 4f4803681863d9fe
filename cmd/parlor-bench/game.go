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

// A game is a channel of hangman, as one of its players sees it.
type game struct{ localdiscord.Seat }

// newGames opens channels in new servers, which are given the pack.
func (s *stage) newGames(ctx context.Context, n int, pack string) ([]game, error) {
	games := make([]game, n)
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
	oneEach := slices.CompactFunc(slices.Clone(games), func(a, b game) bool { return a.Channel.Guild == b.Channel.Guild })
	return games, forEach(ctx, oneEach, func(ctx context.Context, g game) error {
		admin := game{g.Channel.Guild.Channel("admins").As(s.discord.User("admin"))}
		g.Channel.Guild.SetPermissions(admin.User, localdiscord.Administrator)
		in, err := admin.Run("parlor pack add", localdiscord.Arg{Name: "file", File: file}, localdiscord.Arg{Name: "name", Text: packName})
		if err != nil {
			return err
		}
		_, err = admin.await(ctx, func(m *localdiscord.Message) bool { return m.ID > in.ID && !m.Thinking })
		return err
	})
}

// startGames begins games in a scaled number of new channels, and returns when their
// boards can be played.
func (s *stage) startGames(ctx context.Context, n int, pack string) ([]game, error) {
	games, err := s.newGames(ctx, s.scaled(n), pack)
	if err != nil {
		return nil, err
	}
	var options []localdiscord.Arg
	if pack != dictionary {
		options = append(options, localdiscord.Arg{Name: "theme", Text: packName})
	}
	return games, forEach(ctx, games, func(ctx context.Context, g game) error {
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
func (g game) await(ctx context.Context, matches func(*localdiscord.Message) bool) (found *localdiscord.Message, err error) {
	err = g.Wait(ctx, func(seen []*localdiscord.Message) bool {
		if i := slices.IndexFunc(seen, matches); i >= 0 {
			found = seen[i]
		}
		return found != nil
	})
	return found, err
}

// boards returns the live boards, oldest first.
func (g game) boards() []*localdiscord.Message {
	return slices.DeleteFunc(g.Messages(), func(m *localdiscord.Message) bool { return !isLive(m) })
}

// play guesses a letter on the newest board, by its control or else by a reply.
func (g game) play(letter string, byReply bool) (err error) {
	switch boards := g.boards(); {
	case len(boards) == 0:
		err = errors.New("there is no board to play on")
	case byReply:
		_, err = g.Reply(boards[len(boards)-1], letter, true)
	default:
		_, err = g.Pick(boards[len(boards)-1], letter)
	}
	return err
}
