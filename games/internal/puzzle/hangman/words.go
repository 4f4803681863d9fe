package hangman

import (
	"cmp"
	"slices"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/filter"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/round"
	"parlor/games/text"
)

const (
	// remembered is how many of a channel's words are not drawn again.
	remembered = 100
	// rememberedFor is how long a channel that stops playing keeps them.
	rememberedFor = 90 * engine.Day
	// quickDraws is how many words are tried at random before a whole pool is filtered.
	quickDraws = 64
)

// A pool is the words that can be drawn. A pack's are shared with other requests
// and may be many, so they are neither copied nor changed.
type pool struct {
	// language is zero for a pack that names none.
	language text.Language
	isPack   bool
	size     int
	at       func(i int) *model.Word
	// suits, if set, picks out the words to draw from, unless there are none.
	suits func(text string) bool
}

// dealDrawnWord draws a word that the channel has not seen lately.
func dealDrawnWord(t *engine.Turn, want wordRequest, language text.Language, channel uint64) (round.Deal, error) {
	from, err := choosePool(t, want, language)
	if err != nil {
		return round.Deal{}, err
	}
	recent := engine.Recall(t.Env, model.Name{Channel: channel, Label: "recent words"}, []string(nil))
	var drawn *model.Word
	if from.isPack {
		drawn = from.pickUndealt(t, recent.Value, model.Name{Channel: channel, Label: "dealt from " + want.theme})
	} else {
		drawn, _ = from.pick(t, recent.Value, nil)
	}
	if drawn == nil {
		return round.Deal{}, text.New("hangman.no_word").Err()
	}
	recent.Value = last(append(recent.Value, drawn.Text), remembered)
	recent.Keep(t, t.Now.Add(rememberedFor))

	word := rules.Word{Text: drawn.Text, Meaning: drawn.Hint, Alphabet: from.language.Alphabet()}
	if !rules.Covers(word.Alphabet, word.Text) {
		word.Alphabet = rules.ListAlphabet(word.Text, from.size, func(i int) string { return from.at(i).Text })
	}
	dealt := &state{Language: from.language}
	switch {
	case want.headstart:
		dealt.Game = rules.Headstart(word, t.Random)
	case want.theme != "" && !from.isPack:
		dealt.Game = rules.Evened(word)
	default:
		dealt.Game = rules.Classic(word)
	}
	return round.Deal{State: dealt, Unranked: from.isPack}, nil
}

// choosePool prefers a pack to a theme of its name, because the pack may be the older.
// A pack's own language comes before the one that was asked for.
func choosePool(t *engine.Turn, want wordRequest, language text.Language) (pool, error) {
	var entries []model.Word
	var packLanguage text.Language
	if want.theme != "" {
		entries, packLanguage = t.Stored.Pack(want.theme)
	}
	switch {
	case len(entries) == 0:
		return dictionaryPool(want, language, t.BoardLanguage)
	case want.difficulty != "":
		return pool{}, text.New("hangman.pack_difficulty").Err()
	}
	p := pool{language: cmp.Or(packLanguage, language), isPack: true, size: len(entries), at: func(i int) *model.Word { return &entries[i] }}
	if want.headstart {
		p.suits = rules.SuitsHeadstart
	}
	return p, nil
}

// pickUndealt picks no word twice until the pool has run out.
func (p pool) pickUndealt(t *engine.Turn, recent []string, memo model.Name) *model.Word {
	dealt := engine.Recall(t.Env, memo, wordSet(nil))
	word, ranOut := p.pick(t, recent, dealt.Value)
	if ranOut {
		dealt.Value = nil
	}
	if word != nil {
		dealt.Value = dealt.Value.with(word.Text)
		dealt.Keep(t, t.Now.Add(rememberedFor))
	}
	return word
}

// pick passes over what the server has blocked, over what has been dealt unless
// that is everything, and over the recent words as far back as half of those that
// suit. It returns nil if no word is left.
func (p pool) pick(t *engine.Turn, recent []string, dealt wordSet) (_ *model.Word, ranOut bool) {
	blocks := filter.New(t.Blocked).BlocksOwn
	blocked := func(word *model.Word) bool { return blocks(word.Text) || blocks(word.Hint) }
	suits := func(word *model.Word) bool { return p.suits == nil || p.suits(word.Text) }

	// Filtering a whole pool is slow, and a random word is seldom unfit.
	for range min(quickDraws, p.size) {
		if word := p.at(t.Random.IntN(p.size)); !slices.Contains(last(recent, p.size/2), word.Text) && !dealt.has(word.Text) && suits(word) && !blocked(word) {
			return word, false
		}
	}
	left := make([]*model.Word, p.size)
	for i := range left {
		left[i] = p.at(i)
	}
	if left = slices.DeleteFunc(preferring(left, suits), blocked); len(left) == 0 {
		return nil, false
	}
	recent = last(recent, len(left)/2)
	left = preferring(left, func(word *model.Word) bool { return !dealt.has(word.Text) })
	left = preferring(left, func(word *model.Word) bool { return !slices.Contains(recent, word.Text) })
	word := left[t.Random.IntN(len(left))]
	return word, dealt.has(word.Text)
}

// preferring returns the words that are wanted, or all of them if none is.
func preferring(list []*model.Word, wanted func(*model.Word) bool) []*model.Word {
	if some := slices.DeleteFunc(slices.Clone(list), func(word *model.Word) bool { return !wanted(word) }); len(some) > 0 {
		return some
	}
	return list
}

func last(texts []string, n int) []string { return texts[max(0, len(texts)-n):] }
