package request

import (
	"context"

	"parlor/games/engine"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/control"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/games/text"
)

// ReopenControl names the button that lets games go on after a server's settings were damaged.
const ReopenControl = "reopen"

// checkDamage refuses what a server's lost settings may have ruled out. Admins can
// still run the bot, and each of their commands tells them how to set things right.
func (r *Request) checkDamage(route Route) error {
	if !r.Settings.Damaged || r.User.ID == 0 {
		return nil
	}
	allowed := route.DespiteDamage || r.IsAdmin() && (route.AdminOnly || route.ManagerOnly)
	switch {
	case allowed && r.IsAdmin() && r.Interaction.Kind == discord.Command:
		notice, responder := r.damageNotice(), r.Responder
		responder.AfterAnswer(func(ctx context.Context) error { _, err := responder.Send(ctx, notice); return err })
		return nil
	case allowed:
		return nil
	case r.IsAdmin():
		r.Send(r.damageNotice())
		r.Told = true
	}
	r.AnswersInChannel = r.Responder == nil && !r.Overheard
	return policy.ErrDamaged
}

func (r *Request) damageNotice() discord.Message {
	reopen := control.ID{Control: engine.Control{Game: ReopenControl}}.Button(r.Say(text.New("damage.reopen")), discordgo.PrimaryButton)
	return discord.Message{Content: r.Say(text.New("damage.notice")), Private: true, Components: control.Rows(reopen)}
}
