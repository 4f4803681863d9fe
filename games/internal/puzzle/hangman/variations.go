package hangman

import (
	"cmp"
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
)

var themeEmoji = map[string]string{
	"": "🎲", "animals": "🐾", "body": "💪", "buildings": "🏰", "capitals": "🏙️", "clothing": "👕", "countries": "🌍", "fantasy": "🐉",
	"feelings": "😊", "food": "🍕", "holidays": "🎁", "home": "🏠", "jobs": "💼", "music": "🎸", "nature": "🏞️", "phrases": "💬",
	"plants": "🌱", "school": "🎒", "science": "🔬", "space": "🚀", "sports": "⚽", "technology": "💻", "transport": "🚂",
}

// variations offers the dictionary's themes and difficulties.
func variations(c *engine.Canvas, options engine.Options) []engine.Variation {
	language := text.Language(options[round.LanguageOption])
	if language == "" && words.Has(c.Language) {
		language = c.Language
	}
	if language = cmp.Or(language, text.English); isMyWord(options) || !words.Has(language) {
		return nil
	}
	themes := engine.Variation{Option: "theme", Prompt: text.New("hangman.other_theme"), Choices: themeChoices(c, language)}
	if theme := options["theme"]; theme != "" && words.ThemeCalled(theme) == "" {
		return []engine.Variation{themes} // A pack has no difficulty.
	}
	difficulties := engine.Variation{Option: "difficulty", Prompt: text.New("hangman.other_difficulty")}
	difficulties.Choices = []screen.Choice{{Label: c.Say(text.New("hangman.any_difficulty"))}}
	for _, difficulty := range []words.Difficulty{words.Easy, words.Medium, words.Hard} {
		difficulties.Choices = append(difficulties.Choices, screen.Choice{Value: string(difficulty), Label: c.Say(difficultyNames[difficulty])})
	}
	return []engine.Variation{themes, difficulties}
}

// themeChoices returns the themes that a language has words for, in the order of their labels.
func themeChoices(c *engine.Canvas, language text.Language) []screen.Choice {
	choices := []screen.Choice{{Label: c.Say(text.New("hangman.any_theme"))}}
	for _, theme := range words.Themes() {
		if poolsIn[language]()[wordRequest{theme: theme}] != nil {
			choices = append(choices, screen.Choice{Value: theme, Label: c.Say(words.ThemeLabel(theme))})
		}
	}
	slices.SortFunc(choices[1:], func(a, b screen.Choice) int { return cmp.Compare(letters.Fold(a.Label), letters.Fold(b.Label)) })
	if c.Look != layout.Text {
		for i := range choices {
			choices[i].Emoji = themeEmoji[choices[i].Value]
		}
	}
	return choices
}
