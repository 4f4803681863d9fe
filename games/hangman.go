package games

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"parlor/games/internal/filter"
	"parlor/games/internal/hangman"
	"parlor/games/internal/letters"
	"parlor/games/internal/pack"
)

const (
	hangmanName = "hangman"

	modeClassic   = "classic"
	modeHeadstart = "headstart"
	modeMyWord    = "myword"

	// maxTyped leaves room for accents typed as marks on the longest phrase.
	maxTyped = 2 * pack.MaxWordLength
)

var hangmanKind = kind{
	name:  hangmanName,
	title: "Hangman",
	ranks: true,
	help: "**`/hangman`** Find the word before the lives run out. Guess a letter, like `e`, or the whole word; " +
		"a wrong one costs a life. `hint` shows the meaning. `mode:headstart` shows part of the word, " +
		"and `mode:myword` lets you set one for the others.",
	options: []string{"mode", "theme", "difficulty", "solo"},
	slots:   channelSlot,
	start:   startHangman,
	blank:   blankShared,
	stats:   hangmanStats,
}

const hangmanRules = "Guess a letter or the whole word: reply to the board, use its controls, or type `/guess`.\n" +
	"A wrong guess costs a life. Chat and repeats are free; the hint costs only the finisher's bonus."

func startHangman(t *turn, setup Setup) (game, error) {
	mode, err := setup.Options.choice("mode", modeClassic, modeHeadstart, modeMyWord)
	if err != nil {
		return nil, err
	}
	if mode == modeMyWord {
		return startMyWord(t, setup.Options)
	}

	want := wordRequest{
		headstart:  mode == modeHeadstart,
		theme:      themeKey(setup.Options["theme"]),
		difficulty: setup.Options["difficulty"],
	}
	r, err := newHangmanRound(t, want, t.Channel)
	if err != nil {
		return nil, err
	}
	options := Options{"mode": mode, "theme": want.theme, "difficulty": want.difficulty, "solo": setup.Options["solo"]}
	return startShared(t, r, options, hangmanRules), nil
}

// startMyWord asks for the word in a form, because others can see a command's options.
func startMyWord(t *turn, options Options) (game, error) {
	switch {
	case options["solo"] == "true":
		return nil, refuse("You can't guess your own word, so `myword` can't be solo.")
	case options["theme"] != "" || options["difficulty"] != "":
		return nil, refuse("With `myword` you pick the word, so leave out `theme` and `difficulty`.")
	}
	kept := Options{"mode": modeMyWord}
	typed, answered := options["word"]
	if !answered {
		t.outcome.Form = &Form{Control: t.match.kind.again(kept), Title: "Set a word", Fields: []Field{
			{Name: "word", Label: "Word or phrase", Placeholder: "Nobody else sees this", Required: true, MaxLength: maxTyped},
			{Name: "hint", Label: "Hint", Placeholder: "Shown if somebody asks for it", MaxLength: pack.MaxHintLength},
		}}
		return nil, nil
	}

	word := hangman.Word{Text: letters.Tidy(typed), Meaning: letters.Tidy(options["hint"])}
	if err := pack.CheckWord(word.Text); err != nil {
		return nil, refuse("%s", err)
	}
	switch blocks := filter.New(t.Blocked).Blocks; {
	case utf8.RuneCountInString(word.Meaning) > pack.MaxHintLength:
		return nil, refuse("A hint can be at most %d characters long.", pack.MaxHintLength)
	case blocks(word.Text):
		return nil, refuse("That word isn't allowed here. Please pick another.")
	case blocks(word.Meaning):
		return nil, refuse("That hint isn't allowed here. Please write another.")
	case pack.GivesAway(word.Text, word.Meaning):
		return nil, refuse("The hint gives the word away. Please write one without it.")
	}
	word.Alphabet = hangman.Alphabet(word.Text, nil)
	r := round{Hangman: &hangmanPuzzle{hangman.Classic(word)}, Unranked: true}
	return startShared(t, r, kept, "Your word is set. Everyone but you can guess it, for fun."), nil
}

