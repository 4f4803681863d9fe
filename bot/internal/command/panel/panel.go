// Package panel builds the private screens of commands: cards that change in place, their
// pages, confirmations and forms, and the settings on them.
package panel

import (
	"context"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
)

// ErrUnknown refuses a control that no panel shows.
var ErrUnknown = text.New("request.unknown_control").Err()

// Route returns the route of a panel's controls. They are logged, and one admin's are
// taken in order, so that the last tap wins.
func Route(route request.Route) request.Route {
	route.Logged, route.InOrder = true, true
	return route
}

// New returns a private card that starts with some lines.
func New(r *request.Request, lines ...text.Message) screen.Screen {
	card := screen.Private(r.Say(lines...))
	card.Accent = screen.Neutral
	return card
}

// Show answers a command with a new message, and a control by changing its own.
func Show(r *request.Request, card screen.Screen) {
	if r.Control.Game == "" {
		r.Send(card)
	} else {
		r.Replace(card)
	}
}

// Button returns a plain button.
func Button(r *request.Request, label text.Message, control screen.Control) screen.Button {
	return control.Button(r.Say(label), screen.Plain)
}

// Back returns the button that leads back to the screen before.
func Back(r *request.Request, control screen.Control) screen.Button {
	return Button(r, text.New("panel.back"), control)
}

// Confirm turns a panel into a question about something that cannot be undone.
func Confirm(r *request.Request, label text.Message, yes, no screen.Control, question ...text.Message) {
	card := New(r, question...)
	card.Buttons(yes.Button(r.Say(label), screen.Red), Button(r, text.New("confirm.cancel"), no))
	r.Replace(card)
}

// Paged cuts a list into pages. It has one even if the list is empty.
func Paged[T any](list []T, onAPage int) [][]T {
	if len(list) == 0 {
		return [][]T{nil}
	}
	return slices.Collect(slices.Chunk(list, onAPage))
}

// Turn returns the page that a control's Round names, from zero, or the nearest that there
// is. Copies of the control lead to the pages before and after it.
func Turn(r *request.Request, control screen.Control, pages int) (page int, buttons []screen.Button) {
	if page = min(max(control.Round, 0), pages-1); pages == 1 {
		return page, nil
	}
	// Both are always there, so that Next stays under the thumb.
	previous, next := Button(r, text.New("pages.previous"), control), Button(r, text.New("pages.next"), control)
	previous.Round, previous.Disabled = page-1, page == 0
	next.Round, next.Disabled = page+1, page == pages-1
	return page, []screen.Button{previous, next}
}

// OpenForm answers with a form, which comes back as the control.
func OpenForm(r *request.Request, control screen.Control, title text.Message, fields ...screen.Field) {
	form, responder := screen.Form{Control: control, Title: r.Say(title), Fields: fields}, r.Responder
	responder.Go(func(ctx context.Context) error { return responder.OpenForm(ctx, form) })
}

// IsFilledIn reports whether a request is a form that has come back.
func IsFilledIn(r *request.Request) bool { return r.Interaction.Kind == discord.ModalSubmit }

// Download returns the message that hands over an exported sheet.
func Download(r *request.Request, about text.Message, export format.Export) screen.Screen {
	m := screen.Private(r.Say(about, text.New("sheets.which")))
	m.Add(export.Files...)
	return m
}
