package admin

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
)

func checkLine(ok bool, what, fix text.Message) text.Message {
	if ok {
		return text.New("check.yes").Nest("What", what)
	}
	return text.New("check.no").Nest("What", what).Nest("Fix", fix)
}

func (a *Admin) check(ctx context.Context, r *request.Request) error {
	lines := []text.Message{text.New("check.title")}
	report := func(ok bool, what, fix text.Message) { lines = append(lines, checkLine(ok, what, fix)) }
	permission := func(bits int64, name, loss text.Message) {
		if !r.Place.ByInteractions { // Without the bot user there is no role to give it to.
			report(r.Place.BotMay(bits), name, text.New("check.allow").Nest("Loss", loss))
		}
	}

	if r.Place.ByInteractions {
		report(false, text.New("check.member"), text.New("check.member_fix").With("Link", a.InviteLink))
	}
	permission(discordgo.PermissionViewChannel, text.New("check.view"), text.New("check.view_loss"))
	if r.Place.Parent == 0 {
		permission(discordgo.PermissionSendMessages, text.New("check.send"), text.New("check.send_loss"))
	}
	if r.Interaction.Voice {
		permission(discordgo.PermissionVoiceConnect, text.New("check.connect"), text.New("check.send_loss"))
	}
	permission(discordgo.PermissionSendMessagesInThreads, text.New("check.threads"), text.New("check.threads_loss"))
	if !r.Place.MayAttach {
		lines = append(lines, text.New("activity.no_attach"))
	} else if !r.Place.ByInteractions {
		report(true, text.New("activity.attach"), text.Message{})
	}
	if r.Settings.Damaged {
		report(false, text.New("check.allowed"), text.New("damage.paused"))
	} else {
		report(policy.AllowsGamesIn(r.Settings, r.Place), text.New("check.allowed"), text.New("check.allowed_fix"))
	}
	if r.Settings.ChatGuesses {
		report(a.App.MessageContent, text.New("check.chat"), text.New("check.chat_fix"))
	}
	if r.Interaction.PrivateThread {
		lines = append(lines, text.New("check.private_thread"))
	}
	champion, err := a.checkChampion(ctx, r)
	if err != nil {
		return err
	}
	paused, why, err := a.Schedules.Problems(ctx, r)
	if err == nil {
		r.Send(panel.New(r, slices.Concat(lines, champion, []text.Message{paused}, why)...))
	}
	return err
}

// checkChampion returns the lines of /parlor check on the champion's role: what is
// wrong now, or else what went wrong when it last changed hands.
func (a *Admin) checkChampion(ctx context.Context, r *request.Request) ([]text.Message, error) {
	champions, err := a.Store.Champions.Get(ctx, r.Place.Guild)
	if err != nil {
		return nil, err
	}
	role, last := r.Settings.ChampionRole, policy.RoleProblem(champions.Problem)
	var problem policy.RoleProblem
	if role != 0 {
		roles, err := policy.ReadRoles(ctx, a.Client, r.Place.Guild, a.App.BotID, discord.Urgent)
		if err != nil {
			a.Log.Warn("a server's roles were not read", "guild", r.Place.Guild, "error", err)
			return []text.Message{text.New("check.champion_unknown")}, nil
		}
		problem = roles.AsPrize(role, r.Settings)
	}
	switch what := text.New("check.champion"); {
	case problem != "":
		return []text.Message{checkLine(false, what, problem.Message(role))}, nil
	case last == policy.RoleNotTaken, role == 0 && last.IsBots():
		return []text.Message{checkLine(false, text.New("check.champion_taken"), policy.RoleNotTaken.Message(role))}, nil
	case role == 0:
		return nil, nil
	case last != "":
		return []text.Message{checkLine(false, text.New("check.champion_given"), text.New("check.champion_retry"))}, nil
	default:
		return []text.Message{checkLine(true, what, text.Message{})}, nil
	}
}
