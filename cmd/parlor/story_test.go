package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"parlor/cmd/internal/localdiscord"
	"parlor/games/model"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/packs"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// storyCommands is the language of the transcripts. After each action, what it
// showed is the script's stdout, for see, stdout and cmp.
var storyCommands = map[string]func(*testscript.TestScript, bool, []string){
	// > LINE types a line of "parlor play".
	">": action(func(s *story, args []string) error { return s.do(strings.Join(args, " ")) }),
	// see TEXT looks for literal text in what the last action showed.
	"see": func(ts *testscript.TestScript, neg bool, args []string) {
		screen, text := ts.Value(storyKey{}).(*story).screen, strings.Join(args, " ")
		if strings.Contains(screen, text) == neg {
			ts.Fatalf("want %q shown: %t", text, !neg)
		}
	},
	// with-intent, first in a story, gives the application Message Content.
	"with-intent": func(ts *testscript.TestScript, _ bool, _ []string) {
		ts.Value(storyKey{}).(*story).options.MessageContent = true
	},
	// with-policy LINK, first in a story, gives the application a privacy policy.
	"with-policy": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Value(storyKey{}).(*story).options.PrivacyPolicy = args[0]
	},
	// peek sets $SECRET from the newest board.
	"peek": func(ts *testscript.TestScript, _ bool, _ []string) {
		session, err := ts.Value(storyKey{}).(*story).newestSession()
		ts.Check(err)
		found := secretField.FindSubmatch(session.State)
		if found[1] == nil {
			found[1] = fmt.Appendf(nil, "%03s", found[2])
		}
		ts.Setenv("SECRET", string(found[1]))
	},

	"tour":       action((*story).tour),
	"secret":     action((*story).setSecret),
	"throws":     action((*story).loadThrows),
	"raw":        action((*story).raw),
	"unchecked":  action((*story).unchecked),
	"keep":       action((*story).keep),
	"press-kept": action((*story).pressKept),
	"use":        action((*story).use),
	"no-ping":    action((*story).replyWithoutPing),
	"chatter":    action((*story).chatter),
	"crowd":      action((*story).crowd),
	"down":       action((*story).down),
	"break":      action((*story).breakSomething),
	"calls":      action((*story).calls),
	"boards":     action((*story).boards),
	"sessions":   action((*story).sessions),
	"old-pack":   action((*story).oldPack),
	"win":        action((*story).win),
	"solve":      action((*story).solve),
	"days":       action((*story).days),
}

func action(act func(*story, []string) error) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, neg bool, args []string) {
		s := ts.Value(storyKey{}).(*story)
		if s.discord == nil {
			ts.Check(s.begin())
		}
		s.screen = ""
		err := act(s, args)
		if err != nil && neg {
			s.screen = err.Error()
		} else if err != nil || neg {
			ts.Fatalf("want an error: %t; got %v", neg, err)
		}
		fmt.Fprint(ts.Stdout(), s.screen)
		s.checkMessages()
	}
}

// newest returns the last message of the bot that the player can see and that fits.
func (s *story) newest(fits func(*localdiscord.Message) bool) *localdiscord.Message {
	for _, m := range slices.Backward(s.console.Seat().Messages()) {
		if m.Author.Bot && fits(m) {
			return m
		}
	}
	s.t.Fatal("there is no such message")
	return nil
}

func sessionOf(m *localdiscord.Message) (session uint64) {
	for control := range m.Controls() {
		session, _ = strconv.ParseUint(strings.Split(control.CustomID, ":")[2], 36, 64)
		if session != 0 {
			break
		}
	}
	return session
}

func (s *story) guild() (id uint64) {
	if guild := s.console.Channel().Guild; guild != nil && guild.Install() != localdiscord.NotInstalled {
		id = uint64(guild.ID)
	}
	return id
}

func (s *story) newestSession() (*sessions.Session, error) {
	board := s.newest(func(m *localdiscord.Message) bool { return sessionOf(m) != 0 })
	return s.bot.store.Sessions.Get(s.t.Context(), sessions.Address{Guild: s.guild(), Session: sessionOf(board)})
}

var (
	secretField  = regexp.MustCompile(`"word":"([^"]*)"|"secret":(\d+)`)
	themeField   = regexp.MustCompile(`(\},"language":"\w+"),"theme":"\w+"`)
	meaningField = regexp.MustCompile(`"meaning":"[^"]*"`)
)

