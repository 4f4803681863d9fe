package command

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/storage"
)

const maxSuggestions = 25

// A Suggestion is a value that an option may take, and how it is shown.
type Suggestion struct{ Label, Value string }

// A Suggester returns the values that fit what has been typed, best first. Some may
// come with an error.
type Suggester func(ctx context.Context, r *request.Request, typed string) ([]Suggestion, error)

// Matching keeps the suggestions whose label or value holds what has been typed.
func Matching(all []Suggestion, typed string) []Suggestion {
	typed = letters.Fold(typed)
	return slices.DeleteFunc(all, func(s Suggestion) bool {
		return !strings.Contains(letters.Fold(s.Label), typed) && !strings.Contains(letters.Fold(s.Value), typed)
	})
}

// suggest answers an autocomplete.
func (c Command) suggest(ctx context.Context, r *request.Request) error {
	var (
		all []Suggestion
		err error
	)
	if i := slices.IndexFunc(r.Interaction.Options, func(o discord.Option) bool { return o.Focused }); i >= 0 {
		focused := r.Interaction.Options[i]
		if option, _ := c.option(focused.Name); option.Suggest != nil {
			all, err = option.Suggest(ctx, r, focused.Value)
		}
	}

	var choices []*discordgo.ApplicationCommandOptionChoice
	for _, s := range all[:min(len(all), maxSuggestions)] {
		choices = append(choices, &discordgo.ApplicationCommandOptionChoice{Name: s.Label, Value: s.Value})
	}
	// Having too little to offer is no failure that the player could be told of.
	r.Responder.Go(func(ctx context.Context) error { return errors.Join(r.Responder.Suggest(ctx, choices), err) })
	return nil
}

// SuggestPacks offers a server's packs, and after them any other names.
func SuggestPacks(store *storage.Store, others func() []string) Suggester {
	return func(ctx context.Context, r *request.Request, typed string) (suggestions []Suggestion, err error) {
		packs, err := store.Packs.List(ctx, r.Place.Guild)
		for _, pack := range packs {
			suggestions = append(suggestions, Suggestion{pack.Name, pack.Name})
		}
		if others != nil {
			for _, name := range others() {
				if !slices.Contains(suggestions, Suggestion{name, name}) { // A pack may be older than a theme of its name.
					suggestions = append(suggestions, Suggestion{r.Say(text.Choice(name)), name})
				}
			}
		}
		return Matching(suggestions, typed), err
	}
}

// SuggestZones offers time zones by city, country or name.
func SuggestZones(_ context.Context, r *request.Request, typed string) (suggestions []Suggestion, _ error) {
	for _, zone := range policy.ZonesLike(r.Language, typed) {
		suggestions = append(suggestions, Suggestion{zone.Label, zone.Name})
	}
	return suggestions, nil
}
