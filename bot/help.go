package bot

import (
	"context"
	"fmt"

	"parlor/games"
)

func (r *request) help(context.Context) error {
	points := fmt.Sprintf("Each day (UTC), up to %s of each kind can earn you points. See `/leaderboard` and `/stats`. Admins have `/parlor`.",
		count(dailyLimit(r.settings), "game"))
	if r.guild == 0 {
		points = "Points, `/duel` and `/daily` are for servers."
	}
	r.tell("To guess, reply to the board, use its controls, or type `/guess e`. `/stop` ends a game.\n\n" +
		games.Help(r.settings.GamesOff) + "\n\n" + points + " `/privacy` shows or deletes your data.")
	return nil
}