// secret WORD|NUMBER rewrites the newest board's saved game, which spares the
// product a back door.
func (s *story) setSecret(args []string) error {
	session, err := s.newestSession()
	if err != nil {
		return err
	}
	field := fmt.Sprintf(`"word":%q`, args[0])
	if number, err := strconv.Atoi(args[0]); err == nil {
		field = fmt.Sprintf(`"secret":%d`, number)
	}
	session.State = secretField.ReplaceAllLiteral(session.State, []byte(field))
	session.State = themeField.ReplaceAll(session.State, []byte("$1")) // It was the dealt word's.
	session.State = meaningField.ReplaceAllLiteral(session.State, []byte(`"meaning":"a test's secret"`))
	saved, err := s.bot.store.Apply(s.t.Context(), storage.Change{Guild: session.Guild, Session: session})
	if err == nil {
		s.bot.store.Sessions.Painted(saved.Address, saved.Version)
	}
	return err
}

// throws HAND... decides the bot's next throws.
func (s *story) loadThrows(args []string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, hand := range args {
		third := slices.Index([]string{"rock", "paper", "scissors"}, hand)
		s.loaded = append(s.loaded, math.MaxUint64/6*uint64(2*third+1))
	}
	return nil
}

// raw shows the newest message with controls as it was sent, before any Markdown.
func (s *story) raw([]string) error {
	s.screen = s.newest(func(m *localdiscord.Message) bool { return m.HasControls() }).Text()
	return nil
}

// answered waits for an interaction that the console did not make.
func (s *story) answered(in *localdiscord.Interaction, err error) error {
	if err == nil {
		_, err = in.Wait(s.t.Context())
	}
	return errors.Join(err, s.settle())
}

// unchecked COMMAND NAME:VALUE... sends what Discord's client would refuse.
func (s *story) unchecked(args []string) error {
	var options []localdiscord.Arg
	for _, arg := range args[1:] {
		name, value, _ := strings.Cut(arg, ":")
		option := localdiscord.Arg{Name: name, Text: value}
		if value == "@robot" {
			option = localdiscord.Arg{Name: name, User: s.discord.OtherBot("robot")}
		}
		options = append(options, option)
	}
	return s.answered(s.console.Seat().RunUnchecked(args[0], options...))
}

// keep sets the newest message with controls aside, as on a screen that lags.
func (s *story) keep([]string) error {
	s.kept = s.newest(func(m *localdiscord.Message) bool { return m.HasControls() })
	return nil
}

// press-kept LABEL presses a button of that message.
func (s *story) pressKept(args []string) error {
	return s.answered(s.console.Seat().Press(s.kept, strings.Join(args, " ")))
}

// use [CUSTOM-ID] sends a custom id, or the kept message's first, from the newest message.
func (s *story) use(args []string) error {
	if len(args) == 0 {
		args = []string{slices.Collect(s.kept.Controls())[0].CustomID}
	}
	return s.answered(s.console.Seat().Use(s.newest(func(*localdiscord.Message) bool { return true }), args[0], args[1:]...))
}

// no-ping TEXT replies to the board with the ping off.
func (s *story) replyWithoutPing(args []string) error {
	_, err := s.console.Seat().Reply(s.console.Board(), strings.Join(args, " "), false)
	return errors.Join(err, s.settle())
}

// chatter N says that many lines.
func (s *story) chatter(args []string) error {
	lines, err := strconv.Atoi(args[0])
	for i := 0; i < lines && err == nil; i++ {
		_, err = s.console.Seat().Say("just chatting")
	}
	return errors.Join(err, s.settle())
}

// crowd N GUESS... has p1 to pN reply at once, taking the guesses in rotation.
func (s *story) crowd(args []string) error {
	players, err := strconv.Atoi(args[0])
	board, guesses := s.console.Board(), args[1:]
	for i := 0; i < players && err == nil; i++ {
		_, err = s.console.Channel().As(s.discord.User(fmt.Sprint("p", i+1))).Reply(board, guesses[i%len(guesses)], true)
	}
	return errors.Join(err, s.settle())
}

// down TIME stops the bot for that long.
func (s *story) down(args []string) error {
	d, err := time.ParseDuration(args[0])
	if err == nil {
		err = s.stopBot()
	}
	if err != nil {
		return err
	}
	s.skip(d)
	if err := s.startBot(); err != nil {
		return err
	}
	return s.settle()
}

