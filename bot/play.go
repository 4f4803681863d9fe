package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

// startCommand starts the game that has the command's name.
func (r *request) startCommand(ctx context.Context) error {
	setup := games.Setup{Game: r.in.Name, Options: r.options()}
	for _, option := range r.in.Options {
		if user := option.User; user.ID != 0 {
			setup.Opponent, setup.OpponentIsBot = games.Player{ID: user.ID, Name: user.Name}, user.Bot
		}
	}
	return r.start(ctx, setup)
}

func (r *request) options() games.Options {
	if len(r.in.Options) == 0 {
		return nil
	}
	options := games.Options{}
	for _, option := range r.in.Options {
		options[option.Name] = option.Value
	}
	return options
}

// start begins a game, in a session that takes its id from the interaction.
func (r *request) start(ctx context.Context, setup games.Setup) error {
	if err := r.checkAllowed(setup.Game); err != nil {
		return err
	}
	if mode := setup.Options["mode"]; slices.Contains(r.settings.GamesOff, mode) {
		return refuse("`mode:%s` is turned off in this server.", mode)
	}
	env := r.env(ctx)
	session := &storage.Session{Key: storage.Key{Guild: r.guild, Session: r.event}, Channel: r.channel}
	for _, slot := range games.Slots(setup, env) {
		var t table
		holder, err := r.store.Holder(ctx, r.guild, storage.Name(slot))
		if err == nil {
			t, err = r.open(ctx, holder)
		}
		if err == nil {
			return r.pointTo(t, env)
		}
		if !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		session.Slots = append(session.Slots, storage.Name(slot))
	}
	outcome, err := games.Start(setup, env)
	return r.carryOut(ctx, session, outcome, err)
}

// pointTo answers a start that a running game stands in the way of. The board is
// painted again too, in case it was deleted.
func (r *request) pointTo(t table, env games.Env) error {
	f := r.frame(t)
	if t.match.Placement() == games.InPrivate {
		r.show(f)
		return nil
	}
	sentence := t.match.Title() + " is already running here."
	if board := r.screen(t).Board; board != 0 {
		sentence = fmt.Sprintf("%s is already running here: %s", t.match.Title(), messageLink(r.guild, r.channel, board))
	}
	advice := either(t.match.Accepts(games.Move{Verb: games.Stop}, env), "Finish it, or end it with `/stop`.", "Join in there, or start yours in a thread.")
	f.reply = &discord.Message{Content: sentence + "\n" + advice, Private: true}
	r.show(f)
	return nil
}

// screen returns the messages that show a game, with any that the disk has yet
// to hear of.
func (r *request) screen(t table) storage.Screen {
	if p := r.room.painters[t.session.Key]; p != nil {
		return p.currentScreen()
	}
	return t.session.Screen
}

// useControl plays a game's button, menu or form.
func (r *request) useControl(ctx context.Context) error {
	move := games.Move{Verb: r.control.Verb, Round: r.control.Round, Arg: r.control.Arg, Text: r.option("guess"), Fields: r.options()}
	if len(r.in.Values) > 0 {
		move.Text = r.in.Values[0]
	}
	if !r.control.Lasting {
		t, err := r.load(ctx, r.control.session)
		if err == nil {
			return r.playControl(ctx, t, move)
		}
		if !errors.Is(err, storage.ErrNotFound) {
			return err
		}
	}
	outcome, err := games.Use(r.control.Game, move, r.env(ctx))
	return r.carryOut(ctx, nil, outcome, err)
}

func (r *request) playControl(ctx context.Context, t table, move games.Move) error {
	if t.session.Channel != r.channel && t.match.Placement() != games.InPrivate {
		return refuse("That game is in another channel.")
	}
	// A running game may be finished after it is turned off. One that holds no
	// slot has no end, so each move in it is a new game.
	if len(t.session.Slots) == 0 && !t.session.Over() {
		if err := r.checkAllowed(t.match.Game()); err != nil {
			return err
		}
	}
	return r.play(ctx, t, move)
}

func (r *request) guessCommand(ctx context.Context) error {
	return r.playRunning(ctx, games.Move{Verb: games.Guess, Text: r.option("guess")})
}

func (r *request) hintCommand(ctx context.Context) error {
	return r.playRunning(ctx, games.Move{Verb: games.Hint})
}

// playRunning plays in the game that a move is meant for. If it is meant for
// none, the channel's game explains why.
func (r *request) playRunning(ctx context.Context, move games.Move) error {
	tables, err := r.running(ctx)
	if err != nil {
		return err
	}
	if meant := r.accepting(ctx, tables, move); len(meant) > 0 {
		return r.play(ctx, meant[0], move)
	}
	if i := slices.IndexFunc(tables, takesReplies); i >= 0 {
		return r.play(ctx, tables[i], move)
	}
	return refuse("There is nothing to guess here. Start a game with `/hangman` or `/bagels`. A daily is played by its own controls.")
}

func takesReplies(t table) bool { return t.match.Placement() == games.InChannel }

func (r *request) accepting(ctx context.Context, tables []table, move games.Move) []table {
	env := r.env(ctx)
	return slices.DeleteFunc(slices.Clone(tables), func(t table) bool { return !t.match.Accepts(move, env) })
}
