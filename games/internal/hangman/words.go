package hangman

import (
	"slices"
	"strings"
	"sync"

	"parlor/games/internal/engine"
	"parlor/games/internal/filter"
	"parlor/games/internal/hangman/rules"
	"parlor/games/internal/layout"
	"parlor/games/internal/pack"
	"parlor/games/internal/round"
	"parlor/games/internal/words"
	"parlor/games/text"
)

const (
	classicMinLetters = 7
	// remembered is how many of a channel's words are not drawn again.
	remembered = 100
	// rememberedFor is how long a channel that stops playing keeps them.
	rememberedFor = 90 * engine.Day
	// quickDraws is how many words are tried at random before a whole pool is filtered.
	quickDraws = 16
)

// A wordRequest says what kind of word a round wants.
type wordRequest struct {
	headstart  bool
	theme      string
	difficulty string
}

// pools holds the dictionary's words under every request that they suit.
var pools = sync.OnceValue(func() map[wordRequest][]*pack.Word {
	pools := map[wordRequest][]*pack.Word{}
	for _, entry := range words.All() {
		word, suitsHeadstart := &pack.Word{Text: entry.Word, Hint: entry.Meaning}, rules.SuitsHeadstart(entry.Word)
		for _, theme := range append([]string{""}, entry.Themes...) {
			for _, difficulty := range []string{"", string(entry.Difficulty)} {
				want := wordRequest{theme: theme, difficulty: difficulty}
				if theme != "" || len(entry.Word) >= classicMinLetters {
					pools[want] = append(pools[want], word)
				}
				if want.headstart = true; suitsHeadstart {
					pools[want] = append(pools[want], word)
				}
			}
		}
	}
	return pools
})

func inDictionary(word string) bool {
	return slices.ContainsFunc(words.All(), func(entry words.Entry) bool { return strings.EqualFold(entry.Word, word) })
}

// dealDrawnWord draws a word that the channel has not seen lately.
func dealDrawnWord(t *engine.Turn, want wordRequest, channel uint64) (_ round.Deal, err error) {
	pool := pools()[want]
	fromPack := want.theme != "" && !slices.Contains(words.Themes(), want.theme)
	if fromPack {
		if pool, err = packPool(t, want); err != nil {
			return round.Deal{}, err
		}
	}
	recent := engine.Recall(t.Env, engine.Name{Channel: channel, Label: "recent words"}, []string(nil))
	drawn := pick(t, pool, recent.Value)
	if drawn == nil {
		return round.Deal{}, text.New("hangman.no_word").Err()
	}
	recent.Value = last(append(recent.Value, drawn.Text), remembered)
	recent.Keep(t, t.Now.Add(rememberedFor))

	var sameAlphabet []string
	if fromPack {
		for _, word := range pool {
			sameAlphabet = append(sameAlphabet, word.Text)
		}
	}
	word := rules.Word{Text: drawn.Text, Meaning: drawn.Hint, Alphabet: rules.Alphabet(drawn.Text, sameAlphabet)}
	deal := round.Deal{Unranked: fromPack, Instructions: text.New("hangman.instructions")}
	if want.headstart {
		deal.State = &state{rules.Headstart(word, t.Random)}
	} else {
		deal.State = &state{rules.Classic(word)}
	}
	return deal, nil
}

// packPool returns the words of a server's pack that suit the request, or all of
// them if none does.
func packPool(t *engine.Turn, want wordRequest) ([]*pack.Word, error) {
	entries := t.Pack(want.theme)
	switch {
	case len(entries) == 0:
		return nil, text.New("hangman.unknown_theme").With("Theme", layout.Escape(want.theme, pack.MaxName)).With("Themes", strings.Join(words.Themes(), ", ")).Err()
	case want.difficulty != "":
		return nil, text.New("hangman.pack_difficulty").Err()
	}
	var all, suited []*pack.Word
	for i, entry := range entries {
		all = append(all, &entries[i])
		if want.headstart && rules.SuitsHeadstart(entry.Text) {
			suited = append(suited, &entries[i])
		}
	}
	if len(suited) > 0 {
		return suited, nil
	}
	return all, nil
}

// pick passes over what the server has blocked, and over the recent words as far
// back as half of the pool. It returns nil if no word is left.
func pick(t *engine.Turn, pool []*pack.Word, recent []string) *pack.Word {
	blocks := filter.New(t.Blocked).BlocksOwn
	blocked := func(word *pack.Word) bool { return blocks(word.Text) || blocks(word.Hint) }
	repeated := func(word *pack.Word) bool { return slices.Contains(last(recent, len(pool)/2), word.Text) }

	// Filtering a whole pool is slow, and a random word is seldom unfit.
	for range min(quickDraws, len(pool)) {
		if word := pool[t.Random.IntN(len(pool))]; !repeated(word) && !blocked(word) {
			return word
		}
	}
	if pool = slices.DeleteFunc(slices.Clone(pool), blocked); len(pool) == 0 {
		return nil
	}
	// Only a pool that lists one word several times can have nothing fresh.
	if fresh := slices.DeleteFunc(slices.Clone(pool), repeated); len(fresh) > 0 {
		pool = fresh
	}
	return pool[t.Random.IntN(len(pool))]
}

func last(texts []string, n int) []string { return texts[max(0, len(texts)-n):] }
