package games

import (
	"slices"
	"strings"
	"sync"

	"parlor/games/internal/filter"
	"parlor/games/internal/hangman"
	"parlor/games/internal/words"
)

const (
	classicMinLetters = 7
	// remembered is how many of a channel's words are not drawn again.
	remembered = 100
	// rememberedFor is how long a channel that stops playing keeps them.
	rememberedFor = 90 * day
	// blindDraws is how many words are tried before a pool is sifted.
	blindDraws = 16
)

// A wordRequest says what kind of word a round wants.
type wordRequest struct {
	headstart  bool
	theme      string
	difficulty string
}

// pools holds the dictionary's words under every request that they suit.
var pools = sync.OnceValue(func() map[wordRequest][]*Word {
	pools := map[wordRequest][]*Word{}
	for _, entry := range words.All() {
		word, suitsHeadstart := &Word{entry.Word, entry.Meaning}, hangman.SuitsHeadstart(entry.Word)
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

func inDictionary(text string) bool {
	return slices.ContainsFunc(words.All(), func(entry words.Entry) bool { return strings.EqualFold(entry.Word, text) })
}

// Themes returns the names of the dictionary's themes.
func Themes() []string { return words.Themes() }

// Notices returns the licence notices of the dictionary's sources.
func Notices() string { return words.Notices() }

// newHangmanRound draws a word that the channel has not seen lately.
func newHangmanRound(t *turn, want wordRequest, channel uint64) (round, error) {
	fromPack := want.theme != "" && !slices.Contains(words.Themes(), want.theme)
	choose := fromDictionary
	if fromPack {
		choose = fromServerPack
	}
	pool, err := choose(t, want)
	if err != nil {
		return round{}, err
	}
	recent := recall[[]string](t.Env, Name{Channel: channel, Label: "recent words"})
	drawn := pick(t, pool, recent.value)
	if drawn == nil {
		return round{}, refuse("No word fits those choices. Try another theme or difficulty.")
	}
	recent.value = last(append(recent.value, drawn.Text), remembered)
	recent.keep(t, t.Now.Add(rememberedFor))

	var sameAlphabet []string
	if fromPack {
		for _, word := range pool {
			sameAlphabet = append(sameAlphabet, word.Text)
		}
	}
	word := hangman.Word{Text: drawn.Text, Meaning: drawn.Hint, Alphabet: hangman.Alphabet(drawn.Text, sameAlphabet)}
	if want.headstart {
		return round{Hangman: &hangmanPuzzle{hangman.Headstart(word, t.Random)}, Unranked: fromPack}, nil
	}
	return round{Hangman: &hangmanPuzzle{hangman.Classic(word)}, Unranked: fromPack}, nil
}

func fromDictionary(_ *turn, want wordRequest) ([]*Word, error) {
	if _, err := (Options{"difficulty": want.difficulty}).choice("difficulty", string(words.Easy), string(words.Medium), string(words.Hard)); err != nil {
		return nil, err
	}
	return pools()[want], nil
}

func fromServerPack(t *turn, want wordRequest) ([]*Word, error) {
	entries := t.Pack(want.theme)
	switch {
	case len(entries) == 0:
		return nil, refuse("There is no theme or pack called \"%s\". The themes are %s.",
			Escape(want.theme, MaxPackName), strings.Join(words.Themes(), ", "))
	case want.difficulty != "":
		return nil, refuse("A pack's words have no difficulty. Leave `difficulty` out.")
	}
	var all, suited []*Word
	for i, entry := range entries {
		all = append(all, &entries[i])
		if want.headstart && hangman.SuitsHeadstart(entry.Text) {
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
func pick(t *turn, pool []*Word, recent []string) *Word {
	blocks := filter.New(t.Blocked).BlocksOwn
	blocked := func(word *Word) bool { return blocks(word.Text) || blocks(word.Hint) }
	repeated := func(word *Word) bool { return slices.Contains(last(recent, len(pool)/2), word.Text) }

	// Sifting a whole pool is slow, and a blind draw seldom fails.
	for range min(blindDraws, len(pool)) {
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
