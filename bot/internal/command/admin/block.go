package admin

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/bot/internal/command"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

const (
	maxBlocked       = 500
	maxBlockedLength = 60
)

func (a *Admin) blockCommand() command.Command {
	words := []command.Option{{Type: command.Text, Name: "word", About: text.New("about.block_word"), Required: true}}
	return command.Command{Name: "block", About: text.New("about.block"), Sub: []command.Command{
		{Name: "add", About: text.New("about.block_add"), Route: request.ForAdmin(a.block), Options: words},
		{Name: "remove", About: text.New("about.block_remove"), Route: request.ForAdmin(a.unblock), Options: words},
		{Name: "list", About: text.New("about.block_list"), Route: request.ForAdmin(listBlocked)},
	}}
}

func (a *Admin) block(ctx context.Context, r *request.Request) error {
	size, err := a.changeBlocked(ctx, r, func(blocked, words []string) ([]string, error) {
		blocked = slices.Compact(slices.Sorted(slices.Values(append(blocked, words...))))
		if len(blocked) > maxBlocked {
			return nil, text.New("block.too_many").Int("Max", maxBlocked).Err()
		}
		return blocked, nil
	})
	if err == nil {
		r.Tell(text.New("block.added").Count(size))
	}
	return err
}

func (a *Admin) unblock(ctx context.Context, r *request.Request) error {
	size, err := a.changeBlocked(ctx, r, func(blocked, words []string) ([]string, error) {
		before := len(blocked)
		if blocked = slices.DeleteFunc(blocked, func(word string) bool { return slices.Contains(words, word) }); len(blocked) == before {
			return nil, text.New("block.not_listed").Err()
		}
		return blocked, nil
	})
	if err == nil {
		r.Tell(text.New("block.removed").Count(size))
	}
	return err
}

// changeBlocked returns the list's new size.
func (a *Admin) changeBlocked(ctx context.Context, r *request.Request, change func(blocked, words []string) ([]string, error)) (int, error) {
	words, err := splitWords(r.Option("word"))
	if err != nil {
		return 0, err
	}
	settings, err := a.Store.ChangeSettings(ctx, r.Place.Guild, func(s *storage.Settings) (err error) {
		s.Blocked, err = change(s.Blocked, words)
		return err
	})
	return len(settings.Blocked), err
}

// splitWords folds the words, so that each has one spelling.
func splitWords(typed string) ([]string, error) {
	var words []string
	for word := range strings.SplitSeq(strings.ToLower(games.Fold(typed)), ",") {
		if word = strings.TrimSpace(word); word == "" {
			continue
		}
		if strings.TrimFunc(word, unicode.IsPunct) == "" || utf8.RuneCountInString(word) > maxBlockedLength {
			return nil, text.New("block.bad_word").Int("Max", maxBlockedLength).Err()
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return nil, text.New("block.no_word").Err()
	}
	return words, nil
}

func listBlocked(_ context.Context, r *request.Request) error {
	if blocked := r.Settings.Blocked; len(blocked) > 0 {
		tellList(r, text.New("block.title").Int("Used", len(blocked)).Int("Max", maxBlocked), "blocked", blocked)
	} else {
		r.Tell(text.New("block.empty"))
	}
	return nil
}
