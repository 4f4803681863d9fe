package format

import (
	"parlor/games"
	"parlor/games/text"
)

// Title returns the title of a game, or of one of its rankings.
func Title(name string) text.Message {
	for _, game := range games.All {
		if game.Name == name {
			return game.Title
		}
	}
	for _, ranking := range games.All.Rankings() {
		if ranking.Name == name {
			return ranking.Title
		}
	}
	return text.Choice(name)
}
