package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games"
	"parlor/storage"
)

const (
	maxBlocked       = 500
	maxBlockedLength = 60
)

// blockWords returns the command's words, folded so that each has one spelling.
func (r *request) blockWords() ([]string, error) {
	var words []string
	for typed := range strings.SplitSeq(strings.ToLower(games.Fold(r.option("word"))), ",") {
		word := strings.TrimSpace(typed)
		if word == "" {
			continue
		}
		if strings.TrimFunc(word, unicode.IsPunct) == "" || utf8.RuneCountInString(word) > maxBlockedLength {
			return nil, refuse("Each word or phrase needs more than punctuation, and can be at most %d characters.", maxBlockedLength)
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return nil, refuse("Give a word or phrase, or several with commas between.")
	}
	return words, nil
}

func (r *request) block(ctx context.Context) error {
	return r.changeBlocked(ctx, "Blocked: I won't draw, accept or echo that here.", func(blocked, words []string) ([]string, error) {
		blocked = slices.Compact(slices.Sorted(slices.Values(append(blocked, words...))))
		if len(blocked) > maxBlocked {
			return nil, refuse("A server can block %d words. Remove some first.", maxBlocked)
		}
		return blocked, nil
	})
}

func (r *request) unblock(ctx context.Context) error {
	return r.changeBlocked(ctx, "Unblocked.", func(blocked, words []string) ([]string, error) {
		before := len(blocked)
		if blocked = slices.DeleteFunc(blocked, func(word string) bool { return slices.Contains(words, word) }); len(blocked) == before {
			return nil, refuse("That isn't on this server's list (`/parlor block list`). The built-in list can't be changed.")
		}
		return blocked, nil
	})
}

func (r *request) changeBlocked(ctx context.Context, done string, change func(blocked, words []string) ([]string, error)) error {
	words, err := r.blockWords()
	if err != nil {
		return err
	}
	settings, err := r.store.ChangeSettings(ctx, r.guild, func(s *storage.Settings) (err error) {
		s.Blocked, err = change(s.Blocked, words)
		return err
	})
	if err == nil {
		r.tell(fmt.Sprintf("%s This server's list has %s.", done, count(len(settings.Blocked), "word")))
	}
	return err
}

func (r *request) listBlocked(context.Context) error {
	if blocked := r.settings.Blocked; len(blocked) > 0 {
		r.tellList(fmt.Sprintf("**Blocked here** · %d of %d, besides the built-in list", len(blocked), maxBlocked), "blocked.txt", blocked)
	} else {
		r.tell("Only the built-in list applies here. Add to it with `/parlor block add`.")
	}
	return nil
}
