package bot

import (
	"context"

	"parlor/games"
	"parlor/games/text"
)

func (r *request) help(context.Context) error {
	points := text.English.Say(text.New("help.limit").Count(dailyLimit(r.settings)))
	if r.guild == 0 {
		points = "Points, `/duel` and `/daily` are for servers."
	}
	r.tell("To guess, reply to the board, use its controls, or type `/guess e`. `/stop` ends a game.\n\n" +
		games.Help(r.settings.GamesOff) + "\n\n" + points + " `/privacy` shows or deletes your data.")
	return nil
}
