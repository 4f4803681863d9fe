package main

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rivo/uniseg"
	"github.com/rogpeppe/go-internal/testscript"

	"parlor/bot"
	"parlor/cmd/internal/console"
	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/localdiscord/openapi"
	"parlor/cmd/internal/testdb"
)

func TestMain(m *testing.M) {
	// No test may find a real bot that is installed on this machine.
	packageSettings, packageFolder = os.Getenv("TEST_PACKAGE_SETTINGS"), os.Getenv("TEST_PACKAGE_FOLDER")
	testscript.Main(m, map[string]func(){"parlor": main})
}

// TestCommandLine runs the binary as an operator does.
func TestCommandLine(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Dir: "testdata/cli", RequireExplicitExec: true})
}

// TestTranscripts plays each story through the real bot, discordgo and database,
// against the local Discord. story_test.go has the commands of the scripts.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	spec, err := openapi.Load("../../../shared/discord/openapi.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Log("Discord's openapi.json is not beside the checkout, so requests are not validated against it")
	} else if err != nil {
		t.Fatal(err)
	}

	for name, database := range map[string]func(testing.TB) string{"bbolt": testdb.File, "postgres": testdb.Postgres} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			database(t) // Skip once, rather than in each story.
			testscript.Run(t, testscript.Params{
				Dir:           "testdata/transcripts",
				Cmds:          storyCommands,
				UpdateScripts: os.Getenv("UPDATE") != "" && name == "bbolt",
				Setup: func(env *testscript.Env) error {
					t := env.T().(testing.TB)
					s := &story{t: t, dir: env.WorkDir, database: database(t), spec: spec, dice: rand.NewPCG(1, 2)}
					s.now = time.Date(2030, time.March, 6, 12, 0, 0, 0, time.UTC) // a Wednesday
					if name == "bbolt" {
						s.album = album{folder: os.Getenv("PARLOR_SCREENS"), transcript: path.Base(t.Name()), saved: map[*localdiscord.Message]bool{}}
					}
					env.Values[storyKey{}] = s
					env.Defer(s.end)
					return nil
				},
			})
		})
	}
}

// patience bounds every wait. Only a failing story uses it up.
const patience = 3 * time.Minute

type storyKey struct{}

// A story is one transcript's world. Its clock moves only by ":wait".
type story struct {
	t             testing.TB
	dir, database string
	spec          *openapi.Spec
	// options are set before the first line that needs the bot.
	options localdiscord.Options

	discord *localdiscord.Server
	console *console.Console
	bot     *localBot
	// screen is what the last action showed; kept is a message set aside.
	screen string
	kept   *localdiscord.Message
	album  album

	mu     sync.Mutex
	now    time.Time
	dice   rand.Source
	loaded []uint64
	log    strings.Builder
}

func (s *story) clock() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

func (s *story) skip(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now = s.now.Add(d)
}

// Uint64 is the bot's randomness: what a script has loaded, or else seeded.
func (s *story) Uint64() (n uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.loaded) == 0 {
		return s.dice.Uint64()
	}
	n, s.loaded = s.loaded[0], s.loaded[1:]
	return n
}

// Write takes the bot's log.
func (s *story) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *story) begin() (err error) {
	s.options.Now, s.options.OnRequest, s.options.CallbackDeadline = s.clock, s.inspect, patience
	if s.discord, err = localdiscord.Start(s.options); err != nil {
		return err
	}
	s.console = console.New(s.discord, console.Options{
		Now: s.clock, Skip: s.skip, Settle: func(ctx context.Context) error { return s.bot.Settle(ctx) },
	})
	s.console.SetDir(s.dir)
	return s.startBot()
}

func (s *story) startBot() (err error) {
	log := slog.New(slog.NewTextHandler(s, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s.bot, err = startLocalBot(context.Background(), s.discord, s.database, bot.Config{Now: s.clock, Random: s, Log: log})
	if err != nil {
		return err
	}
	// The bot connects after a few seconds, even if registering takes longer.
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	return s.discord.WaitCommands(ctx)
}

func (s *story) stopBot() error {
	if err := s.bot.stop(); err != nil {
		return err
	}
	return s.discord.Wait(s.t.Context(), func() bool { return !s.discord.Ready() })
}

// settle shows what has changed without a line having been typed.
func (s *story) settle() error { return s.do(":wait 1ms") }

func (s *story) do(line string) (err error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	s.screen, err = s.console.Do(ctx, line)
	return errors.Join(err, s.album.save(line, s.console.Seat()))
}

func (s *story) inspect(r localdiscord.Request) {
	if s.spec != nil {
		if err := s.spec.Validate(r.Method, r.Path, r.ContentType, r.Body); err != nil {
			s.t.Errorf("a request breaks Discord's spec: %v", err)
		}
	}
}

var codeBlock = regexp.MustCompile("(?s)```\n(.*?)```")

// checkMessages holds everything that the player can see to the rules of every screen.
func (s *story) checkMessages() {
	for _, m := range s.console.Seat().Messages() {
		if !m.Author.Bot {
			continue
		}
		callsToThrow := strings.HasPrefix(m.Text(), "**Duel**") || strings.HasPrefix(m.Text(), "**Tournament**, ")
		if m.Pings.Any() && !callsToThrow && !pingsOnlySeasonWinners(m) && !s.pingsOnlyPlayers(m) {
			s.t.Errorf("this pings somebody:\n%s", m.Text())
		}
		if m.Thinking || strings.Count(m.Text(), "```")%2 != 0 {
			s.t.Errorf("this is unfinished:\n%s", m.Text())
		}
		if strings.Contains(m.Text(), "\x1b") {
			s.t.Errorf("this has a colour code: %q", m.Text())
		}
		for _, block := range codeBlock.FindAllStringSubmatch(m.Text(), -1) {
			for line := range strings.SplitSeq(block[1], "\n") {
				if uniseg.StringWidth(line) > 30 {
					s.t.Errorf("this is wider than a phone: %q", line)
				}
			}
		}
	}
}

// pingsOnlySeasonWinners allows for a season's podium, which is known by its button.
func pingsOnlySeasonWinners(m *localdiscord.Message) bool {
	controls := slices.Collect(m.Controls())
	return len(controls) == 1 && strings.Contains(controls[0].CustomID, ",season-") && !m.Pings.Everyone && len(m.Pings.Roles) == 0
}

// pingsOnlyPlayers allows for the role that the stories give their schedules.
func (s *story) pingsOnlyPlayers(m *localdiscord.Message) bool {
	p := m.Pings
	return !p.Everyone && len(p.Users) == 0 && len(p.Roles) == 1 && p.Roles[0] == s.console.Guild().Role("Players").ID
}

func (s *story) end() {
	if s.discord == nil {
		return
	}
	defer s.discord.Close()
	if s.bot != nil {
		if err := s.bot.stop(); err != nil {
			s.t.Error(err)
		}
	}
	for _, violation := range s.discord.Violations() {
		s.t.Errorf("Discord refused a request: %v", violation)
	}
	if c := s.discord.Counters(); c.Pending+c.Unanswered+c.Repeated+c.AuthorizedDownloads > 0 {
		s.t.Errorf("an interaction was not answered exactly once, or a download carried the token: %+v", c)
	}
	if log := s.log.String(); strings.Contains(log, "level=ERROR") || strings.Contains(log, s.discord.Token()) {
		s.t.Errorf("the log has an error or the token:\n%s", log)
	}
}
