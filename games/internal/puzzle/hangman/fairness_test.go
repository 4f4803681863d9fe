package hangman

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"parlor/games/model"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/typed"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/games/words"
)

// A player tries the language's letters roughly from the commonest to the rarest, and
// sees the answer once two thirds of its letters show. It uses no hint and no theme.
type player struct {
	alphabet  string
	frequency map[string]float64
	random    *rand.Rand
}

func newPlayer(language text.Language) player {
	p := player{language.Alphabet(), map[string]float64{}, rand.New(rand.NewPCG(1, 2))}
	for _, entry := range words.In(language) {
		for _, cell := range letters.Alphabet(p.alphabet).Spell(entry.Word) {
			if cell.Key != "" {
				p.frequency[cell.Name()]++
			}
		}
	}
	return p
}

func (p player) wins(g *rules.Game) bool {
	order, liking := slices.Sorted(maps.Keys(p.frequency)), map[string]float64{}
	for _, letter := range order {
		liking[letter] = p.frequency[letter] * (0.5 + p.random.Float64())
	}
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(liking[b], liking[a]) })
	shown := 0
	for _, letter := range order {
		if guess, err := g.Parse(letter, typed.In("en")); err == nil {
			g.Play(0, guess)
			_, occurs := g.LastGuess()
			shown += occurs
		}
		if 3*shown >= 2*g.Letters() {
			return true
		}
	}
	return false
}

// winRate returns the percentage of the words that the player finds.
func (p player) winRate(list []model.Word, start func(rules.Word) *rules.Game) int {
	won := 0
	for _, word := range list {
		if p.wins(start(rules.Word{Text: word.Text, Alphabet: p.alphabet})) {
			won++
		}
	}
	return (100*won + len(list)/2) / len(list)
}

// With -v this prints the figures of docs/dictionary.md.
func TestThemesAreAboutAsWinnableAsDefaultPlay(t *testing.T) {
	const mostApart = 5 // percentage points
	for _, language := range words.Languages() {
		all, p := poolsIn[language](), newPlayer(language)
		var themed []model.Word
		for _, theme := range words.Themes() {
			themed = append(themed, all[wordRequest{theme: theme}]...)
		}
		usual, before, evened := p.winRate(all[wordRequest{}], rules.Classic), p.winRate(themed, rules.Classic), p.winRate(themed, rules.Evened)
		t.Logf("%s: default %d%%, themed with 6 lives %d%%, themed %d%%", language, usual, before, evened)
		if max(usual-evened, evened-usual) > mostApart {
			t.Errorf("%s: the player wins %d%% of default games, but %d%% of themed ones", language, usual, evened)
		}
	}
}
