package bot

import (
	"math/rand/v2"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/timed/podium"
	"parlor/bot/internal/timed/reminder"
	"parlor/bot/internal/timed/runs"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/activity"
	"parlor/bot/internal/command/admin"
	"parlor/bot/internal/command/game"
	"parlor/bot/internal/command/packimport"
	"parlor/bot/internal/command/preferences"
	"parlor/bot/internal/command/privacy"
	"parlor/bot/internal/command/profile"
	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/command/setup"
	"parlor/bot/internal/command/standings"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/play"
	"parlor/bot/internal/queue"
	"parlor/bot/internal/request"
	"parlor/bot/internal/respond"
	"parlor/games/engine"
	"parlor/games/text"
	"parlor/storage"
)

const catchUpEvery = 3 * time.Second

// services are what answers commands.
type services struct {
	store         *storage.Store
	play          *play.Service
	podiums       *podium.Service
	standings     *standings.Standings
	admin         *admin.Admin
	reminders     *reminder.Service
	privacyPolicy text.Message
}

func (s services) table() *command.Table {
	parlor := slices.Concat(
		[]command.Command{setup.Setup{Scheduler: s.admin.Schedules, Admin: s.admin}.Command(), s.admin.Schedules.Command()},
		s.standings.AdminCommands(), []command.Command{activity.Command(s.store)})
	commands := append(game.Commands(s.play, s.store, s.privacyPolicy),
		s.standings.Command(), profile.Profiles{Store: s.store, Play: s.play}.Command(), preferences.Command(s.store),
		privacy.Privacy{Store: s.store, Policy: s.privacyPolicy, BeforeForget: s.podiums.Uncrown}.Command(), s.admin.Command(parlor...))
	others := command.Controls{engine.RemindMe.Game: request.ForAnyone(s.reminders.Answer), request.CancelControl: request.ForAnyone(request.Cancel)}
	return command.NewTable(commands, others, s.play.Control)
}

// declared returns a table that lists the commands, and cannot run them.
func declared() *command.Table {
	return services{admin: &admin.Admin{Schedules: &schedule.Scheduler{}}}.table()
}

// wire builds everything that needs the client and the gateway.
func (b *Bot) wire() {
	store, now := b.config.Store, b.clock.Now
	painter := paint.New(paint.Config{API: b.client, Store: store, Group: b.group, Turns: b.channels, Log: b.log, Now: now})
	dispatcher := &request.Dispatcher{
		Store: store, API: b.client, Group: b.group, Channels: b.channels, Throttle: queue.NewThrottle(b.config.UserRate),
		Log: b.log, Now: now, OnOutcome: b.config.OnRequest,
	}
	poster := &jobs.Poster{API: b.client, Store: store, Log: b.log, Now: now, Member: b.gateway.Member}
	podiums := podium.New(podium.Config{
		Store: store, Client: b.client, Poster: poster, Group: b.group, Log: b.log, Now: now, Bot: b.app.BotID, Member: b.gateway.Member,
	})
	s := services{store: store, podiums: podiums, privacyPolicy: privacy.PolicyLink(b.app.PrivacyPolicy)}
	s.play = play.New(play.Config{
		Store: store, Painter: painter, Poster: poster, Dispatcher: dispatcher,
		Log: b.log, Now: now, Random: rand.New(b.config.Random),
		App: b.app, Serves: b.gateway.Serves, UpSince: func(guild discord.ID) time.Time { return b.upSince(b.gateway.Shard(guild)) },
	})
	s.standings = standings.New(podiums)
	s.admin = &admin.Admin{
		Store: store, Client: b.client, Log: b.log, App: b.app, InviteLink: inviteLink(b.app),
		OnSettings: s.play.NoteSettings, Importer: packimport.New(store, b.client, b.log),
		Schedules: &schedule.Scheduler{Store: store, Client: b.client, Play: s.play, InviteLink: inviteLink(b.app)},
	}
	s.reminders = &reminder.Service{Store: store, API: b.client, Log: b.log, Now: now, Env: s.play.Env, Member: b.gateway.Member}
	schedules := &runs.Runner{Store: store, Play: s.play, Podiums: podiums, Log: b.log, Now: now, Member: b.gateway.Member}
	painter.OnUnshowable = schedules.OnUnshowable
	painter.OnReachable = s.play.WatchTimer
	dispatcher.OnOutage = s.play.NoteOutage

	b.events = events{
		store: store, table: s.table(), dispatcher: dispatcher, painter: painter, play: s.play, clock: b.clock,
		gateway: b.gateway, admin: s.admin, schedules: schedules,
		responders: &respond.Config{API: b.client, Group: b.group, Edits: queue.NewChannels(b.group), Log: b.log, DeferAfter: b.config.DeferAfter},
	}
	b.events.seen, _ = lru.New[discord.ID, struct{}](eventsKept) // It fails only for a size below one.
	b.events.locales, _ = lru.New[discord.ID, text.Language](eventsKept)
	b.events.parents, _ = lru.New[discord.ID, discord.ID](eventsKept)

	b.chores = []*jobs.Chore{b.notingUptime(), s.play.StrayTimerChore()}
	runner := &jobs.Runner{Store: store, Now: now, OnOutage: s.play.NoteOutage, Connected: func(guild discord.ID) bool { return b.gateway.Shard(guild).Up }}
	for _, worker := range slices.Concat([]jobs.Worker{s.play.DeadlineWorker(), schedules.Worker(), s.reminders.Worker()}, podiums.Workers()) {
		b.chores = append(b.chores, runner.Chore(worker))
	}
	b.chores = append(b.chores, &jobs.Chore{Name: "repaint boards", Every: catchUpEvery, Do: s.play.CatchUp}, b.tidying(painter))
}
