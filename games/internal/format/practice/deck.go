package practice

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/filter"
	"parlor/games/model"
	"parlor/games/text"
)

const questionsPerSitting = 10

// daysUntilDue is how long a word rests at each level.
var daysUntilDue = []int{0, 1, 3, 7, 21, 60}

// A deck is the entries of a pack that can be practised, which are those with a meaning.
type deck struct {
	name     string
	words    []model.Word
	language text.Language
}

// A question is an entry, and the player's card for it as the sitting found it.
type question struct {
	Entry model.Word `json:"entry"`
	Card  model.Card `json:"card"`
}

func (q question) isNew() bool   { return q.Card.Last.IsZero() }
func (q question) isKnown() bool { return q.Card.Level > 0 }
func (q question) isWeak() bool  { return !q.isNew() && !q.isKnown() }

func openDeck(env engine.Env, pack string) (deck, error) {
	words, language := env.Stored.Pack(pack)
	if len(words) == 0 {
		return deck{}, text.New("practice.unknown_pack").Err()
	}
	blocks := filter.New(env.Blocked).BlocksOwn
	words = slices.DeleteFunc(slices.Clone(words), func(word model.Word) bool {
		return word.Hint == "" || blocks(word.Text) || blocks(word.Hint)
	})
	if len(words) == 0 {
		return deck{}, text.New("practice.no_meanings").Err()
	}
	return deck{pack, words, language}, nil
}

func cardWord(entry model.Word) string { return strings.ToLower(entry.Text) }

// questions returns one of env.Player's for each entry, in the pack's order.
func (d deck) questions(env engine.Env) []question {
	cards := map[string]model.Card{}
	env.Stored.Cards(d.name, env.Player.ID, func(card model.Card) { cards[card.Word] = card })
	questions := make([]question, len(d.words))
	for i, entry := range d.words {
		word := cardWord(entry)
		card := cards[word]
		card.Player, card.Pack, card.Word = model.Player{}, d.name, word
		questions[i] = question{entry, card}
	}
	return questions
}

// The turns of the words, from the most pressing.
const (
	weakTurn = iota
	dueTurn
	newTurn
	restingTurn
)

func (q question) turn(today time.Time) int {
	switch {
	case q.isWeak():
		return weakTurn
	case q.isNew():
		return newTurn
	case q.Card.Due.After(today):
		return restingTurn
	}
	return dueTurn
}

// deal picks the most pressing questions. New words are taken in the pack's order.
func (d deck) deal(t *engine.Turn, isToMeaning bool) (dealt []question) {
	byTurn := func(a, b question) int { return a.turn(t.Today) - b.turn(t.Today) }
	questions := d.questions(t.Env)
	slices.SortStableFunc(questions, func(a, b question) int {
		return cmp.Or(byTurn(a, b), a.Card.Due.Compare(b.Card.Due), a.Card.Last.Compare(b.Card.Last))
	})
	for _, q := range questions {
		if len(dealt) < questionsPerSitting && len(answersTo(q.Entry, isToMeaning)) > 0 {
			dealt = append(dealt, q)
		}
	}
	// A list that is always asked in one order is learnt as a list.
	t.Random.Shuffle(len(dealt), func(i, j int) { dealt[i], dealt[j] = dealt[j], dealt[i] })
	slices.SortStableFunc(dealt, byTurn)
	return dealt
}

// reviewed returns a card after the mover's answer. A right answer ahead of its day earns
// no longer rest, so that one evening's cramming puts no word off for weeks.
func reviewed(t *engine.Turn, card model.Card, isRight bool) model.Card {
	card.Player, card.Last = t.Player, t.Now
	if !isRight {
		card.Missed++
		card.Level, card.Due = 0, t.Today
		return card
	}
	card.Right++
	if !card.Due.After(t.Today) {
		card.Level = min(card.Level+1, len(daysUntilDue)-1)
		card.Due = t.Today.AddDate(0, 0, daysUntilDue[card.Level])
	}
	return card
}
