package localdiscord

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func memberPath(g *Guild, u *User) string {
	return "/guilds/" + g.ID.String() + "/members/" + u.ID.String()
}

func TestGivingARole(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil        func(*Role, *User)
		status, code int
	}{
		"allowed":         {func(*Role, *User) {}, 204, 0},
		"an admin's bot":  {func(r *Role, _ *User) { r.Guild.BotRole().Set(RoleSettings{Position: 9, Permissions: Administrator}) }, 204, 0},
		"no Manage Roles": {func(r *Role, _ *User) { r.Guild.BotRole().Set(RoleSettings{Position: 9}) }, 403, 50013},
		"above the bot":   {func(r *Role, _ *User) { r.Raise() }, 403, 50013},
		"managed":         {func(r *Role, _ *User) { r.Set(RoleSettings{Position: 1, Managed: true}) }, 403, 50013},
		"deleted":         {func(r *Role, _ *User) { r.Delete() }, 404, 10011},
		"the member left": {func(r *Role, u *User) { r.Guild.Leave(u) }, 404, 10007},
		"the bot left":    {func(r *Role, _ *User) { r.Guild.RemoveBot() }, 403, 50001},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			g, ann := f.general.Guild, f.ann.User
			g.BotRole().Set(RoleSettings{Position: 1, Permissions: ManageRoles, Managed: true})
			champion := g.Role("Champion")
			tc.spoil(champion, ann)
			for _, method := range []string{"PUT", "PUT", "DELETE", "DELETE"} {
				f.want(f.call(method, memberPath(g, ann)+"/roles/"+champion.ID.String(), ""), tc.status, tc.code)
				equal(t, "held after "+method, slices.Contains(champion.Holders(), ann), method == "PUT" && tc.code == 0)
			}
			equal(t, "violations", len(f.Violations()), 0)
		})
	}
}

func TestMembersLeaveAndReturn(t *testing.T) {
	f := setUp(t, Options{})
	g, ann, mods := f.general.Guild, f.ann.User, f.general.Guild.Role("Mods")
	mods.Give(ann)
	equal(t, "has the role", strings.Contains(f.call("GET", memberPath(g, ann), "").body, `"roles":["`+mods.ID.String()+`"]`), true)

	g.Leave(ann)
	f.want(f.call("GET", memberPath(g, ann), ""), 404, 10007)
	_, err := f.ann.Say("hi")
	equal(t, "speaking", fmt.Sprint(err), "you have left this server")
	equal(t, "pinged", f.post(f.general, `{"content":"`+ann.Mention()+`"}`).Pings.Any(), false)

	g.Join(ann)
	equal(t, "back with no role", strings.Contains(f.call("GET", memberPath(g, ann), "").body, `"roles":[]`), true)
}

func TestDiscordgoReadsRoles(t *testing.T) {
	f := setUp(t, Options{})
	g := f.general.Guild
	g.Role("Mods").Set(RoleSettings{Position: 7, Permissions: BanMembers, Mentionable: true})
	g.SetOwner(f.ann.User)
	bot := f.connect(func(*discordgo.Session, *discordgo.Ready) {})
	guild := must(bot.Guild(g.ID.String()))
	equal(t, "owner", guild.OwnerID, f.ann.User.ID.String())
	var got []string
	for _, r := range guild.Roles {
		got = append(got, fmt.Sprint(r.Name, " ", r.Position, r.Permissions&int64(BanMembers), r.Managed, r.Mentionable))
	}
	equal(t, "roles", strings.Join(got, "; "), "@everyone 0 0 false false; Parlor 2 0 true false; Mods 7 4 false true")
	equal(t, "the bot's", must(bot.GuildMember(g.ID.String(), f.Bot().ID.String())).Roles[0], g.BotRole().ID.String())
}

