// Package privacy declares /privacy: a player's own data, to see or to delete.
package privacy

import (
	"context"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

const forgetControl = "forget"

// Privacy answers /privacy.
type Privacy struct {
	Store *storage.Store
	// Policy comes from PolicyLink.
	Policy text.Message
	// BeforeForget undoes on Discord what only a player's data tells of.
	BeforeForget func(ctx context.Context, player discord.ID) error
}

// inLink escapes what would end a link in Markdown.
var inLink = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20")

// PolicyLink returns a line that links the host's privacy policy, or none if there is no address.
func PolicyLink(address string) text.Message {
	if address == "" {
		return text.Message{}
	}
	return text.New("privacy.policy").With("Link", inLink.Replace(address))
}

// Command returns /privacy.
func (p Privacy) Command() command.Command {
	confirm := command.Controls{forgetControl: request.ForAnyone(p.forget)}
	return command.Command{Name: "privacy", About: text.New("about.privacy"), UserInstall: true, Sub: []command.Command{
		{Name: "export", About: text.New("about.privacy_export"), Route: request.ForAnyone(p.export)},
		{Name: "forget", About: text.New("about.privacy_forget"), Route: request.ForAnyone(p.askToForget), Controls: confirm},
	}}
}

func (p Privacy) export(ctx context.Context, r *request.Request) error {
	data, err := p.Store.Export(ctx, r.User.ID, r.Place.Guild)
	if err == nil {
		r.TellWithFile(screen.File{Name: "parlor-data.json", ContentType: "application/json", Data: data}, text.New("privacy.export"), p.Policy)
	}
	return err
}

func (p Privacy) askToForget(_ context.Context, r *request.Request) error {
	question := text.Verbatim(request.Lines(r.Language, text.New("privacy.forget_question"), p.Policy))
	r.Confirm(question, text.New("privacy.forget_button"), screen.Control{Game: forgetControl})
	return nil
}

func (p Privacy) forget(ctx context.Context, r *request.Request) error {
	if err := p.BeforeForget(ctx, r.User.ID); err != nil {
		return err
	}
	err := p.Store.Forget(ctx, r.User.ID)
	if err == nil {
		r.Replace(screen.New(r.Say(text.New("privacy.forgotten"))))
	}
	return err
}
