package localdiscord

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
)

// loopback sends discordgo's requests to the local Discord.
type loopback struct{ host string }

func (l loopback) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host = "http", l.host
	return http.DefaultTransport.RoundTrip(r)
}

func (f *fixture) connect(handler any) *discordgo.Session {
	bot := must(discordgo.New("Bot " + f.Token()))
	bot.Client = &http.Client{Transport: loopback{f.host}}
	bot.SyncEvents, bot.ShouldReconnectOnError = true, false
	bot.AddHandler(handler)
	check(bot.Open())
	check(f.WaitReady(f.ctx))
	return bot
}

func TestDiscordgoReadsTheWorld(t *testing.T) {
	f := setUp(t, Options{MessageContent: true})
	thread := f.general.Thread("side")
	bot := f.connect(func(*discordgo.Session, *discordgo.Ready) {})

	equal(t, "thread's parent", must(bot.State.Channel(thread.ID.String())).ParentID, f.general.ID.String())
	equal(t, "permissions", Permissions(must(bot.State.UserChannelPermissions(bot.State.User.ID, f.general.ID.String()))),
		DefaultPermissions)
	equal(t, "flags", must(bot.Application("@me")).Flags, 1<<19)
	equal(t, "shards", must(bot.GatewayBot()).Shards, 1)

	app, guild := bot.State.Application.ID, f.general.Guild.ID.String()
	must(bot.ApplicationCommandBulkOverwrite(app, guild, []*discordgo.ApplicationCommand{{Name: "here", Description: "d"}}))
	check(f.WaitCommands(f.ctx))
	equal(t, "guild commands", len(must(bot.ApplicationCommands(app, guild))), 1)
	equal(t, "commands elsewhere", len(f.Guild("other").Channel("c").Commands()), 0)
}

func TestDiscordgoTradesFiles(t *testing.T) {
	f := setUp(t, Options{})
	f.register(testCommands)
	f.connect(func(s *discordgo.Session, in *discordgo.InteractionCreate) {
		data := in.ApplicationCommandData()
		options := data.Options[0].Options[0].Options
		file := data.Resolved.Attachments[options[0].Value.(string)]
		check(s.InteractionRespond(in.Interaction, &discordgo.InteractionResponse{Type: 4, Data: &discordgo.InteractionResponseData{
			Content: fmt.Sprint(in.Member.Permissions&discordgo.PermissionManageServer != 0, " ",
				data.Resolved.Users[options[1].Value.(string)].GlobalName, " ", data.Resolved.Channels[options[2].Value.(string)].Name),
			Files: []*discordgo.File{{
				Name: "copy of " + file.Filename, Reader: strings.NewReader(do(must(http.NewRequest(http.MethodGet, file.URL, nil))).body),
			}},
		}}))
	})
	f.general.Guild.SetPermissions(f.ann.User, Administrator)
	in := must(f.ann.Run("admin pack add",
		Arg{Name: "file", File: &File{"words.csv", []byte("comet")}}, Arg{Name: "owner", User: f.User("Bob")}, Arg{Name: "where", Channel: f.general}))
	m := must(in.Wait(f.ctx)).Message
	equal(t, "content", m.Content, "true Bob general")
	equal(t, "file", m.Attachments[0].Name+": "+string(m.Attachments[0].Data), "copy of words.csv: comet")
	equal(t, "violations", len(f.Violations()), 0)

	f.skip(linkLife + time.Second)
	f.want(do(f.request("GET", m.Attachments[0].URL, "")), 404, 0)
	equal(t, "downloads that gave the token away", f.Counters().AuthorizedDownloads, 1)
	check(f.Sync(f.ctx))
}

func TestSyncWaitsForHandlers(t *testing.T) {
	f := setUp(t, Options{})
	var handled atomic.Int64
	f.connect(func(s *discordgo.Session, _ *discordgo.MessageCreate) {
		must(s.User("@me")) // takes a while
		handled.Add(1)
	})
	for i := range int64(2 * payloadsInMinute) {
		must(f.ann.Say("hi"))
		check(f.Sync(f.ctx))
		equal(t, "handled", handled.Load(), i+1)
	}
	equal(t, "still connected", f.Ready(), true)
}
