package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/games"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// A rehearsal runs every command on a bot of its own, with a local Discord and a
// database that is thrown away, and keeps what that bot draws.
type rehearsal struct {
	discord *localdiscord.Server
	bot     *localBot
	samples []bot.Sample

	mu    sync.Mutex
	drawn []screen.Screen
}

// rehearse returns a sample of each command that can be run without options, and
// answers with more than text.
func rehearse(ctx context.Context) (_ []bot.Sample, err error) {
	dir, err := os.MkdirTemp("", "parlor-rehearsal-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	r := &rehearsal{}
	if r.discord, err = localdiscord.Start(localdiscord.Options{CallbackDeadline: time.Minute}); err != nil {
		return nil, err
	}
	defer r.discord.Close()
	if r.bot, err = startLocalBot(ctx, r.discord, filepath.Join(dir, "parlor.db"), bot.Config{OnScreen: r.keep}); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.bot.stop()) }()
	for _, language := range text.Languages() {
		if err := r.playIn(ctx, language); err != nil {
			return nil, err
		}
	}
	return r.samples, nil
}

func (r *rehearsal) keep(s screen.Screen) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(s.AllRows())+len(s.Files()) > 0 {
		r.drawn = append(r.drawn, s)
	}
}

// take returns what has been drawn since the last call.
func (r *rehearsal) take() (drawn []screen.Screen) {
	r.mu.Lock()
	defer r.mu.Unlock()
	drawn, r.drawn = r.drawn, nil
	return drawn
}

func (r *rehearsal) playIn(ctx context.Context, language text.Language) error {
	guild, admin := r.discord.Guild(string(language)), r.discord.User("Ada")
	guild.SetPermissions(admin, localdiscord.Administrator)
	lobby, tag := guild.Channel("lobby").As(admin), localdiscord.Arg{Name: "language", Text: string(language)}
	words := []model.Word{{Text: "planet", Hint: "It circles a star"}, {Text: "comet", Hint: "It has a tail"}}
	points := []localdiscord.Arg{{Name: "player", User: admin}, {Name: "action", Text: "adjust"}, {Name: "points", Text: "10"}, {Name: "reason", Text: "A test"}}
	// A pack and some points give every command something to show, however the games end.
	if err := errors.Join(r.run(ctx, lobby, "parlor settings", tag), r.run(ctx, lobby, "preferences", tag), r.run(ctx, lobby, "parlor player", points...),
		r.bot.store.Packs.Put(ctx, uint64(guild.ID), "space", "", words)); err != nil {
		return err
	}
	for _, command := range lobby.Commands() {
		for _, name := range withoutOptions(command.Name, command.Options) {
			r.take()
			if err := r.play(ctx, guild.Channel(name).As(admin), name); err != nil {
				return fmt.Errorf("/%s: %w", name, err)
			}
			if drawn := r.take(); len(drawn) > 0 {
				r.sample("/" + name).Drawn[language] = bot.Change{Before: drawn[0], After: drawn[len(drawn)-1]}
			}
		}
	}
	return nil
}

// withoutOptions lists a command or its subcommands, less those that require an option.
func withoutOptions(name string, options []localdiscord.Option) (names []string) {
	for _, option := range options {
		if option.Required {
			return nil
		} else if option.IsBranch() {
			names = append(names, withoutOptions(name+" "+option.Name, option.Options)...)
		}
	}
	if slices.ContainsFunc(options, localdiscord.Option.IsBranch) {
		return names
	}
	return []string{name}
}

// play runs a command. If it is a game's, it taps the first button and stops the game.
func (r *rehearsal) play(ctx context.Context, seat localdiscord.Seat, name string) error {
	if err := r.run(ctx, seat, name); err != nil || !slices.Contains(games.All.Names(), name) {
		return err
	}
	if err := tapFirstButton(seat); err != nil {
		return err
	}
	if err := r.settle(ctx); err != nil {
		return err
	}
	return r.run(ctx, seat, "stop")
}

func tapFirstButton(seat localdiscord.Seat) error {
	for _, m := range seat.Messages() {
		for control := range m.Controls() {
			if control.Type == localdiscord.Button && !control.Disabled {
				_, err := seat.Use(m, control.CustomID)
				return err
			}
		}
	}
	return nil
}

func (r *rehearsal) sample(name string) bot.Sample {
	if i := slices.IndexFunc(r.samples, func(s bot.Sample) bool { return s.Name == name }); i >= 0 {
		return r.samples[i]
	}
	r.samples = append(r.samples, bot.Sample{Name: name, Drawn: map[text.Language]bot.Change{}})
	return r.sample(name)
}

func (r *rehearsal) run(ctx context.Context, seat localdiscord.Seat, command string, args ...localdiscord.Arg) error {
	if _, err := seat.Run(command, args...); err != nil {
		return err
	}
	return r.settle(ctx)
}

// settle returns once the bot has shown all that it was asked for.
func (r *rehearsal) settle(ctx context.Context) error {
	if err := r.discord.Sync(ctx); err != nil {
		return err
	}
	return r.bot.Settle(ctx)
}
