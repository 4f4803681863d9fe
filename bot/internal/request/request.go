// Package request carries one thing that the bot has to do, from its arrival to its
// answer: a command, a control, a form, a reply or a job.
package request

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/place"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/respond"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/audit"
	"parlor/storage/players"
)

// A Request says who wants something and where, and answers them.
type Request struct {
	Place place.Place
	// Language is that of private answers. Locale is the user's on Discord, if it is
	// known and has a catalog.
	Language, Locale text.Language
	// Event and User are zero for a job.
	Event discord.ID
	User  discord.User
	// Interaction and Responder are nil for chat and jobs.
	Interaction *discord.Interaction
	Responder   *respond.Responder
	// Control is the one that was used, if any.
	Control screen.Control
	// Overheard marks chat that may not have been meant for the bot.
	Overheard bool

	// Now and Requester are read afresh for each try.
	Now time.Time
	storage.Requester
	// HasTurn tells that no other request is changing the channel's shared games.
	HasTurn bool
	// AnswersInChannel is set by a handler whose chat was plainly meant for the bot,
	// and has no board to show a refusal on.
	AnswersInChannel bool
	// Told is set by a handler that has itself shown the error that it returns.
	Told bool
	// Action is what a Logged route logs. Its handler may reword it before saving.
	Action audit.Action

	received time.Time
}

// New returns a request that has just arrived.
func New(p place.Place) *Request {
	return &Request{Place: p, Language: p.Language, received: time.Now()}
}

// SetPreferences has the rest of the request follow preferences that it has changed.
func (r *Request) SetPreferences(p players.Preferences) {
	r.Preferences = p
	r.chooseLanguages()
}

// chooseLanguages applies the settings and the preferences.
func (r *Request) chooseLanguages() {
	r.Place.Language = policy.Language(r.Settings)
	r.Language = cmp.Or(text.Language(r.Preferences.Language), r.Locale, r.Place.Language)
	if !r.Place.InServer {
		r.Place.Language = r.Language
	}
	if r.Responder != nil {
		r.Responder.SetLanguage(r.Language)
	}
}

// Option returns the value of a command's option or a form's field, or "".
func (r *Request) Option(name string) string { return r.Interaction.Option(name).Value }

// IsAdmin reports whether the user may change the server's settings.
func (r *Request) IsAdmin() bool {
	return r.Place.InServer && r.userMay(discordgo.PermissionManageServer)
}

// IsManager reports whether the user is an admin, or has the manager role and is not banned.
func (r *Request) IsManager() bool {
	return r.IsAdmin() || r.Interaction != nil && !r.Banned && slices.Contains(r.Interaction.Roles, r.Settings.ManagerRole)
}

// MaySeeStandings reports whether the user may see the ranks and points of others.
func (r *Request) MaySeeStandings() bool { return !r.Settings.AdminStandings || r.IsAdmin() }

// IsModerator reports whether the user may stop anybody's game.
func (r *Request) IsModerator() bool { return r.userMay(discordgo.PermissionManageMessages) }

func (r *Request) userMay(permission int64) bool {
	return r.Interaction != nil && r.Interaction.Guild != 0 && discord.Lacking(r.Interaction.UserPermissions, permission) == 0
}

// SharedScene returns how a board that everybody sees is drawn.
func (r *Request) SharedScene() engine.Scene {
	scene := policy.Scene(r.Settings)
	scene.Language = r.Place.Language
	return scene
}

// OwnScene returns how what only the user sees is drawn.
func (r *Request) OwnScene() engine.Scene {
	scene := r.SharedScene()
	scene.Look, scene.Language = cmp.Or(layout.Look(r.Preferences.Look), scene.Look), r.Language
	if r.Preferences.Colour != nil {
		scene.Colour = *r.Preferences.Colour
	}
	return scene
}

// Shared returns the request as one whose answers everybody reads.
func (r *Request) Shared() *Request {
	shared := *r
	shared.Language, shared.Preferences = r.Place.Language, players.Preferences{}
	return &shared
}

// Say words messages for the user, one to a line. Empty ones are left out.
func (r *Request) Say(lines ...text.Message) string {
	return r.OwnScene().Look.Punctuate(Lines(r.Language, lines...))
}

// Lines words messages one to a line, within Discord's limit. Empty ones are left out.
func Lines(language text.Language, lines ...text.Message) string {
	worded := make([]string, 0, len(lines))
	for _, line := range lines {
		if !line.IsZero() {
			worded = append(worded, language.Say(line))
		}
	}
	return strings.Join(worded, "\n")
}

// Send answers with a message, without waiting for Discord. Chat and jobs have
// nobody to answer.
func (r *Request) Send(m screen.Screen) {
	if r.Responder != nil {
		r.Responder.SendSoon(m)
	}
}

// Tell answers privately.
func (r *Request) Tell(lines ...text.Message) {
	r.Send(screen.Private(r.Say(lines...)))
}

// TellWithFile answers privately, with a file attached.
func (r *Request) TellWithFile(file screen.File, lines ...text.Message) {
	s := screen.Private(r.Say(lines...))
	s.Add(file)
	r.Send(s)
}

// Replace answers a control by changing the message that holds it.
func (r *Request) Replace(m screen.Screen) { r.Responder.Replace(m) }

// CancelControl names the button that declines a Confirm.
const CancelControl = "cancel"

// Confirm asks privately before something that cannot be undone.
func (r *Request) Confirm(question, label text.Message, yes screen.Control) {
	no := screen.Control{Game: CancelControl}.Button(r.Say(text.New("confirm.cancel")), screen.Plain)
	r.Send(screen.Private(r.Say(question), yes.Button(r.Say(label), screen.Red), no))
}

// Cancel answers the CancelControl.
func Cancel(_ context.Context, r *Request) error {
	r.Replace(screen.New(r.Say(text.New("confirm.cancelled"))))
	return nil
}
