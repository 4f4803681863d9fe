package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"parlor/games"
	"parlor/storage"
)

// reply plays a reply to one of the bot's messages, if that is a board.
func (r *request) reply(ctx context.Context, to id, text string) error {
	tables, err := r.running(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(tables, func(t table) bool { return takesReplies(t) && r.isBoard(ctx, t, to) })
	switch {
	case i < 0:
		return nil
	case strings.TrimSpace(text) != "":
		return r.guessInChat(ctx, tables[i], text)
	case r.guild == 0 || r.app.MessageContent:
		return nil // Nothing was withheld: it is a picture or a sticker.
	case r.screen(tables[i]).IsAnswer:
		return r.remark(ctx, tables[i], "I can't read replies to this board. Use the controls or `/guess`.")
	}
	return r.remark(ctx, tables[i], "I can't read a reply with its ping off. Turn it on, or use `/guess`.")
}

func (r *request) isBoard(ctx context.Context, t table, message id) bool {
	// A quick reply can arrive before Discord has told the painter the board's id.
	if p := r.room.painters[t.session.Key]; p != nil && message > p.currentScreen().Board {
		p.awaitPost(ctx)
	}
	screen := r.screen(t)
	return message == screen.Board || slices.Contains(screen.Former, message)
}

// bareGuess plays a lone letter or number that replies to nothing. It counts in
// a DM, after a mention of the bot, or where the server has asked for that.
func (r *request) bareGuess(ctx context.Context, text string) error {
	// An admin's change may have come since these settings were read, and stands.
	r.overhears.change(r.guild, func(known *bool) *bool { return cmp.Or(known, new(r.settings.ChatGuesses)) })
	if r.overheard && !r.settings.ChatGuesses {
		return nil
	}
	tables, err := r.running(ctx)
	if meant := r.accepting(ctx, tables, games.Move{Verb: games.Guess, Text: text}); len(meant) > 0 {
		return r.guessInChat(ctx, meant[0], text)
	}
	return err
}

// guessInChat answers on the board, because chat gets no message of its own.
func (r *request) guessInChat(ctx context.Context, t table, text string) error {
	err := r.play(ctx, t, games.Move{Verb: games.Guess, Text: text})
	if refusal, ok := errors.AsType[*games.RefusedError](err); ok && !refusal.Chat {
		return cmp.Or(r.remark(ctx, t, refusal.Sentence), err)
	}
	if errors.Is(err, storage.ErrUnavailable) {
		return r.remark(ctx, t, r.fail(err))
	}
	return err
}

// remark paints the game as it is on disk, with a word for the player in its
// status line. Nothing is saved.
func (r *request) remark(ctx context.Context, t table, sentence string) error {
	t, err := r.open(ctx, t.session)
	if err != nil {
		return err
	}
	f := r.frame(t)
	f.scene.Notice = boldName(r.user.Name) + ": " + sentence
	r.show(f)
	return nil
}
