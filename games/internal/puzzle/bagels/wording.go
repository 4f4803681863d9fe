package bagels

import (
	"strings"

	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/text"
)

// A wording is the sentences that differ from level to level.
type wording struct {
	// goal says what to guess, and howTo also says where.
	goal, howTo text.Message
	// legend explains the clues on the board, and lesson does so before a first game.
	legend, lesson text.Message
	// about describes the level in a menu.
	about text.Message
}

var wordings = map[rules.Level]wording{
	rules.HighLow:   {text.New("bagels.goal_number"), text.New("bagels.how_to_number"), text.Message{}, text.New("bagels.legend_high_low"), text.New("bagels.about_high_low")},
	rules.InOrder:   {text.New("bagels.goal_digits"), text.New("bagels.how_to_digits"), text.New("bagels.legend_in_order"), text.New("bagels.example_in_order"), text.New("bagels.about_in_order")},
	rules.Unordered: {text.New("bagels.goal_digits"), text.New("bagels.how_to_digits"), text.New("bagels.legend_unordered"), text.New("bagels.example_unordered"), text.New("bagels.about_unordered")},
}

var markNames = map[rules.Mark]text.Message{
	rules.Bagels:  text.New("bagels.mark_bagels"),
	rules.Pico:    text.New("bagels.mark_pico"),
	rules.Fermi:   text.New("bagels.mark_fermi"),
	rules.TooLow:  text.New("bagels.mark_too_low"),
	rules.TooHigh: text.New("bagels.mark_too_high"),
	rules.Correct: text.New("bagels.mark_correct"),
}

func sayClue(language text.Language, level rules.Level, clue rules.Clue) string {
	var words []string
	for _, mark := range level.Marks(clue) {
		words = append(words, language.Say(markNames[mark]))
	}
	return strings.Join(words, " ")
}
