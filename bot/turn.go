package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

// A table is a session and its match, decoded for one turn. The match is a copy:
// nothing happens to the game until commit has saved it.
type table struct {
	session *storage.Session
	match   *games.Match
}

// env returns the world as the games see it. A read that fails is kept in
// readErr, and stops the outcome from being used.
func (r *request) env(ctx context.Context) games.Env {
	up, _ := r.gateway.UpSince(r.guild)
	if fault := time.Unix(0, r.lastFault.Load()); fault.After(up) {
		up = fault
	}
	return games.Env{
		Player:    games.Player{ID: r.user.ID, Name: r.user.Name},
		Moderator: r.may(discordgo.PermissionManageMessages),
		Channel:   r.channel, Now: r.now, UpSince: up, Random: r.random,
		Ranked: r.guild != 0, Idle: idleTime(r.settings), DailyLimit: dailyLimit(r.settings),
		Blocked: r.settings.Blocked, Look: games.Look(r.settings.Look),
		Recall: func(name games.Name) []byte {
			value, err := r.store.Memo(ctx, r.guild, storage.Name(name), r.now)
			r.readErr = errors.Join(r.readErr, err)
			return value
		},
		Pack: func(name string) []games.Word {
			words, err := r.readPack(ctx, name)
			if !errors.Is(err, storage.ErrNotFound) {
				r.readErr = errors.Join(r.readErr, err)
			}
			return words
		},
	}
}

// load returns a session of the request's server, or storage.ErrNotFound.
func (r *request) load(ctx context.Context, session id) (table, error) {
	key := storage.Key{Guild: r.guild, Session: session}
	stored, err := r.store.Session(ctx, key)
	if err != nil {
		return table{}, r.discardIfDamaged(ctx, key, err)
	}
	return r.open(ctx, stored)
}

func (r *request) open(ctx context.Context, session *storage.Session) (table, error) {
	players := make([]games.Player, len(session.Players))
	for i, player := range session.Players {
		players[i] = games.Player(player)
	}
	match, err := games.Load(session.State, players)
	if err != nil {
		return table{}, r.discardIfDamaged(ctx, session.Key, fmt.Errorf("%w: %w", storage.ErrDamaged, err))
	}
	return table{session, match}, nil
}

// discardIfDamaged gives up a session that can never go on, so that its channel
// is not stuck. From then on the session is simply not found.
func (r *request) discardIfDamaged(ctx context.Context, key storage.Key, err error) error {
	if !errors.Is(err, storage.ErrDamaged) {
		return err
	}
	r.log.Error("discarding a game; run parlor check", "guild", key.Guild, "session", key.Session, "error", err)
	if err := r.store.Discard(ctx, key); err != nil {
		return err
	}
	return storage.ErrNotFound
}

// running returns the games that hold a slot in the request's channel.
func (r *request) running(ctx context.Context) ([]table, error) {
	sessions, err := r.store.Running(ctx, r.guild, r.channel)
	if err != nil {
		return nil, err
	}
	var tables []table
	for _, session := range sessions {
		switch t, err := r.open(ctx, session); {
		case err == nil:
			tables = append(tables, t)
		case !errors.Is(err, storage.ErrNotFound):
			return nil, err
		}
	}
	return tables, nil
}

// play makes a move, saves it and shows it.
func (r *request) play(ctx context.Context, t table, move games.Move) error {
	outcome, err := t.match.Play(move, r.env(ctx))
	if refusal, ok := errors.AsType[*games.RefusedError](err); ok && r.readErr == nil {
		// Out of the bot's sight only a control can mend a board that missed a paint,
		// and that board's controls may all be stale.
		if f := r.frame(t); f.onBoard && !botMay(r.in, discordgo.PermissionViewChannel) {
			f.reply = &discord.Message{Content: refusal.Sentence, Private: true}
			r.show(f)
			return nil
		}
	}
	return r.carryOut(ctx, t.session, outcome, err)
}

// carryOut does what a game asked for, or returns why it could not be asked.
// session is the one that outcome.Match is to be saved as.
func (r *request) carryOut(ctx context.Context, session *storage.Session, outcome games.Outcome, refusal error) error {
	switch {
	case r.readErr != nil:
		return r.readErr
	case refusal != nil:
		return refusal
	case outcome.Start != nil:
		return r.start(ctx, *outcome.Start)
	case outcome.Form != nil:
		r.openForm(*outcome.Form)
		return nil
	case outcome.Discard:
		return r.store.Discard(ctx, session.Key)
	}

	saved, err := r.commit(ctx, session, outcome)
	if err != nil {
		return err
	}
	var reply *discord.Message
	if outcome.Reply != nil {
		m := boardMessage(*outcome.Reply, 0)
		m.Private = !outcome.Public
		reply = &m
	}
	if saved != nil {
		f := r.frame(table{saved, outcome.Match})
		f.receipt, f.reply = outcome.Receipt, reply
		r.show(f)
	} else if reply != nil {
		r.send(*reply)
	}
	return nil
}

// commit writes the match, its memos and its results in one transaction, and
// returns the session as saved, if the match changed.
func (r *request) commit(ctx context.Context, session *storage.Session, outcome games.Outcome) (*storage.Session, error) {
	if outcome.Match == nil && len(outcome.Memos) == 0 {
		return nil, nil
	}
	change := storage.Change{Guild: r.guild, Event: r.event, At: r.now}
	if match := outcome.Match; match != nil {
		state, err := match.Save()
		if err != nil {
			return nil, err
		}
		next := *session
		next.State, next.Deadline, next.Players = state, match.Deadline(), nil
		for _, player := range match.Players() {
			next.Players = append(next.Players, storage.Player(player))
		}
		change.Session = &next
	}
	for _, m := range outcome.Memos {
		change.Memos = append(change.Memos, storage.Memo{Name: storage.Name(m.Name), Was: m.Was, Value: m.Value, Expires: m.Expires})
	}
	for _, res := range outcome.Results {
		change.Results = append(change.Results, storage.Result{
			Player: storage.Player(res.Player), Game: res.Game, Record: res.Record, Won: res.Won, Tied: res.Tied, Points: res.Points, Tag: res.Tag,
		})
	}

	saved, err := r.store.Apply(ctx, change)
	if errors.Is(err, storage.ErrDamaged) && change.Session != nil {
		// The game could never be scored, so it could never end.
		return nil, errors.Join(err, r.store.Discard(ctx, session.Key))
	}
	return saved, err
}

// frame returns a table's board as this request would have it painted.
func (r *request) frame(t table) frame {
	return frame{
		table:   t,
		scene:   games.Scene{Look: games.Look(r.settings.Look), Colour: !r.settings.NoColour},
		via:     r.answer,
		onBoard: r.answer != nil && r.answer.fromMessage() && r.control.session == t.session.Session,
	}
}

// show hands a frame to its board's painter.
func (r *request) show(f frame) {
	p := r.room.painters[f.session.Key]
	if p == nil {
		room := r.room
		p = r.studio.newPainter(f.session, func() { r.rooms.rest(room) })
		room.painters[f.session.Key] = p
	}
	p.submit(f)
}
