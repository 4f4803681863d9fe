package play

import (
	"context"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
)

// BoardCommand tells, privately and in words, how the user's games here stand.
func (s *Service) BoardCommand() request.Route {
	return s.route(func(t *turn, ctx context.Context) error {
		running, err := t.running(ctx, t.mayPlay)
		if err != nil {
			return err
		}
		if len(running) == 0 {
			return text.New("move.no_board").Err()
		}
		summaries := make([]string, len(running))
		for i, g := range running {
			summaries[i] = g.Match.Narrate(t.env(ctx))
		}
		t.Tell(text.Verbatim(strings.Join(summaries, "\n\n")))
		return nil
	})
}

// narrate gives a player who prefers text a summary of the shared board that they
// have just changed, since a screen reader does not announce an edit.
func (t *turn) narrate(ctx context.Context, f *paint.Frame) {
	if t.Responder == nil || games.Look(t.Preferences.Look) != games.Text || f.IsPrivate() || f.Reply != nil && !f.Reply.Private {
		return
	}
	summary := f.Match.Narrate(t.env(ctx))
	switch isNew := f.Session.Version == 1; {
	case f.Reply != nil:
		summary = f.Reply.Content + "\n" + summary
	case isNew && f.Receipt != "":
		summary = f.Receipt + "\n" + summary // A move's receipt would only repeat the summary.
	}
	if f.Reply == nil {
		f.Reply = &discord.Message{Private: true}
	}
	f.Reply.Content = format.Fit(summary)
}
