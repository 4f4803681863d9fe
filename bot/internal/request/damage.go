package request

import (
	"context"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/games/screen"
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

func (r *Request) damageNotice() screen.Screen {
	reopen := screen.Control{Game: ReopenControl}.Button(r.Say(text.New("damage.reopen")), screen.Primary)
	return screen.Private(r.Say(text.New("damage.notice")), reopen)
}
