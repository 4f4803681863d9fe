package request

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games/text"
)

// CheckMayJudge keeps a manager from acting on themselves, or against an admin.
func (r *Request) CheckMayJudge(ctx context.Context, client *discord.Client, target discord.ID) error {
	switch {
	case r.IsAdmin():
		return nil
	case target == r.User.ID:
		return text.New("player.not_yourself").Err()
	}
	held, err := client.Member(ctx, r.Place.Guild, target, discord.Urgent)
	if errors.Is(err, discord.ErrMemberGone) {
		return nil
	}
	var roles discord.Hierarchy
	if err == nil {
		roles, err = client.Hierarchy(ctx, r.Place.Guild, discord.Urgent)
	}
	switch {
	case discord.IsRefusal(err):
		return text.New("player.maybe_an_admin").Err()
	case err == nil && (target == roles.Owner || roles.Permissions(held)&discordgo.PermissionManageServer != 0):
		return text.New("player.an_admin").Err()
	}
	return err
}
