package hangman

import (
	"cmp"
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/letters"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
)

var themeEmoji = map[string]string{
	"animals": "🐾", "body": "💪", "buildings": "🏰", "capitals": "🏙️", "clothing": "👕", "countries": "🌍", "fantasy": "🐉",
	"feelings": "😊", "food": "🍕", "holidays": "🎁", "home": "🏠", "jobs": "💼", "music": "🎸", "nature": "🏞️", "phrases": "💬",
	"plants": "🌱", "school": "🎒", "science": "🔬", "space": "🚀", "sports": "⚽", "technology": "💻", "transport": "🚂",
}

// variations offers the dictionary's themes and difficulties.
func variations(c *engine.Canvas, options engine.Options) []engine.Variation {
	language := listedLanguage(text.Language(options[round.LanguageOption]), c.Language)
	if isMyWord(options) || !words.Has(language) {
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

// themeChoices returns any theme, and then the language's own in the order of their labels.
func themeChoices(c *engine.Canvas, language text.Language) []screen.Choice {
	choices := []screen.Choice{{Label: c.Say(text.New("hangman.any_theme")), Emoji: c.Look.Emoji("🎲")}}
	for _, theme := range themesIn(language) {
		choices = append(choices, screen.Choice{Value: theme, Label: c.Say(words.ThemeLabel(theme)), Emoji: c.Look.Emoji(themeEmoji[theme])})
	}
	slices.SortFunc(choices[1:], func(a, b screen.Choice) int { return cmp.Compare(letters.Fold(a.Label), letters.Fold(b.Label)) })
	return choices
}
