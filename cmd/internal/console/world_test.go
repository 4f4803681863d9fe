package console

import (
	"encoding/json"
	"testing"

	"github.com/bwmarrin/discordgo"
)

// send has the bot post a message here, with one control to a row.
func (f *fixture) send(content string, controls ...discordgo.MessageComponent) {
	m := &discordgo.MessageSend{Content: content}
	for _, control := range controls {
		m.Components = append(m.Components, row(control))
	}
	must(f.bot.ChannelMessageSendComplex(f.Channel().ID.String(), m))
}

func (f *fixture) register(commands string) {
	var list []*discordgo.ApplicationCommand
	check(json.Unmarshal([]byte(commands), &list))
	must(f.bot.ApplicationCommandBulkOverwrite(f.discord.Bot().ID.String(), "", list))
}

func TestRoles(t *testing.T) {
	f := setUp(t)
	f.register(`[{"name":"crown","description":"d","default_member_permissions":"32","options":[{"type":8,"name":"role","description":"d"}]}]`)
	f.play(`
> /crown @Quiz champion
! there is no role "@Quiz champion": make it with :role
> :role Quiz champion +mentionable
@Quiz champion (mentionable): nobody
> :role Mods +top +ban +manage-server
@Mods (manage-server, ban): nobody
> :role mods -ban
@Mods (manage-server): nobody
> :role Parlor +manage-roles
@Parlor (managed, manage-roles, view, send, send-in-threads): @Parlor
> :give Parlor bob
! nobody can give or take @Parlor
> :as bob
Now @bob in #general.
> /crown
! you are not offered that command here: it takes a permission, or :install on
> :give mods @bob
@Mods (manage-server): @bob
> /crown role:@quiz champion
#1 Parlor
Got role=@Quiz champion;
> :roles
@Mods (manage-server): @bob
@Admin (manage-server, manage-messages): @player
@Parlor (managed, manage-roles, view, send, send-in-threads): @Parlor
@Quiz champion (mentionable): nobody
> :leave
@bob has left this server.
> hello
! you have left this server
> :join
@bob is in this server.
> :role Mods
@Mods (manage-server): nobody
> :owner
@bob owns this server.
> :leave
! you own this server: let somebody else type :owner first
> :bot -attach -mention-everyone
Here the bot has: view, send, send-in-threads, external-apps.
`)
	f.send(f.Guild().Role("Quiz champion").Mention() + " " + f.Guild().Role("Mods").Mention())
	f.play(`
> :delete @Mods
@Mods is deleted.

#2 Parlor (pings @Quiz champion)
@Quiz champion @unknown-role
> :in games
Now @bob in #games.
> :delete #games
Now @bob in #general.
`)
}

func TestSeveralMenus(t *testing.T) {
	f := setUp(t)
	toggle := []discordgo.SelectMenuOption{{Label: "Off", Value: "off", Default: true}, {Label: "09:00", Value: "9"}}
	f.send("Setup",
		discordgo.SelectMenu{CustomID: "daily", Placeholder: "Daily post", Options: toggle},
		discordgo.SelectMenu{CustomID: "night", Placeholder: "Game night", Options: toggle, MinValues: new(0), MaxValues: 2},
		discordgo.SelectMenu{CustomID: "role", Placeholder: "Ping", MenuType: discordgo.RoleSelectMenu},
		discordgo.SelectMenu{CustomID: "channel", Placeholder: "Channel", MenuType: discordgo.ChannelSelectMenu,
			DefaultValues: []discordgo.SelectMenuDefaultValue{{ID: f.Channel().ID.String(), Type: "channel"}}})
	f.play(`
> :screen
#1 Parlor
Setup
[Daily post: ✓Off 09:00]
[Game night: ✓Off 09:00]
[Ping: @...]
[Channel: ✓#general]
> :pick 09:00
! several menus would do, so name one: :pick Daily post: 09:00
> :pick daily: noon
! Daily post does not offer "noon"
> :pick daily:
! that menu takes 1 to 1 picks, not 0
`)
	games, admin := must(f.channelNamed("games")).ID.String(), f.Guild().Role("Admin").ID.String()
	for _, step := range [][2]string{
		{"Daily post: 09:00", "daily[9]"},
		{"game: off, 09:00 #1", "night[off 9]"},
		{"Game night:", "night[]"},
		{"#games", "channel[" + games + "]"},
		{"@admin", "role[" + admin + "]"},
		{"channel: games #1", "channel[" + games + "]"},
	} {
		must(f.Do(f.ctx, ":pick "+step[0]))
		if got := f.Board().Text(); got != step[1] {
			t.Errorf(":pick %s sent %s, want %s", step[0], got, step[1])
		}
	}
}

func TestWhichBoardALineRepliesTo(t *testing.T) {
	f := setUp(t)
	f.send("old", discordgo.Button{Label: "Play again", CustomID: "again"})
	must(f.Do(f.ctx, "/board letters"))
	f.send("new", discordgo.Button{Label: "Play again", CustomID: "again"})
	want := func(text string, number int) {
		t.Helper()
		if got := f.boardFor(text).Number; got != number {
			t.Errorf("%q replies to #%d, want #%d", text, got, number)
		}
	}
	want("planet", 2)
	want("again", 4)
	want("123", 4)

	f.Channel().DeleteMessage(f.boardFor("e").ID)
	f.register(`[{"name":"result","description":"d"}]`)
	must(f.Do(f.ctx, "/result"))
	want("p", 5)
}

func TestPlacesWithoutTheBotUser(t *testing.T) {
	f := setUp(t)
	must(f.bot.Request("PUT", discordgo.EndpointApplicationGlobalCommands(f.discord.Bot().ID.String()),
		json.RawMessage(`[{"name":"result","description":"d","contexts":[0,1,2],"integration_types":[0,1]}]`)))
	f.play(`
> :friend bob
Now @player in DM with @bob.
> /result
#1 Parlor
Result
[Rock]
> rock
> :as cat
! @cat is not in this DM: leave it with :in general
> :as bob
Now @bob in DM with @player.
> /result
! you are not offered that command here: it takes a permission, or :install on
> :press Rock
#1 Parlor (edited)
rock[]
[Rock]
> :install on
@bob has the app on their account.
> /result
#3 Parlor
Result
[Rock]
> :group player cat
Now @bob in group with @cat @player.
> :foreign Parlor
! Parlor is another kind of server: go there with :server, and change it with :app
> :foreign Away
Now @bob in #general of Away.
> :external-apps off
Members' own apps answer in private.
> /result
#1 Parlor (private)
Result
[Rock]
> :as cat
Now @cat in #general of Away.
> :commands-only Half
Now @cat in #general of Half.
> /result
#1 Parlor
Result
[Rock]
> rock
> :app bot
This server has the commands and the bot user.
> rock
#1 Parlor (edited)
rock[]
[Rock]
`)
}
