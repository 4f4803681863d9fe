package localdiscord

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

const anywhereCommands = `[
{"name":"play","description":"d","contexts":[0,1,2],"integration_types":[0,1]},
{"name":"setup","description":"d","contexts":[0],"integration_types":[0]}]`

func offeredNames(p Seat) (names string) {
	for _, cmd := range p.Commands() {
		names += "/" + cmd.Name
	}
	return names
}

type heardInteraction struct {
	Context int
	Owners  json.RawMessage `json:"authorizing_integration_owners"`
	App     string          `json:"app_permissions"`
}

func (s *socket) interaction() (in heardInteraction) {
	s.f.t.Helper()
	check(json.Unmarshal(s.event("INTERACTION_CREATE"), &in))
	return in
}

func TestPlacesWithoutTheBotUser(t *testing.T) {
	const inDMs = EmbedLinks | AttachFiles | MentionEveryone
	for name, tc := range map[string]struct {
		place       func(f *fixture, ann, bob *User) *Channel
		context     int
		permissions Permissions
		bobsOwn     string
	}{
		"a friend's DM": {func(f *fixture, ann, bob *User) *Channel { return f.FriendDM(bob, ann) }, 2, inDMs, ""},
		"a group DM":    {func(f *fixture, ann, bob *User) *Channel { return f.GroupDM(ann, bob, f.User("cat")) }, 2, inDMs, ""},
		"a foreign server": {func(f *fixture, ann, _ *User) *Channel {
			g := f.GuildWith("away", NotInstalled)
			g.SetPermissions(ann, DefaultPermissions|ManageGuild)
			return g.Channel("chat")
		}, 0, DefaultPermissions | ManageGuild, ""},
		"commands only": {func(f *fixture, _, _ *User) *Channel { return f.GuildWith("away", CommandsOnly).Channel("chat") }, 0, DefaultPermissions, "/play/setup"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t, Options{})
			f.want(f.register(anywhereCommands), 200, 0)
			s := f.identified(fmt.Sprintf(`"intents":%d`, intentGuilds|intentGuildMessages|intentDirectMessages))
			s.event("GUILD_CREATE") // of home, and of no other
			c := tc.place(f, f.ann.User, f.User("bob"))
			ann, bob, userOnly := c.As(f.ann.User), c.As(f.User("bob")), tc.bobsOwn == ""
			check(f.SetUserInstall(ann.User, true))
			equal(t, "offered to bob", offeredNames(bob), tc.bobsOwn)
			equal(t, "offered to ann", offeredNames(ann), cmp.Or(tc.bobsOwn, "/play"))

			must(ann.Say("the bot never hears this"))
			in, owners := must(ann.Run("play")), fmt.Sprintf(`{"1":"%d"}`, ann.User.ID)
			if !userOnly {
				owners = fmt.Sprintf(`{"0":"%d","1":"%d"}`, c.Guild.ID, ann.User.ID)
			}
			heard := s.interaction()
			equal(t, "context", heard.Context, tc.context)
			equal(t, "permissions", heard.App, tc.permissions.String())
			equal(t, "owners", string(heard.Owners), owners)

			f.answer(in, `{"type":4,"data":`+withButton+`}`)
			board := must(in.Wait(f.ctx)).Message
			for range userFollowUps {
				f.want(f.call("POST", f.webhook(in), hello), 200, 0)
			}
			equal(t, "a sixth follow-up is refused", f.call("POST", f.webhook(in), hello).Code == 40094, userOnly)
			f.want(f.call("PATCH", f.webhook(in)+"/messages/@original", hello), 200, 0)

			f.skip(tokenLife)
			f.want(f.call("PATCH", f.webhook(in)+"/messages/@original", hello), 401, 50027)
			f.want(f.answer(must(bob.Press(board, "go")), `{"type":7,"data":`+hello+`}`), 204, 0)
			equal(t, "owners at bob's press", string(s.interaction().Owners), owners)

			equal(t, "violations", len(f.Violations()), 0)
			f.want(f.call("POST", messages(c), hello), 403, 50001)
			f.want(f.call("PATCH", pathOf(board), hello), 403, 50001)
			equal(t, "violations", len(f.Violations()), 2)
		})
	}
}

