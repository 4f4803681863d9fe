package admin

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/layout"
	"parlor/games/screen"

	"parlor/bot/internal/command"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/storage/servers"
)

const (
	maxBlocked       = 500
	maxAllowed       = 100
	maxBlockedLength = 60
	// longestList is the most characters of words that an admin is asked to read in a message.
	longestList = 2000
)

func (a *Admin) blockCommand() command.Command {
	words := []command.Option{{Type: command.Text, Name: "word", About: text.New("about.block_word"), Required: true}}
	return command.Command{Name: "block", About: text.New("about.block"), Sub: []command.Command{
		{Name: "add", About: text.New("about.block_add"), Route: a.changingWords(block), Options: words},
		{Name: "remove", About: text.New("about.block_remove"), Route: a.changingWords(unblock), Options: words},
		{Name: "allow", About: text.New("about.block_allow"), Route: a.changingWords(allow), Options: words},
		{Name: "list", About: text.New("about.block_list"), Route: request.ForManager(listWords)},
	}}
}

// changingWords returns the route of a change to the server's lists, of which a word
// is on one at most.
func (a *Admin) changingWords(change func(s *servers.Settings, words []string) (answer text.Message, err error)) request.Route {
	return request.Logged(request.ForManager(func(ctx context.Context, r *request.Request) error {
		words, err := splitWords(r.Option("word"))
		if err != nil {
			return err
		}
		var answer text.Message
		err = a.save(ctx, r, func(s *servers.Settings) (err error) {
			answer, err = change(s, words)
			return err
		})
		if err == nil {
			r.Tell(answer)
		}
		return err
	}))
}

func block(s *servers.Settings, words []string) (text.Message, error) {
	s.Blocked, s.Allowed = union(s.Blocked, words), without(s.Allowed, words...)
	if len(s.Blocked) > maxBlocked {
		return text.Message{}, text.New("block.too_many").Int("Max", maxBlocked).Err()
	}
	return text.New("block.added").Count(len(s.Blocked)), nil
}

func unblock(s *servers.Settings, words []string) (text.Message, error) {
	before := len(s.Blocked)
	if s.Blocked = without(s.Blocked, words...); len(s.Blocked) == before {
		return text.Message{}, text.New("block.not_listed").Err()
	}
	return text.New("block.removed").Count(len(s.Blocked)), nil
}

func allow(s *servers.Settings, words []string) (text.Message, error) {
	s.Allowed, s.Blocked = union(s.Allowed, words), without(s.Blocked, words...)
	if len(s.Allowed) > maxAllowed {
		return text.Message{}, text.New("block.too_many_allowed").Int("Max", maxAllowed).Err()
	}
	return text.New("block.allowed").Count(len(s.Allowed)), nil
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// splitWords folds the words, so that each has one spelling.
func splitWords(typed string) ([]string, error) {
	var words []string
	for word := range strings.SplitSeq(strings.ToLower(letters.Fold(typed)), ",") {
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

// listWords puts each list in a file if they are too long for a message.
func listWords(_ context.Context, r *request.Request) error {
	inline, inFiles := screen.Private(""), screen.Private("")
	add := func(title text.Message, fileName string, words []string) {
		if len(words) == 0 {
			return
		}
		inFiles.Add(screen.Text(r.Say(title)), format.TextFile(fileName, words))
		inline.Write(r.Say(title))
		for _, word := range words {
			inline.Write("• " + layout.Escape(word, longestList))
		}
	}
	add(text.New("block.title").Int("Used", len(r.Settings.Blocked)).Int("Max", maxBlocked), "blocked", r.Settings.Blocked)
	add(text.New("block.title_allowed").Int("Used", len(r.Settings.Allowed)).Int("Max", maxAllowed), "allowed", r.Settings.Allowed)
	switch {
	case len(inline.Body) == 0:
		r.Tell(text.New("block.empty"))
	case inline.Characters() > longestList:
		r.Send(inFiles)
	default:
		r.Send(inline)
	}
	return nil
}
