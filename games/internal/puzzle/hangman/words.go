package hangman

import (
	"cmp"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/filter"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/round"
	"parlor/games/pack"
	"parlor/games/text"
	"parlor/games/words"
)

const (
	// remembered is how many of a channel's last words are put off, whichever pool they came from.
	remembered = 100
	// rememberedFor is how long a channel that stops playing keeps them, and each of its decks.
	rememberedFor = 90 * engine.Day
)

// A pool is the words that a request can draw.
type pool struct {
	// words are shared with other requests, and must not be changed.
	words []model.Word
	// deckLabel names the memo in which each channel keeps its deck of them.
	deckLabel string
	// language is zero for a pack that names none.
	language text.Language
	isPack   bool
}

// draw deals from the channel's deck, passing over what the server has blocked. It
// returns nil if that leaves no word.
func (p pool) draw(t *engine.Turn, channel uint64, headstart bool) *model.Word {
	recent := engine.Recall(t.Env, model.Name{Channel: channel, Label: "recent words"}, []string(nil))
	kept := engine.Recall(t.Env, model.Name{Channel: channel, Label: p.deckLabel}, deck{})
	blocks := filter.New(t.Blocked).BlocksOwn
	allowed := func(word model.Word) bool {
		return !blocks(word.Text) && !blocks(word.Hint) && (!p.isPack || !pack.TooShortToDeal(word))
	}

	var drawn *model.Word
	if headstart && p.isPack {
		// A pack may have no word that suits, and then any will do.
		suits := func(word model.Word) bool { return rules.SuitsHeadstart(pack.Forms(word.Text)[0]) && allowed(word) }
		drawn = kept.Value.deal(t.Random, p.words, suits, recent.Value)
	}
	if drawn == nil {
		drawn = kept.Value.deal(t.Random, p.words, allowed, recent.Value)
	}
	if drawn != nil {
		recent.Value = last(append(recent.Value, drawn.Text), remembered)
		recent.Keep(t, t.Now.Add(rememberedFor))
		kept.Keep(t, t.Now.Add(rememberedFor))
	}
	return drawn
}

// dealDrawnWord starts a game with a word of the dictionary or of a pack.
func dealDrawnWord(t *engine.Turn, want wordRequest, language text.Language, channel uint64) (round.Deal, error) {
	from, err := choosePool(t, want, language)
	if err != nil {
		return round.Deal{}, err
	}
	drawn := from.draw(t, channel, want.headstart)
	if drawn == nil {
		return round.Deal{}, text.New("hangman.no_word").Err()
	}
	forms := pack.Forms(drawn.Text)
	word := rules.Word{Text: forms[0], Also: forms[1:], Meaning: drawn.Hint, Alphabet: from.language.Alphabet()}
	if !rules.Covers(word.Alphabet, word.Text) {
		word.Alphabet = rules.ListAlphabet(word.Text, len(from.words), func(i int) string { return from.words[i].Text })
	}
	dealt := &state{Language: from.language}
	if !from.isPack {
		dealt.Theme = cmp.Or(words.ThemeCalled(want.theme), themeOf(word.Text, from.language))
	}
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
		return dictionaryPool(want, listedLanguage(language, t.BoardLanguage))
	case want.difficulty != "":
		return pool{}, text.New("hangman.pack_difficulty").Err()
	}
	return pool{words: entries, deckLabel: "dealt from " + want.theme, language: cmp.Or(packLanguage, language), isPack: true}, nil
}
