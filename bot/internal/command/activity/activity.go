// Package activity declares /parlor activity, which tells an admin how much their server plays.
package activity

import (
	"context"
	"slices"
	"strconv"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/activity"
)

const (
	name = "activity"
	// pick shows the span whose number of days is the control's Arg.
	pick     screen.Verb = "span"
	download screen.Verb = "csv"
)

// A span is how far back the report looks.
type span struct {
	days  int
	label text.Message
}

var spans = []span{{30, text.New("activity.span_month")}, {90, text.New("activity.span_quarter")}, {activity.KeptDays, text.New("activity.span_year")}}

// Command returns the subcommand of /parlor.
func Command(store *storage.Store) command.Command {
	route := request.ForManager(func(ctx context.Context, r *request.Request) error { return answer(ctx, store, r) })
	return command.Command{Name: name, About: text.New("about.activity"), Route: route, Controls: command.Controls{name: route}}
}

func answer(ctx context.Context, store *storage.Store, r *request.Request) error {
	days, err := store.Activity.Days(ctx, r.Place.Guild, r.Settings.Today(r.Now).Day)
	switch {
	case err != nil:
		return err
	case len(days) == 0:
		r.Tell(text.New("activity.nothing"))
		return nil
	case r.Control.Verb == download:
		return sendSheet(r, days)
	}
	picked := slices.IndexFunc(spans, func(s span) bool { return strconv.Itoa(s.days) == r.Control.Arg })
	card, err := draw(r, days, spans[max(picked, 0)])
	if err == nil {
		panel.Show(r, card)
	}
	return err
}

func draw(r *request.Request, days []activity.Day, shown span) (screen.Screen, error) {
	s := panel.New(r, text.New("activity.title"))
	writeMonths(&s, r, days)
	s.Add(screen.Divider{})

	recent := days[max(0, len(days)-shown.days):]
	s.Write(r.Say(describeSpan(recent, shown)))
	if r.Place.MayAttach && r.OwnScene().Look != layout.Text {
		png, err := chart(recent, r.Language)
		if err != nil {
			return s, err
		}
		about := r.Say(text.New("activity.chart").Nest("From", date(recent[0])).Nest("Summary", describePlayers(recent)))
		s.Add(screen.Picture{File: screen.File{Name: "activity.png", ContentType: "image/png", Data: png}, Description: about})
	}
	s.Write(r.Say(describePlayers(recent)))
	s.Write(r.Say(describeGames(recent)...))
	s.SmallPrint(r.Say(text.New("activity.footnote").With("Zone", policy.ZoneName(r.Language, r.Settings))))

	var buttons []screen.Button
	for _, offered := range spans {
		button := panel.Button(r, offered.label, screen.Control{Game: name, Verb: pick, Arg: strconv.Itoa(offered.days)})
		button.Disabled = offered.days == shown.days
		buttons = append(buttons, button)
	}
	s.Buttons(buttons...)
	if r.Place.MayAttach {
		s.Buttons(panel.Button(r, text.New("activity.download"), screen.Control{Game: name, Verb: download}))
	}
	return s, nil
}
