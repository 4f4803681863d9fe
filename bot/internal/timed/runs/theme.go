package runs

import (
	"context"
	"errors"
	"slices"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/games/words"
	"parlor/storage"
	"parlor/storage/schedules"
)

// ShownValueWidth is how much of a schedule's option is shown, so that a page of schedules fits in one message.
const ShownValueWidth = 32

// CheckTheme refuses a theme that is neither built in nor a pack. Starting the game is not
// enough to find that out, because some starts only post a message and deal no word.
func CheckTheme(ctx context.Context, store *storage.Store, guild storage.ID, schedule schedules.Schedule) error {
	kinds := games.All.Schedulables()
	i := slices.IndexFunc(kinds, func(kind engine.Schedulable) bool { return kind.Name == schedule.What })
	if i < 0 {
		return nil
	}
	for _, option := range kinds[i].Options {
		typed := schedule.Options[option.Name]
		if option.Type != engine.ThemeOption || typed == "" || namesTheme(typed) {
			continue
		}
		name, _ := words.PackName(typed) // An invalid name is simply not found.
		if _, err := store.Packs.Info(ctx, guild, name); errors.Is(err, storage.ErrNotFound) {
			return text.New("schedule.unknown_theme").With("Theme", layout.Escape(typed, ShownValueWidth)).Err()
		} else if err != nil {
			return err
		}
	}
	return nil
}

// namesTheme reports whether any language has that label for a built-in theme.
func namesTheme(typed string) bool {
	return slices.ContainsFunc(words.Themes(), func(theme string) bool {
		return slices.ContainsFunc(text.Languages(), func(l text.Language) bool { return letters.Fold(l.Say(text.Choice(theme))) == letters.Fold(typed) })
	})
}
