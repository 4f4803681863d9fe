package endurance

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
)

// A stillClock is Discord's and the bot's, and moves only when it is told to.
type stillClock struct{ skipped atomic.Int64 }

// Now begins at noon on a Wednesday.
func (c *stillClock) Now() time.Time {
	return time.Date(2030, time.March, 6, 12, 0, 0, 0, time.UTC).Add(time.Duration(c.skipped.Load()))
}

func (c *stillClock) skip(d time.Duration) { c.skipped.Add(int64(d)) }

func newStillWorld(t *testing.T, options localdiscord.Options) (*world, *stillClock) {
	clock := &stillClock{}
	options.Now = clock.Now
	return newWorld(t, options), clock
}

func (c *stillClock) config() bot.Config { return bot.Config{GlobalRate: 10_000, Now: c.Now} }

// adminOf seats somebody who may manage a server, in one of its channels.
func (w *world) adminOf(guild *localdiscord.Guild, channel string) seat {
	s := guild.Channel(channel).As(w.discord.User("admin"))
	guild.SetPermissions(s.User, localdiscord.DefaultPermissions|localdiscord.ManageGuild)
	return s
}

// posts returns what the bot has posted in a channel unasked.
func posts(s seat) []*message {
	return slices.DeleteFunc(s.Messages(), func(m *message) bool { return m.Origin != nil || !m.Author.Bot })
}

func TestServersWithTheSameScheduleEachGetTheirPost(t *testing.T) {
	t.Parallel()
	w, clock := newStillWorld(t, localdiscord.Options{})
	kinds := map[string]string{"gamenight": "Game night", "tournament": "Tournament", "daily": "Daily", "podium": "admin"}
	var channels []seat
	for _, name := range []string{"one", "two", "three"} {
		for what := range kinds {
			channels = append(channels, w.adminOf(w.discord.Guild(name), what))
		}
	}
	r := w.rig(clock.config())
	slices.SortStableFunc(channels, func(a, b seat) int { return strings.Compare(a.Channel.Name, b.Channel.Name) })
	for _, s := range channels { // In the same order everywhere, so that the schedules' numbers are equal too.
		r.sent(s.Run("parlor schedule add", args("what:"+s.Channel.Name, "time:13:00")...))
		if s.Channel.Name == "podium" {
			r.sent(s.Run("parlor player", append(args("action:adjust", "points:5", "reason:prize"), localdiscord.Arg{Name: "player", User: s.User})...))
		}
		r.awaitIdle()
	}
	clock.skip(time.Hour)
	r.settle()
	for _, s := range channels {
		if got := posts(s); len(got) != 1 || !strings.Contains(got[0].Text(), kinds[s.Channel.Name]) {
			t.Errorf("#%s of %s should have its one post:\n%s", s.Channel.Name, s.Channel.Guild.Name, screen(s))
		}
	}
}

func TestALobbyKeepsItsPing(t *testing.T) {
	t.Parallel()
	w, clock := newStillWorld(t, localdiscord.Options{})
	admin := w.admin("hall")
	role := admin.Channel.Guild.Role("Players")
	r := w.rig(clock.config())
	r.sent(admin.Run("parlor schedule add", append(args("what:tournament", "time:13:00"), localdiscord.Arg{Name: "ping", Role: role})...))
	r.awaitIdle()

	// The lobby's first post is left to the next start.
	outage := w.discord.Inject(fault{Method: "POST", Path: "/channels/", Status: http.StatusTooManyRequests, RetryAfter: time.Minute})
	clock.skip(58 * time.Minute)
	if r.awaitIdle(); outage.Hits() == 0 || len(posts(admin)) > 0 {
		t.Fatalf("the post should have been refused:\n%s", screen(admin))
	}
	for _, player := range []string{"ada", "bob"} {
		r.stop()
		r = w.rig(clock.config())
		r.settle()
		r.answer(r.sent(w.seat("hall", player).Press(posts(admin)[0], "Join")))
		r.settle()
		lobby, want := posts(admin)[0], []localdiscord.ID{role.ID}
		if len(posts(admin)) != 1 || !strings.Contains(lobby.Text(), player) || !slices.Equal(lobby.Pings.Roles, want) || !slices.Equal(lobby.Mentions.Roles, want) {
			t.Fatalf("it rang %v and mentions %v:\n%s", lobby.Pings.Roles, lobby.Mentions.Roles, screen(admin))
		}
	}
}

func TestARestartDuringAnOutageLosesNoDailyPost(t *testing.T) {
	t.Parallel()
	w, clock := newStillWorld(t, localdiscord.Options{})
	admin := w.admin("hall")
	r := w.rig(clock.config())
	r.sent(admin.Run("parlor schedule add", args("what:daily", "time:13:00")...))
	r.awaitIdle()

	outage := w.discord.Inject(fault{Path: "/channels/", Status: http.StatusServiceUnavailable, Times: localdiscord.Forever})
	clock.skip(time.Hour)
	w.until("the post is tried", func() bool { return outage.Hits() > 0 })
	r.stop()
	clock.skip(6 * time.Minute)
	outage.Remove()
	_, err := admin.Say(chatter) // So the channel's last message tells nothing.
	w.check(err)

	if w.rig(clock.config()).settle(); len(posts(admin)) != 1 {
		t.Errorf("there should be one daily post:\n%s", screen(admin))
	}
}