func TestWhenARoleRings(t *testing.T) {
	f := setUp(t, Options{})
	role := f.general.Guild.Role("Players")
	rings := func(roles string) bool {
		return f.post(f.general, `{"content":"`+role.Mention()+`","allowed_mentions":{"parse":[],"roles":[`+roles+`]}}`).Pings.Any()
	}
	id := `"` + role.ID.String() + `"`
	equal(t, "not allowed", rings(""), false)
	equal(t, "with Mention Everyone", rings(id), true)
	f.general.SetBotPermissions(DefaultPermissions &^ MentionEveryone)
	equal(t, "without it", rings(id), false)
	role.Set(RoleSettings{Position: 1, Mentionable: true})
	equal(t, "mentionable", rings(id), true)
}

func TestDefaultPermissionsHideACommand(t *testing.T) {
	f := setUp(t, Options{})
	f.register(testCommands)
	offered := func() bool {
		_, err := f.ann.Run("admin pack add")
		return err == nil
	}
	equal(t, "to a member", offered(), false)
	must(f.ann.RunUnchecked("admin pack add"))
	managers := f.general.Guild.Role("Managers")
	managers.Set(RoleSettings{Position: 1, Permissions: ManageGuild})
	managers.Give(f.ann.User)
	equal(t, "through a role", offered(), true)
	managers.Delete()
	equal(t, "once that is deleted", offered(), false)
}

func TestRoleAndChannelMenus(t *testing.T) {
	f := setUp(t, Options{})
	g := f.general.Guild
	role, games, forum := g.Role("Mods"), g.Channel("games"), g.ChannelOfType("ideas", ForumChannel)
	role.Give(f.ann.User)
	games.SetBotPermissions(ViewChannel)
	check(f.SetLocale(f.ann.User, "pt-br"))
	check(g.SetLocale("de"))
	m := f.post(f.general, rows(`{"type":6,"custom_id":"r","min_values":0}`,
		`{"type":8,"custom_id":"c","channel_types":[0],"default_values":[{"id":"5","type":"channel"}]}`))
	menus, s := slices.Collect(m.Controls()), f.identified(`"intents":0`)
	var in struct {
		Locale      string
		GuildLocale string `json:"guild_locale"`
		Member      struct{ Roles []ID }
		Data        struct {
			Values   []ID
			Resolved struct {
				Roles    map[ID]struct{ Name string }
				Channels map[ID]struct {
					App string `json:"app_permissions"`
				}
			}
		}
	}
	pick := func(menu Component, values ...string) {
		must(f.ann.Select(m, menu, values...))
		check(json.Unmarshal(s.event("INTERACTION_CREATE"), &in))
	}
	pick(menus[0], role.ID.String())
	equal(t, "role", in.Data.Resolved.Roles[role.ID].Name, "Mods")
	equal(t, "the member's role", in.Member.Roles[0], role.ID)
	equal(t, "locales", in.Locale+" "+in.GuildLocale, "pt-BR de")
	pick(menus[1], games.ID.String())
	equal(t, "the bot's permissions", in.Data.Resolved.Channels[games.ID].App, ViewChannel.String())
	pick(menus[0])
	equal(t, "values of a cleared menu", len(in.Data.Values), 0)

	games.Delete()
	for _, values := range [][]string{nil, {forum.ID.String()}, {games.ID.String()}, {role.ID.String()}} {
		_, err := f.ann.Select(m, menus[1], values...)
		equal(t, fmt.Sprint("refused ", values), err != nil, true)
	}
	for _, menu := range []string{
		`{"type":6,"custom_id":"r","default_values":[{"id":"5","type":"channel"}]}`,
		`{"type":6,"custom_id":"r","default_values":[{"id":"5","type":"role"},{"id":"6","type":"role"}]}`,
		`{"type":6,"custom_id":"r","channel_types":[0]}`,
		`{"type":8,"custom_id":"c","max_values":26}`,
		`{"type":8,"custom_id":"c","options":[{"label":"a","value":"a"}]}`,
	} {
		f.want(f.call("POST", messages(f.general), rows(menu)), 400, 50035)
	}
}
