package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/letters"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// Chat returns the request that a message makes, or nil if it is only chat. It
// decides from memory alone.
func (s *Service) Chat(chat *discord.Chat) (*request.Request, request.Route) {
	if chat.Author.Bot || chat.System {
		return nil, request.Route{}
	}
	where := place.Of(chat.Guild, chat.Channel)
	typed, mentioned := withoutMention(chat.Text, s.App.BotID)
	overheard := where.InServer && !mentioned && chat.ReplyToAuthor != s.App.BotID

	var route request.Route
	switch {
	// Discord does not say whose message a deleted one was.
	case chat.ReplyTo != 0 && (chat.ReplyToAuthor == s.App.BotID || chat.ReplyToAuthor == 0):
		route = s.route(func(t *try, ctx context.Context) error { return t.reply(ctx, chat, typed) })
	case chat.ReplyTo == 0 && !overheard && (mentioned && typed == "" || letters.Fold(strings.Trim(typed, " /!?.")) == "HELP"):
		route = s.route((*try).pointToHelp)
	case chat.ReplyTo == 0 && (!overheard || engine.IsBareGuess(typed) && s.mayGuessInChat(chat.Guild)):
		route = s.route(func(t *try, ctx context.Context) error { return t.bareGuess(ctx, typed) })
	default:
		return nil, route
	}
	r := request.New(where)
	r.Event, r.User, r.Overheard = chat.ID, chat.Author, overheard
	return r, route
}

// mayGuessInChat is false only where chat guesses are known to be off.
func (s *Service) mayGuessInChat(guild discord.ID) bool {
	on, known := s.chatGuesses.Get(guild)
	return on || !known
}

// NoteSettings is told of a server's new settings.
func (s *Service) NoteSettings(guild discord.ID, settings servers.Settings) {
	s.chatGuesses.Add(guild, settings.ChatGuesses)
}

// withoutMention removes a leading mention of the bot.
func withoutMention(typed string, bot discord.ID) (rest string, mentioned bool) {
	rest, mentioned = strings.CutPrefix(strings.TrimSpace(typed), "<@")
	if mentioned {
		rest, mentioned = strings.CutPrefix(strings.TrimPrefix(rest, "!"), strconv.FormatUint(bot, 10)+">")
	}
	if !mentioned {
		return typed, false
	}
	return rest, true
}

// reply plays a reply to one of the bot's messages.
func (t *try) reply(ctx context.Context, chat *discord.Chat, typed string) error {
	t.byReply = true
	ids := parseControls(chat.ReplyToControls)
	shown, err := t.shownBy(ctx, chat.ReplyTo, ids)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	isBlank, onBoard := strings.TrimSpace(typed) == "", err == nil && shown.TakesReplies()
	switch {
	case !isBlank && onBoard:
		return t.guessInChat(ctx, shown, typed)
	case !isBlank:
		return t.shorthand(ctx, ids, typed)
	case t.Place.HearsAllReplies || t.service.App.MessageContent:
		return nil // Discord gave all the text, so the reply is only a picture or a sticker.
	case !onBoard:
		return t.makeRepliable(ctx, ids)
	case t.boards.Screen(shown.Session).IsAnswer:
		return t.remark(ctx, shown, text.New("reply.unreadable"))
	}
	return t.remark(ctx, shown, text.New("reply.ping_off"))
}

// shownBy returns the running game that a message is or was the board of, or
// storage.ErrNotFound. Somebody else's own game is found only by its controls.
func (t *try) shownBy(ctx context.Context, message discord.ID, controls []screen.Control) (paint.Game, error) {
	running, err := t.store.Sessions.RunningFor(ctx, t.Place.Guild, t.Place.Channel, t.User.ID)
	if err != nil {
		return paint.Game{}, err
	}
	if i := slices.IndexFunc(running, func(s *sessions.Session) bool { return t.boards.Shows(ctx, s, message) }); i >= 0 {
		return t.decode(ctx, running[i])
	}
	if len(controls) == 0 || controls[0].Lasting {
		return paint.Game{}, storage.ErrNotFound
	}
	g, err := t.load(ctx, controls[0].Session)
	if err == nil && (g.Session.Over() || g.Session.Channel != t.Place.Channel) {
		err = storage.ErrNotFound
	}
	return g, err
}

// bareGuess plays a message that replies to nothing: anything in a DM or after a mention
// of the bot, and a lone letter or number where the server has asked for that.
func (t *try) bareGuess(ctx context.Context, typed string) error {
	// If an admin has changed the setting since it was read, the change stands.
	t.service.chatGuesses.ContainsOrAdd(t.Place.Guild, t.Settings.ChatGuesses)
	if t.Overheard && !t.Settings.ChatGuesses {
		return nil
	}
	move, env := engine.Move{Verb: engine.Guess, Text: typed, InChat: true}, t.env(ctx)
	hasBoard := false
	for g := range t.playable(ctx) {
		if g.IsPrivate() { // Chat could not repaint a private board.
			continue
		}
		if hasBoard = true; g.Match.Accepts(move, env) {
			return t.guessInChat(ctx, g, typed)
		}
	}
	if hasBoard || t.Overheard || t.readErr != nil {
		return t.readErr
	}
	return t.pointToHelp(ctx)
}

// pointToHelp answers somebody who talks to the bot, as they would to other bots.
func (t *try) pointToHelp(context.Context) error {
	t.AnswersInChannel = true
	return text.New("reply.use_help").Err()
}

// guessInChat shows a refusal or a failure on the board, because chat gets no
// message of its own.
func (t *try) guessInChat(ctx context.Context, g paint.Game, typed string) error {
	err := t.play(ctx, g, engine.Move{Verb: engine.Guess, Text: typed, InChat: true})
	reason, refused := errors.AsType[*text.Error](err)
	switch {
	case engine.IsChat(err):
		return err
	case refused:
		return cmp.Or(t.remark(ctx, g, reason.Message), err)
	case errors.Is(err, storage.ErrUnavailable):
		t.Told = t.remark(ctx, g, request.Apology(err)) == nil
	}
	return err
}

// remark paints the game as it is on disk, with a word for the player in its
// status line. Nothing is saved.
func (t *try) remark(ctx context.Context, g paint.Game, remark text.Message) error {
	g, err := t.decode(ctx, g.Session)
	if err != nil {
		return err
	}
	f := t.frame(g)
	f.Scene.Notice = f.Scene.Language.Say(text.New("reply.remark").Nest("Name", format.Name(t.User.Name)).Nest("Remark", remark))
	t.boards.Show(f)
	return nil
}
