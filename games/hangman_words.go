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
)

// A wordRequest says what kind of word a round wants.
type wordRequest struct {
	headstart  bool
	theme      string
	difficulty string
}

// A candidate is a word that may be drawn.
type candidate struct {
	Word
	themes         []string
	difficulty     string
	suitsHeadstart bool
}

var dictionary = sync.OnceValue(func() []candidate {
	all := make([]candidate, len(words.All()))
	for i, entry := range words.All() {
		all[i] = candidate{Word{entry.Word, entry.Meaning}, entry.Themes, string(entry.Difficulty), hangman.SuitsHeadstart(entry.Word)}
	}
	return all
})

// Themes returns the names of the dictionary's themes.
func Themes() []string { return slices.Clone(words.Themes()) }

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
	drawn, ok := drawFresh(t, pool, channel)
	if !ok {
		return round{}, refuse("No word fits those choices. Try another theme or difficulty.")
	}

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
	all := dictionary()
	pool := make([]*Word, 0, len(all))
	for i := range all {
		switch c := &all[i]; {
		case want.headstart && !c.suitsHeadstart:
		case !want.headstart && want.theme == "" && len(c.Text) < classicMinLetters:
		case want.theme != "" && !slices.Contains(c.themes, want.theme):
		case want.difficulty != "" && c.difficulty != want.difficulty:
		default:
			pool = append(pool, &c.Word)
		}
	}
	return pool, nil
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

// drawFresh draws from pool, passing over the channel's latest words (up to half
// of the pool) and whatever the server has blocked.
func drawFresh(t *turn, pool []*Word, channel uint64) (Word, bool) {
	recent := recall[[]string](t.Env, Name{Channel: channel, Label: "recent words"})
	// age counts back from the channel's last word, which is 1.
	age := make(map[string]int, len(recent.value))
	for i, text := range recent.value {
		age[text] = len(recent.value) - i
	}
	var seen []*Word
	fresh := make([]*Word, 0, len(pool))
	for _, word := range pool {
		if age[word.Text] > 0 {
			seen = append(seen, word)
		} else {
			fresh = append(fresh, word)
		}
	}
	slices.SortFunc(seen, func(a, b *Word) int { return age[a.Text] - age[b.Text] })
	avoided := min(len(seen), len(pool)/2)

	blocked := filter.New(t.Blocked).BlocksOwn
	// A repeat is drawn only when the server has blocked every other word.
	for _, words := range [][]*Word{append(fresh, seen[avoided:]...), seen[:avoided]} {
		for len(words) > 0 {
			i := t.Random.IntN(len(words))
			if word := *words[i]; !blocked(word.Text) && !blocked(word.Hint) {
				recent.value = append(recent.value[max(0, len(recent.value)+1-remembered):], word.Text)
				recent.keep(t, t.Now.Add(rememberedFor))
				return word, true
			}
			words = slices.Delete(words, i, i+1)
		}
	}
	return Word{}, false
}