// A hangmanPuzzle words the rules of package hangman.
type hangmanPuzzle struct {
	Game *hangman.Game `json:"rules"`
}

func (p *hangmanPuzzle) name() string        { return hangmanName }
func (p *hangmanPuzzle) abandon()            { p.Game.Abandon() }
func (p *hangmanPuzzle) over() bool          { return p.Game.Over() }
func (p *hangmanPuzzle) won() bool           { return p.Game.Won() }
func (p *hangmanPuzzle) points(seat int) int { return p.Game.Points(seat) }

func (p *hangmanPuzzle) parse(t *turn, text string) (func(int) verdict, error) {
	guess, err := p.Game.Parse(text)
	switch {
	case errors.Is(err, hangman.ErrRepeat) && guess.Whole:
		return nil, refuse("That word was already tried.")
	case errors.Is(err, hangman.ErrRepeat):
		return nil, refuse("%s was already tried.", guess.Text)
	case errors.Is(err, hangman.ErrAlphabet):
		return nil, refuse("That letter is from another alphabet.")
	case err != nil && p.fitsWithoutPunctuation(text):
		return nil, refuse("To guess that, leave out the punctuation.")
	case err != nil:
		return nil, refuseAsChat("Guess one letter, or a whole word that fits the board. That cost nothing.")
	}

	said := guess.Text
	if guess.Whole {
		guess.Masked = p.unfitToEcho(t, text, guess.Text)
		said = "a word"
	}
	return func(seat int) verdict {
		switch found := p.Game.Play(seat, guess); {
		case found == 0:
			return verdict{miss: true, text: "missed with " + said + "."}
		case p.won():
			return verdict{text: "solved it!"}
		case found == 1:
			return verdict{text: "found " + said + "."}
		default:
			return verdict{text: "found " + said + " ×" + strconv.Itoa(found) + "."}
		}
	}, nil
}

func (p *hangmanPuzzle) fitsWithoutPunctuation(text string) bool {
	_, err := p.Game.Parse(strings.TrimRight(text, ".!? "))
	return err == nil
}

// unfitToEcho is stricter than the filter for secrets. An attempt must be as long
// as the word, which invites padding, and it is listed beside the ones before it.
func (p *hangmanPuzzle) unfitToEcho(t *turn, typed, attempt string) bool {
	f := filter.New(t.Blocked)
	listed := slices.Concat(p.Game.View().WrongWords, []string{attempt})
	slices.Reverse(listed)
	return f.Blocks(typed) || f.Blocks(strings.Join(listed, " ")) || f.Hides(attempt) && !inDictionary(attempt)
}

// nowBlocked reports whether the server has blocked a finished game's word or
// hint since it was set.
func (p *hangmanPuzzle) nowBlocked(t *turn) bool {
	view, f := p.Game.View(), filter.New(t.Blocked)
	return f.BlocksOwn(answer(view)) || f.BlocksOwn(view.Meaning)
}

func (p *hangmanPuzzle) hint() error {
	switch err := p.Game.Hint(); {
	case errors.Is(err, hangman.ErrRepeat):
		return refuse("The hint is already on the board.")
	case err != nil:
		return refuse("This word has no hint.")
	}
	return nil
}

func (p *hangmanPuzzle) tag() string {
	return missesTag(min(p.Game.View().Misses, hangman.ClassicLives))
}

func missesTag(misses int) string { return "misses " + strconv.Itoa(misses) }

func (p *hangmanPuzzle) grid() string {
	view := p.Game.View()
	var grid strings.Builder
	for i, hit := range view.Hits {
		if i > 0 && i%8 == 0 {
			grid.WriteString("\n")
		}
		if hit {
			grid.WriteString("🟩")
		} else {
			grid.WriteString("⬛")
		}
	}
	if view.Hinted {
		grid.WriteString("💡")
	}
	return count(view.Misses, "miss", "misses") + "\n" + grid.String()
}
