package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
)

const maxSuggestions = 25

type choice = discordgo.ApplicationCommandOptionChoice

// suggest answers an autocomplete. Having nothing to offer is not a failure that
// the player could be told of, so it is only logged.
func (r *request) suggest(ctx context.Context) error {
	var choices []*choice
	if i := slices.IndexFunc(r.in.Options, func(o discord.Option) bool { return o.Focused }); i >= 0 {
		focused := r.in.Options[i]
		all, err := r.suggestions(ctx, focused.Name)
		if err != nil {
			r.log.Warn("no suggestions", "guild", r.guild, "error", err)
		}
		typed := games.Fold(focused.Value)
		choices = slices.DeleteFunc(all, func(c *choice) bool {
			return !strings.Contains(games.Fold(c.Name), typed) && !strings.Contains(games.Fold(fmt.Sprint(c.Value)), typed)
		})
	}
	_, err := r.answer.first(func() error { return r.client.Suggest(ctx, r.in, choices[:min(len(choices), maxSuggestions)]) })
	logUnsent(r.log, err)
	return nil
}

func (r *request) suggestions(ctx context.Context, option string) ([]*choice, error) {
	var choices []*choice
	if option == periodOption.Name {
		calendar, err := r.store.Calendar(ctx, r.guild)
		for _, p := range periods(calendar, r.now) {
			choices = append(choices, &choice{Name: p.title, Value: p.name})
		}
		return choices, err
	}

	packs, err := r.store.Packs(ctx, r.guild)
	for _, pack := range packs {
		choices = append(choices, &choice{Name: pack.Name, Value: pack.Name})
	}
	if option != packOption.Name {
		for _, theme := range games.Themes() {
			choices = append(choices, &choice{Name: theme, Value: theme})
		}
	}
	return choices, err
}