func TestOwnersInTheBotsDM(t *testing.T) {
	f := setUp(t, Options{})
	f.register(anywhereCommands)
	s, ann := f.identified(`"intents":0`), f.ann.User
	owners := func() string {
		must(f.DM(ann).As(ann).Run("play"))
		return strings.ReplaceAll(string(s.interaction().Owners), ann.ID.String(), "ann")
	}
	equal(t, "by a server", owners(), `{"0":"0"}`)
	check(f.SetUserInstall(ann, true))
	equal(t, "by both", owners(), `{"0":"0","1":"ann"}`)
	f.general.Guild.Leave(ann)
	equal(t, "by her own install", owners(), `{"1":"ann"}`)
}

func TestForcedPrivateAnswers(t *testing.T) {
	for install, forced := range map[Install]bool{NotInstalled: true, CommandsOnly: false, WithBot: false} {
		for _, lacking := range []Permissions{UseExternalApps, SendMessages} {
			f := setUp(t, Options{})
			f.register(anywhereCommands)
			g := f.GuildWith("away", install)
			g.Everyone().Set(RoleSettings{Permissions: DefaultPermissions &^ lacking})
			check(f.SetUserInstall(f.ann.User, true))
			in := must(g.Channel("chat").As(f.ann.User).Run("play"))
			r := f.call("POST", "/interactions/"+in.ID.String()+"/"+in.Token+"/callback?with_response=true", `{"type":4,"data":`+hello+`}`)
			equal(t, "the answer says so", strings.Contains(r.body, `"response_message_ephemeral":true`), forced)
			equal(t, "a follow-up says so", strings.Contains(f.call("POST", f.webhook(in), hello).body, `"flags":64`), forced)
			equal(t, "hidden from bob", len(g.Channel("chat").As(f.User("bob")).Messages()) == 0, forced)
		}
	}
}

func TestAnyShardMayHearAServerThatLacksTheBot(t *testing.T) {
	f := setUp(t, Options{})
	g := f.GuildWith("away", CommandsOnly)
	shards := []*socket{f.identified(`"intents":0,"shard":[0,2]`), f.identified(`"intents":0,"shard":[1,2]`)}
	for n, s := range shards {
		g.SetStrayShard(n)
		must(g.Channel("chat").As(f.ann.User).RunUnchecked("play"))
		s.interaction()
	}
	g.SetStrayShard(1 - g.Shard(2))
	g.AddBot()
	must(g.Channel("chat").As(f.ann.User).RunUnchecked("play"))
	shards[g.Shard(2)].interaction()
}

func TestInstallSettings(t *testing.T) {
	const (
		commands = `{"oauth2_install_params":{"scopes":["applications.commands"],"permissions":"0"}}`
		withBot  = `{"oauth2_install_params":{"scopes":["bot"],"permissions":1024}}`
	)
	has := func(f *fixture, text string) bool {
		return strings.Contains(f.call("GET", "/applications/@me", "").body, text)
	}
	equal(t, "a new application's", has(setUp(t, Options{Portal: NewApplication}), `{"0":`+commands+`,"1":`+commands+`}`), true)

	f := setUp(t, Options{Portal: NoUserInstall})
	f.want(f.register(anywhereCommands), 400, 50035)
	equal(t, "an install is refused", f.SetUserInstall(f.ann.User, true) != nil, true)
	for _, body := range []string{`{"description":"d"}`, `{"integration_types_config":{"2":{}}}`, `{"integration_types_config":{"1":` + withBot + `}}`} {
		f.want(f.call("PATCH", "/applications/@me", body), 400, 50035)
	}
	f.want(f.call("PATCH", "/applications/@me", `{"integration_types_config":{"0":`+withBot+`,"1":`+commands+`}}`), 200, 0)
	equal(t, "changed", has(f, `"scopes":["bot"],"permissions":"1024"`), true)
	f.want(f.register(anywhereCommands), 200, 0)
}