// break WHAT has Discord, or an admin, spoil something.
func (s *story) breakSomething(args []string) error {
	channel := s.console.Channel()
	switch args[0] {
	case "board":
		channel.DeleteMessage(s.console.Board().ID)
	case "channel":
		channel.Delete()
		return s.do(":in general")
	case "posting":
		channel.SetBotPermissions(localdiscord.ViewChannel)
	case "next-post":
		s.discord.Inject(localdiscord.Fault{Method: "POST", Path: "/channels/", Status: 400, Code: 200000, Times: 2})
	case "packs":
		return s.fillPacks()
	case "settings": // This is what the store makes of a damaged record.
		_, err := s.bot.store.ChangeSettings(s.t.Context(), s.guild(), s.clock(), func(settings *servers.Settings) error {
			*settings = servers.Settings{Damaged: true, AdminStandings: true}
			return nil
		})
		return err
	case "membership":
		s.console.Guild().RemoveBot()
	case "server":
		s.console.Guild().SetOutage(true)
	case "nothing":
		s.console.Guild().SetOutage(false)
		s.console.Guild().AddBot()
	default:
		return fmt.Errorf("cannot break %q", args[0])
	}
	return s.settle()
}

// fillPacks leaves no room for another pack, and writes a file that is too large.
func (s *story) fillPacks() error {
	for n := 1; ; n++ {
		err := s.bot.store.Packs.Put(s.t.Context(), s.guild(), fmt.Sprint("pack ", n), "", []model.Word{{Text: "word"}})
		if errors.Is(err, packs.ErrTooMany) {
			return os.WriteFile(filepath.Join(s.dir, "huge.txt"), bytes.Repeat([]byte("word\n"), 1<<18), 0o600)
		}
		if err != nil {
			return err
		}
	}
}

// old-pack NAME WORD stores a pack under a name that only an earlier release allowed.
func (s *story) oldPack(args []string) error {
	return s.bot.store.Packs.Put(s.t.Context(), s.guild(), args[0], "", []model.Word{{Text: args[1]}})
}

// calls LINE types a line, and shows how many REST calls it took.
func (s *story) calls(args []string) error {
	before := s.discord.Counters()
	err := s.do(strings.Join(args, " "))
	after := s.discord.Counters()
	s.screen += fmt.Sprintf("\ncalls: %d, global: %d\n", after.REST-before.REST, after.Global-before.Global)
	return err
}

// boards shows how many messages that everybody sees have a running game's controls.
func (s *story) boards([]string) error {
	live := slices.DeleteFunc(s.console.Seat().Messages(), func(m *localdiscord.Message) bool { return m.PrivateTo != nil || sessionOf(m) == 0 })
	s.screen = fmt.Sprintf("live boards: %d\n", len(live))
	return nil
}

// sessions shows how many games are on disk.
func (s *story) sessions([]string) error {
	if err := s.stopBot(); err != nil {
		return err
	}
	report, err := storage.Check(s.t.Context(), s.database, nil, nil)
	s.screen = fmt.Sprintf("sessions: %d\n", report.Sessions)
	return errors.Join(err, s.startBot())
}

// win N wins that many times at rock paper scissors.
func (s *story) win(args []string) error {
	times, err := strconv.Atoi(args[0])
	for i := 0; i < times && err == nil; i++ {
		err = errors.Join(s.loadThrows([]string{"scissors"}), s.do("/rps rock"))
	}
	return err
}

// solve PLAYER:MISSES... has each solve the daily hangman, and shows the last one's board.
func (s *story) solve(args []string) (err error) {
	for _, arg := range args {
		player, count, _ := strings.Cut(arg, ":")
		misses, badCount := strconv.Atoi(count)
		if err := errors.Join(badCount, s.do(":as "+player), s.do("/daily"), s.setSecret([]string{"planet"})); err != nil {
			return err
		}
		for _, guess := range append(strings.Split("zxqjk", "")[:misses], "planet") {
			err = errors.Join(err, s.do("/guess "+guess))
		}
	}
	return err
}

// days N [PLAYER:MISSES...] passes that many days from 09:00, with those solves on each. It
// stops at noon and at 19:00 for what is due then, and shows all that the waits brought.
func (s *story) days(args []string) error {
	days, err := strconv.Atoi(args[0])
	var shown strings.Builder
	for i := 0; i < days && err == nil; i++ {
		err = s.solve(args[1:])
		for _, wait := range []string{"3h", "7h", "14h"} {
			err = errors.Join(err, s.do(":wait "+wait))
			shown.WriteString(s.screen)
		}
	}
	s.screen = shown.String()
	return err
}

// tour LINE, LINE... types the lines in each language, for the checks that every
// screen meets.
func (s *story) tour(args []string) error {
	for _, language := range text.Languages() {
		choose := fmt.Sprintf("/preferences language:%s, /parlor settings language:%[1]s, :wait 1d, ", language)
		for line := range strings.SplitSeq(choose+strings.Join(args, " "), ", ") {
			if err := s.do(line); err != nil {
				return fmt.Errorf("%s: %s: %w", language, line, err)
			}
			s.checkMessages()
		}
	}
	return nil
}
