package play

import (
	"context"
	"errors"

	"parlor/games"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

func parseControls(customIDs []string) (ids []screen.Control) {
	for _, customID := range customIDs {
		if id, ours := screen.ParseControl(customID); ours {
			ids = append(ids, id)
		}
	}
	return ids
}

// shorthand uses the control that a reply stands for, as "yes" does for Play again.
// Any other reply is chat.
func (t *try) shorthand(ctx context.Context, offered []screen.Control, typed string) error {
	meant, found := games.All.ControlFor(typed, t.Place.Language, offered)
	if !found {
		return nil
	}
	t.Control, t.AnswersInChannel = meant, true
	return t.useControl(ctx)
}

// makeRepliable handles a reply to a command's answer, whose text Discord hides from the bot.
// If the answer was the board of the player's own endless game, the board is posted again as
// an ordinary message, whose replies can be read. Other people's replies are taken as chat.
func (t *try) makeRepliable(ctx context.Context, ids []screen.Control) error {
	if len(ids) == 0 || ids[0].Lasting {
		return nil
	}
	g, err := t.load(ctx, ids[0].Session)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return nil
	case err != nil || !isEndless(g.Session) || len(g.Session.Players) == 0 || g.Session.Players[0].ID != t.User.ID:
		return err
	case t.boards.Screen(g.Session).IsAnswer:
		return t.remark(ctx, g, text.New("reply.try_here"))
	}
	return t.remark(ctx, g, text.New("reply.ping_off_buttons"))
}
