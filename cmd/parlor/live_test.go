package main

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/games"
	"parlor/games/screen"
	"parlor/games/text"
)

var rehearsed = sync.OnceValues(func() ([]bot.Sample, error) { return rehearse(context.Background()) })

func startDiscord(t *testing.T, options localdiscord.Options) *localdiscord.Server {
	t.Helper()
	discord, err := localdiscord.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		discord.Close()
		if violations := discord.Violations(); len(violations) > 0 {
			t.Errorf("Discord was sent what it never takes: %v", violations)
		}
	})
	return discord
}

func wantSaid(t *testing.T, output string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("want %q in:\n%s", pattern, output)
		}
	}
}

// tryLive returns the report on the samples of those commands, or of all.
func tryLive(ctx context.Context, t *testing.T, discord *localdiscord.Server, channel localdiscord.ID, only ...string) string {
	t.Helper()
	samples, err := rehearsed()
	if err != nil {
		t.Fatal(err)
	}
	samples = slices.DeleteFunc(slices.Clone(samples), func(s bot.Sample) bool { return only != nil && !slices.Contains(only, s.Name) })
	doctor, err := bot.NewDoctor(ctx, bot.Config{Token: discord.Token(), APIURL: discord.APIURL(), GlobalRate: 1e6})
	if err != nil {
		t.Fatal(err)
	}
	defer doctor.Close()
	var out strings.Builder
	doctor.TryLive(ctx, uint64(channel), samples, (&report{out: &out}).add)
	if strings.Contains(out.String(), discord.Token()) {
		t.Error("the report holds the token")
	}
	return out.String()
}

func TestLiveTriesEveryGameInEveryLanguageAndHarmsNobody(t *testing.T) {
	t.Parallel()
	ownControl := regexp.MustCompile(`"custom_id":"1:[a-z]`)
	discord := startDiscord(t, localdiscord.Options{OnRequest: func(r localdiscord.Request) {
		quiet := regexp.MustCompile(`"allowed_mentions":\{"parse":\[\](,"replied_user":false)?\}`)
		if len(r.Body) > 0 && (!quiet.Match(r.Body) || ownControl.Match(r.Body)) {
			t.Errorf("a message may ping, or has a control that works: %.2000s", r.Body)
		}
	}})
	channel := discord.Guild("guild").Channel("test")
	out := tryLive(t.Context(), t, discord, channel.ID)

	inAll := ": posted and edited in " + strings.Join(text.Tags(text.Languages()), ", ")
	for _, name := range append(games.All.Names(), "help", "parlor settings", "parlor activity", "parlor export") {
		wantSaid(t, out, "ok +/"+name+inAll)
	}
	wantSaid(t, out, "ok +nonce", "ok +a text that becomes /parlor activity", "ok +cleaning up")
	if left := channel.As(discord.User("ada")).Messages(); len(left) > 0 || strings.Contains(out, "PROBLEM") {
		t.Errorf("%d messages are left, after:\n%s", len(left), out)
	}
	samples, _ := rehearsed()
	for _, sample := range samples {
		if sample.Drawn["de"].Before.Text() == sample.Drawn["fr"].Before.Text() {
			t.Errorf("%s reads the same in German and French", sample.Name)
		}
	}
}

