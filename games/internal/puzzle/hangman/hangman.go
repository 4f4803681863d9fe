// Package hangman is the puzzle of finding a word letter by letter: its command,
// its words and its board. The rules are in package rules.
package hangman

import (
	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/review"
	"parlor/games/internal/round"
	"parlor/games/pack"
	"parlor/games/text"
	"parlor/games/words"
)

const (
	name = "hangman"

	modeClassic   = "classic"
	modeHeadstart = "headstart"
	modeMeaning   = "meaning"
	modeMyWord    = "myword"

	maxLives = 12

	// maxTyped leaves room for accents typed as marks on the longest phrase.
	maxTyped = 2 * pack.MaxWordLength
)

// Puzzle describes hangman to the formats that play it.
var Puzzle = &round.Puzzle{
	Command: engine.Command{
		Name: name, Emoji: "🔤", Title: text.New("hangman.title"), About: text.New("about.hangman"), Help: text.New("hangman.help"),
		Options: []engine.Option{
			{
				Name: "mode", Label: text.New("schedule.option_mode"), About: text.New("about.hangman_mode"),
				Choices: []string{modeClassic, modeHeadstart, modeMyWord, modeMeaning}, Default: modeClassic, Switchable: []string{modeMyWord},
			},
			{Name: "theme", Label: text.New("schedule.option_theme"), About: text.New("about.hangman_theme"), Type: engine.ThemeOption},
			{
				Name: "difficulty", Label: text.New("schedule.option_difficulty"), About: text.New("about.hangman_difficulty"),
				Choices: []string{string(words.Easy), string(words.Medium), string(words.Hard)},
			},
			round.SoloOption,
			{Name: "lives", Label: text.New("schedule.option_lives"), About: text.New("about.hangman_lives"), Type: engine.NumberOption, Min: 1, Max: maxLives},
			{Name: round.LanguageOption, Label: text.New("schedule.option_language"), About: text.New("about.hangman_language"), Choices: text.Tags(text.WithAlphabets())},
		},
	},
	Noun:          text.New("hangman.noun"),
	TakesWords:    true,
	Prompt:        engine.Prompt{Title: text.New("hangman.prompt_title"), Label: text.New("hangman.prompt_label"), MaxLength: maxTyped},
	Deal:          deal,
	Blank:         func() round.State { return &state{} },
	HostChoice:    round.HostChoice{Option: "mode", Value: modeMyWord, AboutOthers: text.New("about.gamenight_mode")},
	CasualOptions: []string{"lives"},
	Reveal:        func(answer string) text.Message { return text.New("hangman.answer").With("Word", answer) },
	Details:       details,
	Variations:    variations,
	Verdict:       verdict,
	Count:         func(n int) text.Message { return text.New("hangman.misses").Count(n) },
	Counts:        text.New("average.misses"),
	Stats:         drawStats,
	Lasting:       review.Controls(judge),
}

func isMyWord(options engine.Options) bool { return options["mode"] == modeMyWord }

func deal(t *engine.Turn, options engine.Options, channel uint64) (dealt round.Deal, err error) {
	if language := text.Language(options[round.LanguageOption]); isMyWord(options) {
		dealt, err = dealMyWord(t, options, language)
	} else {
		want := wordRequest{headstart: options["mode"] == modeHeadstart, theme: options["theme"], difficulty: options["difficulty"]}
		dealt, err = dealDrawnWord(t, want, language, channel)
	}
	s, isDealt := dealt.State.(*state)
	if isDealt && options["lives"] != "" {
		s.Game = s.Game.WithLives(engine.Number(options, "lives"))
		dealt.Unranked = dealt.Unranked || s.Lives() > rules.ClassicLives
	}
	if isDealt && options["mode"] == modeMeaning {
		s.Game, dealt.Unranked = s.Game.WithMeaning(), true
	}
	dealt.Instructions = instructions(t, options, dealt.Unranked)
	return dealt, err
}

func instructions(t *engine.Turn, options engine.Options, unranked bool) text.Message {
	howTo := text.New("hangman.instructions")
	if t.NoReplies {
		howTo = text.New("hangman.instructions_without_replies")
	}
	switch {
	case isMyWord(options):
		return text.New("myword.instructions")
	case unranked || !t.Ranked:
		return howTo
	}
	return text.New("hangman.instructions_with_points").Nest("Instructions", howTo)
}

var difficultyNames = map[words.Difficulty]text.Message{
	words.Easy:   text.New("hangman.easy"),
	words.Medium: text.New("hangman.medium"),
	words.Hard:   text.New("hangman.hard"),
}

func details(c *engine.Canvas, options engine.Options) []text.Message {
	var mode text.Message
	switch options["mode"] {
	case modeMyWord:
		mode = text.New("hangman.set_by").Nest("Host", c.NameAt(engine.HostSeat))
	case modeMeaning:
		mode = text.New("practice.meaning_shown")
	case modeHeadstart:
		mode = text.New("hangman.head_start")
	}
	return []text.Message{words.ThemeLabel(options["theme"]), difficultyNames[words.Difficulty(options["difficulty"])], mode}
}
