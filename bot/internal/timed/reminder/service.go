// Package reminder sends a direct message in a server's evening to each player who has
// asked for one, and whose daily streak is at risk.
//
// A reminder is claimed before it leaves, so a crash between the claim and the post
// loses that one reminder.
package reminder

import (
	"context"
	"log/slog"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/reminders"
)

// stop ends a player's reminders, from every server.
const stop screen.Verb = "stop"

// API is the calls that reminders need. *discord.Client is one.
type API interface {
	OpenDM(ctx context.Context, user discord.ID) (discord.ID, error)
	Post(ctx context.Context, send discord.Send, cause string) (discord.ID, error)
}

// A Service answers the buttons about reminders, and sends them.
type Service struct {
	Store *storage.Store
	API   API
	Log   *slog.Logger
	Now   func() time.Time
	// Env is that of play.Service.
	Env func(ctx context.Context, r *request.Request, readErr *error) engine.Env
	// Member reports whether the bot is in a server, if that is known.
	Member func(guild discord.ID) (member, known bool)
}

// Answer answers engine.RemindMe, and the button that stops reminders.
func (s *Service) Answer(ctx context.Context, r *request.Request) error {
	if r.Control.Verb != stop {
		return s.start(ctx, r)
	}
	err := s.Store.Reminders.StopAll(ctx, r.User.ID)
	if err == nil {
		r.Replace(screen.New(r.Say(text.New("reminder.stopped"))))
	}
	return err
}

func (s *Service) start(ctx context.Context, r *request.Request) error {
	switch {
	case !r.Place.MayRemind():
		return text.New("reminder.cannot_send").Err()
	case r.Banned:
		return text.New("move.banned").Err()
	}
	wish := reminders.Wish{Player: r.User.ID, Asked: r.Now, Channel: r.Place.Channel, Language: string(r.Locale)}
	if err := s.Store.Reminders.Start(ctx, r.Place.Guild, wish); err != nil {
		return err
	}
	evening := reminders.Evening(r.Settings, r.Settings.Today(r.Now).Day)
	c := engine.Canvas{Scene: r.OwnScene()}
	c.Screen.Private, c.Accent = true, screen.Neutral
	c.Heading(text.New("reminder.started_title"))
	c.Line(text.New("reminder.started").With("Time", format.TimeOfDay(evening)))
	c.Small(text.New("reminder.terms").Int("Ignored", mostIgnored))
	c.Buttons(stopButton(&c))
	r.Send(c.Screen)
	return nil
}

func stopButton(c *engine.Canvas) screen.Button {
	return screen.Control{Game: engine.RemindMe.Game, Verb: stop}.Button(c.Say(text.New("reminder.stop")), screen.Plain)
}
