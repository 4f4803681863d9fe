package bot

import (
	"context"
	"fmt"

	"parlor/games"
)

func (r *request) help(context.Context) error {
	r.tell(fmt.Sprintf("%s\n\n"+
		"To guess, reply to the board, use its controls, or type `/guess e`. `/stop` ends a game.\n"+
		"Your first %s of each kind in a day (UTC) earn points. See `/leaderboard` and `/stats`.\n"+
		"`/privacy` shows or deletes your data. Admins have `/parlor`.",
		games.Help(), count(dailyLimit(r.settings), "game")))
	return nil
}
