package bot

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/games/screen"
	"parlor/games/text"
)

const reportFix = "send this whole output with a bug report; it holds no secret"

// A Sample is one kind of screen, as the bot has drawn it in each language.
type Sample struct {
	Name  string
	Drawn map[text.Language]Change
}

// A Change is a message as it is posted, and as an edit leaves it.
type Change struct{ Before, After screen.Screen }

// TryLive posts each sample in a channel, edits it and deletes it, and reports how each
// went. When ctx ends, it first deletes the message that is up.
func (d *Doctor) TryLive(ctx context.Context, channel discord.ID, samples []Sample, report func(...Finding)) {
	t := &trial{client: d.client, channel: channel, report: report}
	t.tryNonce(context.WithoutCancel(ctx))
	for _, sample := range samples {
		t.trySample(ctx, sample)
		// A message that gains a picture by an edit has been refused where a post was not.
		if after := sample.Drawn[text.English].After; slices.ContainsFunc(after.Body, isPicture) {
			t.trySample(ctx, Sample{"a text that becomes " + sample.Name, map[text.Language]Change{text.English: {notice, after}}})
		}
	}
	if t.posted > 0 && t.deleted == t.posted {
		report(NewFine("cleaning up", "deleted "+count(t.deleted, "message")+", which is all that were posted"))
	}
}

var notice = screen.New("Parlor is testing its messages here. Each one is deleted at once.")

func isPicture(part screen.Part) bool {
	_, is := part.(screen.Picture)
	return is
}

// A trial is one run of TryLive.
type trial struct {
	client          *discord.Client
	channel         discord.ID
	report          func(...Finding)
	posted, deleted int
	// stopped is set by a failure that every later call would meet, or that leaves a message behind.
	stopped bool
	// noUploads is set once an upload is forbidden. Each such refusal counts toward a ban.
	noUploads bool
}

// tryNonce also finds out whether the bot can use the channel at all.
func (t *trial) tryNonce(ctx context.Context) {
	cause := rand.Text()
	first, err := t.post(ctx, notice, cause)
	if first != 0 {
		defer t.delete(ctx, first)
	}
	if t.stopped = err != nil; t.stopped {
		t.report(NewProblem("channel", err.Error(), "check the id, that the bot has been invited to that server, and that it has View Channel and Send Messages there"))
		return
	}
	second, err := t.post(ctx, notice, cause)
	switch {
	case err != nil:
		t.report(NewProblem("nonce", err.Error(), reportFix))
	case second != first:
		t.report(NewProblem("nonce", "a repeated post made a second message, so a board may show twice after a network fault", reportFix))
	default:
		t.report(NewFine("nonce", "a repeated post made no second message"))
	}
	if second != 0 && second != first {
		t.delete(ctx, second)
	}
}

func (t *trial) trySample(ctx context.Context, sample Sample) {
	var passed []string
	for _, language := range slices.Sorted(maps.Keys(sample.Drawn)) {
		change := sample.Drawn[language]
		uploads := len(change.Before.Files())+len(change.After.Files()) > 0
		if t.stopped || ctx.Err() != nil || uploads && t.noUploads {
			break
		}
		// A call that is cut short may post a message whose id nobody learns.
		err := t.tryChange(context.WithoutCancel(ctx), change)
		subject := fmt.Sprintf("%s (%s)", sample.Name, language)
		switch {
		case err == nil:
			passed = append(passed, string(language))
		case uploads && errors.Is(err, discord.ErrForbidden):
			t.noUploads = true
			t.report(NewProblem(subject, err.Error(), "give the bot Attach Files there; no other upload is tried"))
		case errors.Is(err, discord.ErrRejected), errors.Is(err, discord.ErrBlocked), errors.Is(err, discord.ErrTooLarge), errors.Is(err, discord.ErrMessageGone):
			t.report(NewProblem(subject, err.Error(), reportFix))
		default:
			t.stopped = true
			t.report(NewProblem(subject, err.Error(), "the test stops here; mend that, and try again"))
		}
	}
	if len(passed) > 0 {
		t.report(NewFine(sample.Name, "posted and edited in "+strings.Join(passed, ", ")))
	}
}

func (t *trial) tryChange(ctx context.Context, change Change) error {
	message, err := t.post(ctx, change.Before, rand.Text())
	if message != 0 {
		defer t.delete(ctx, message)
	}
	if err != nil {
		return err
	}
	return t.client.Edit(ctx, t.send(change.After), message)
}

func (t *trial) post(ctx context.Context, s screen.Screen, cause string) (discord.ID, error) {
	message, err := t.client.Post(ctx, t.send(s), cause)
	if message == 0 && !errors.Is(err, discord.ErrNoEffect) {
		t.posted++
		t.report(NewProblem("cleaning up", "a post got no answer, so it may have stayed in the channel", "delete it by hand"))
	}
	return message, err
}

func (t *trial) delete(ctx context.Context, message discord.ID) {
	t.posted++
	if err := t.client.Delete(ctx, t.channel, message); err != nil {
		t.stopped = true
		t.report(NewProblem("cleaning up", err.Error(), fmt.Sprintf("the test stops here; delete its message, %d, by hand", message)))
		return
	}
	t.deleted++
}

func (t *trial) send(s screen.Screen) discord.Send {
	return discord.Send{Channel: t.channel, Priority: discord.Urgent, Render: func() screen.Screen { return harmless(s) }}
}

// harmless returns a screen that pings nobody, and whose controls a running bot refuses.
// No game has its name in capitals, and they keep each control's length.
func harmless(s screen.Screen) screen.Screen {
	harmlessRow := func(row screen.Row) screen.Row {
		row.Buttons = slices.Clone(row.Buttons)
		for i, button := range row.Buttons {
			row.Buttons[i].Game = strings.ToUpper(button.Game)
		}
		if row.Menu != nil {
			row.Menu = new(*row.Menu)
			// What was picked is a channel or a role that Discord does not have.
			row.Menu.Game, row.Menu.Picked = strings.ToUpper(row.Menu.Game), nil
		}
		return row
	}
	copied := screen.Screen{Accent: s.Accent}
	for _, part := range s.Body {
		switch p := part.(type) {
		case screen.Row:
			part = harmlessRow(p)
		case screen.Section:
			p.Button.Game = strings.ToUpper(p.Button.Game)
			part = p
		}
		copied.Add(part)
	}
	for _, row := range s.Rows {
		copied.Rows = append(copied.Rows, harmlessRow(row))
	}
	return copied
}