func TestLiveReportsEachRefusalAndCleansUp(t *testing.T) {
	t.Parallel()
	type fault = localdiscord.Fault
	const invalidBody, missingPermissions = 50035, 50013
	for name, test := range map[string]struct {
		fault  fault
		denied localdiscord.Permissions
		said   []string
		left   int
	}{
		"a post": {
			fault: fault{Method: "POST", Skip: 3, Status: http.StatusBadRequest, Code: invalidBody},
			said:  []string{`PROBLEM  /hangman \(en\): post a message: .*HTTP 400, code 50035: Bad Request.*\n.*bug report`, "ok +/hangman: .* de, es, fr, pt", "ok +/help"},
		},
		"an edit into a gallery": {
			fault: fault{Method: "PATCH", Upload: true, Times: localdiscord.Forever, Status: http.StatusBadRequest, Code: invalidBody},
			said:  []string{`PROBLEM  /parlor activity \(pt\): edit a message: .*50035`, "PROBLEM  a text that becomes /parlor activity", "ok +cleaning up"},
		},
		"uploads": {denied: localdiscord.AttachFiles, said: []string{`PROBLEM  /parlor activity \(de\): .*50013: Missing Permissions.*\n.*Attach Files`, "ok +/parlor log"}},
		"posting": {denied: localdiscord.SendMessages, said: []string{`^PROBLEM  channel: .*50013.*\n.*Send Messages.*\n$`}},
		"a deletion": {
			fault: fault{Method: "DELETE", Skip: 1, Status: http.StatusForbidden, Code: missingPermissions},
			said:  []string{`PROBLEM  cleaning up: delete a message: .*50013.*\n.*delete its message, \d+, by hand`, "/hangman: .* de\n$"}, left: 1,
		},
		"a lost answer": {fault: fault{Method: "POST", Skip: 2, Applied: true, Drop: true}, said: []string{"ok +/hangman: .* de, en", "ok +cleaning up"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			discord := startDiscord(t, localdiscord.Options{})
			channel := discord.Guild("guild").Channel("test")
			channel.SetBotPermissions(channel.BotPermissions() &^ test.denied)
			if test.denied == 0 {
				discord.Inject(test.fault)
			}
			wantSaid(t, tryLive(t.Context(), t, discord, channel.ID, "/hangman", "/help", "/parlor activity", "/parlor log"), test.said...)
			if left := channel.As(discord.User("ada")).Messages(); len(left) != test.left {
				t.Errorf("%d messages are left, want %d", len(left), test.left)
			}
		})
	}
}

func TestLiveReportsANonceThatDiscordIgnores(t *testing.T) {
	t.Parallel()
	var hours atomic.Int64 // Each look at the clock outlasts a nonce.
	discord := startDiscord(t, localdiscord.Options{Now: func() time.Time { return time.Now().Add(time.Duration(hours.Add(1)) * time.Hour) }})
	channel := discord.Guild("guild").Channel("test")
	wantSaid(t, tryLive(t.Context(), t, discord, channel.ID, "nothing"), "PROBLEM  nonce: .* made a second message", "deleted 2 messages")
}

func TestLiveCleansUpWhenInterruptedDuringAPost(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	discord := startDiscord(t, localdiscord.Options{OnRequest: func(r localdiscord.Request) {
		if bytes.Contains(r.Body, []byte("custom_id")) {
			interrupt()
		}
	}})
	channel := discord.Guild("guild").Channel("test")
	wantSaid(t, tryLive(ctx, t, discord, channel.ID), "/hangman: .* de\nok +cleaning up: deleted 2 messages")
	if left := channel.As(discord.User("ada")).Messages(); len(left) > 0 {
		t.Errorf("%d messages are left", len(left))
	}
}

func TestATapOnALiveSampleChangesNothing(t *testing.T) {
	t.Parallel()
	discord := startDiscord(t, localdiscord.Options{})
	channel := discord.Guild("guild").Channel("test")
	r := &rehearsal{discord: discord}
	var answers []string
	var err error
	r.bot, err = startLocalBot(t.Context(), discord, testdb.File(t), bot.Config{OnScreen: func(s screen.Screen) { answers = append(answers, s.Text()) }})
	if err != nil {
		t.Fatal(err)
	}
	// The sample stays, and so can be tapped.
	discord.Inject(localdiscord.Fault{Method: "DELETE", Skip: 1, Status: http.StatusBadRequest})
	tryLive(t.Context(), t, discord, channel.ID, "/hangman")
	ada := channel.As(discord.User("ada"))
	if err := errors.Join(tapFirstButton(ada), r.settle(t.Context()), r.bot.stop()); err != nil {
		t.Fatal(err)
	}
	if seen := ada.Messages(); len(seen) != 2 || seen[1].PrivateTo == nil || len(answers) != 1 {
		t.Errorf("want only a private refusal, and got %q", answers)
	}
}

func TestAChannelIsReadFromItsIDOrLink(t *testing.T) {
	for given, want := range map[string]channelID{
		"123": 123, "<#123>": 123, "https://discord.com/channels/9/123": 123, "https://ptb.discord.com/channels/9/123/456": 123,
		"https://discord.com/channels/@me/123/": 123, "https://discord.com/channels/9": 0, "#general": 0, "": 0, "0": 0, "99999999999999999999": 0,
	} {
		var got channelID
		if err := got.UnmarshalText([]byte(given)); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q: got %d and %v, want %d", given, got, err, want)
		}
	}
}
