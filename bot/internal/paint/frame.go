package paint

import (
	"cmp"
	"context"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/place"
	"parlor/bot/internal/respond"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/storage/sessions"
)

// A Game is a session and its match, decoded. The match is a copy: changing it
// changes nothing until it is saved.
type Game struct {
	Session *sessions.Session
	Match   *engine.Match
}

// TakesReplies reports whether players guess by replying to the game's board.
func (g Game) TakesReplies() bool { return g.Match.Placement() == engine.InChannel }

// IsPrivate reports whether only one player sees the game's board.
func (g Game) IsPrivate() bool { return g.Match.Placement() == engine.InPrivate }

// A Frame is a saved state that is to be shown.
type Frame struct {
	Game
	Scene engine.Scene
	Place place.Place
	// Priority is that of any call under the global limit that the frame needs.
	Priority discord.Priority
	// Done, if set, is called once the frame is shown, overtaken or put off.
	Done func()

	// Announcement, if any, is posted once the frame is shown.
	Announcement *screen.Screen

	// Responder is the interaction that caused the frame, if one did. The painter
	// answers it.
	Responder *respond.Responder
	// Clicked is the message whose control was used, if that was one of this game's.
	Clicked discord.ID
	// Anew has the Responder post a new board, where the old one is out of reach.
	Anew bool
	// ByReply tells that a reply caused the frame, so its player will want to reply again.
	ByReply bool
	// Receipt answers a command that has had no other answer.
	Receipt string
	// Reply is sent through the Responder in any case.
	Reply *screen.Screen
}

// message draws the frame, for a board that is an interaction's answer or not.
func (f *Frame) message(isAnswer bool) screen.Screen {
	f.Scene.NoReplies = f.Place.ByInteractions || isAnswer && !f.Place.HearsAllReplies
	f.Scene.Session, f.Scene.MayRemind = f.Session.Session, f.Place.MayRemind()
	return f.Match.Board(f.Scene)
}

// WithRolePing makes a screen notify a role, unless that is zero.
func WithRolePing(s screen.Screen, role discord.ID) screen.Screen {
	if role != 0 {
		s.Write(format.Role(role))
		s.PingRole = role
	}
	return s
}

// answersApart reports whether the frame's interaction is not needed to carry the
// board, and so can be answered at once.
func (f *Frame) answersApart() bool {
	return f.Responder != nil && f.Clicked == 0 && f.TakesReplies() && f.Place.MayPost
}

// answer gives the frame's interaction whatever it is still owed.
func (f *Frame) answer(ctx context.Context) error {
	reply := f.Reply
	f.Reply = nil
	switch {
	case f.Responder == nil:
		return nil
	case reply != nil:
		_, err := f.Responder.Send(ctx, *reply)
		return err
	}
	return f.Responder.Finish(ctx, f.Receipt)
}

// answerSoon is answer without the wait.
func (f *Frame) answerSoon() {
	if owed := *f; f.Responder != nil {
		f.Reply = nil
		f.Responder.Go(owed.answer)
	}
}

// absorb takes over what an overtaken frame still had to do for the channel.
func (f *Frame) absorb(earlier *Frame) {
	f.Priority = max(f.Priority, earlier.Priority)
	f.Announcement = cmp.Or(f.Announcement, earlier.Announcement)
}

// drop ends a frame that a later one has overtaken.
func (f *Frame) drop() {
	f.answerSoon()
	f.done()
}

func (f *Frame) done() {
	if f.Done != nil {
		f.Done()
	}
}
