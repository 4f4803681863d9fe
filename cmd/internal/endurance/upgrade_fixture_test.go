//go:build unix

package endurance

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
	"parlor/storage/sessions"
)

// Each of these holds what the binary built from that commit left behind: its
// database, and its messages that had controls. It was made once, and is never
// made again, in a checkout of the release's code with:
//
//	go test ./cmd/internal/endurance -run TestRecordARelease -released BINARY -record testdata/COMMIT
const (
	firstRelease  = "testdata/e013709"
	secondRelease = "testdata/0720b48"
)

const (
	databaseFile = "parlor.db.gz"
	messagesFile = "messages.jsonl"
)

var (
	released = flag.String("released", "", "the `binary` of a release, for -record")
	record   = flag.String("record", "", "a new `folder` for what that release leaves behind")
)

// A leftMessage is one line of messagesFile.
type leftMessage struct {
	// Channel is a name in the server, or dmChannel.
	Channel string
	ID      localdiscord.ID
	// Answers is the player whose interaction the message answers, if any.
	Answers string `json:",omitempty"`
	Command string `json:",omitempty"`
	Private bool   `json:",omitempty"`
	Content string
	Rows    []localdiscord.Component `json:",omitempty"`
}

// dmChannel stands for ada's DM with the bot.
const dmChannel = "dm"

func (w *world) adaIn(channel string) seat {
	if user := w.discord.User("ada"); channel == dmChannel {
		return w.discord.DM(user).As(user)
	}
	return w.seat(channel, "ada")
}

var secretInState = regexp.MustCompile(`"word":"([^"]+)"|"level":(\d),"secret":(\d+)`)

// secretOf returns the guess that wins a saved game, or its current round.
func secretOf(session *sessions.Session) string {
	switch found := secretInState.FindStringSubmatch(string(session.State)); {
	case found[1] != "":
		return found[1]
	case found[2] == "1":
		return found[3]
	default:
		return fmt.Sprintf("%03s", found[3])
	}
}

// guessByControls makes a guess with the menus or the form of one version of a board.
func (w *world) guessByControls(s seat, board *message, guess string, after func()) {
	w.t.Helper()
	if _, isBagels := board.Button("Guess"); isBagels {
		w.sent(s.Submit(w.answer(w.sent(s.Press(board, "Guess"))).Modal, guess))
		after()
		return
	}
	picked := map[rune]bool{}
	for _, letter := range guess {
		if board.Offers(string(letter)) && !picked[letter] {
			picked[letter] = true
			w.sent(s.Pick(board, string(letter)))
			after()
		}
	}
}

// A recorder plays against a release, one action at a time.
type recorder struct {
	*world
	awaitIdle func()
}

func (r recorder) do(in *localdiscord.Interaction, err error) *localdiscord.Interaction {
	r.t.Helper()
	r.answer(r.sent(in, err))
	r.awaitIdle()
	return in
}

func (r recorder) run(s seat, command string, options ...string) game {
	r.t.Helper()
	return game{s, r.do(s.Run(command, args(options...)...)).ID}
}

func (r recorder) secret(g game) (secret string) {
	r.t.Helper()
	r.inspect(func(store *storage.Store) {
		session, err := store.Sessions.Get(r.ctx(), g.key())
		r.check(err)
		secret = secretOf(session)
	})
	return secret
}

// latest returns the newest message with controls in a player's sight.
func latest(s seat) *message {
	return newest(slices.DeleteFunc(s.Messages(), func(m *message) bool { return !m.HasControls() }))
}

func (r recorder) win(g game) {
	r.t.Helper()
	r.guessByControls(g.seat, latest(g.seat), r.secret(g), r.awaitIdle)
}

func (r recorder) duel(channel, bestOf string) (ada, bob seat) {
	ada, bob = r.seat(channel, "ada"), r.seat(channel, "bob")
	r.do(ada.Run("duel", localdiscord.Arg{Name: "opponent", User: bob.User}, localdiscord.Arg{Name: "best_of", Text: bestOf}))
	return ada, bob
}

func TestRecordARelease(t *testing.T) {
	if *released == "" || *record == "" {
		t.Skip("-released and -record name no binary and folder")
	}
	var daysAgo atomic.Int64
	daysAgo.Store(3)
	now := func() time.Time { return time.Now().AddDate(0, 0, -int(daysAgo.Load())) }
	w := newWorld(t, localdiscord.Options{Now: now})

	// A binary's clock cannot be set back, so the same code plays the earlier days in this process.
	earlier := w.rig(bot.Config{GlobalRate: 10_000, Now: now})
	r := recorder{w, earlier.settle}
	r.chooseZoneAndRoles()
	for ; daysAgo.Load() > 0; daysAgo.Add(-1) {
		earlier.settle()
		r.win(r.run(r.seat("earlier", "ada"), "daily", "game:hangman"))
		r.win(r.run(r.seat("earlier", "bob"), "daily", "game:bagels"))
		r.win(r.run(r.seat("earlier", "ada"), "bagels", "level:1"))
	}
	earlier.stop()

	p := w.launchBinary(*released)
	p.awaitReady()
	r.awaitIdle = p.awaitIdle
	r.administer()
	r.schedule()
	r.finishGames()
	r.beginGames()
	r.askQuestions()
	r.beginContests()
	p.stop(syscall.SIGTERM)
	w.launchBinary(*released, "compact").wantExit(0)
	w.saveRelease(*record)
}

// championRole returns a role that the bot is able to give.
func (w *world) championRole() *localdiscord.Role {
	home := w.discord.Guild("home")
	settings := home.BotRole().Settings()
	settings.Permissions |= localdiscord.ManageRoles
	home.BotRole().Set(settings)
	return home.Role("Champion")
}

func (r recorder) chooseZoneAndRoles() {
	admin, champion := r.admin("office"), r.championRole()
	staff := champion.Guild.Role("Staff")
	staff.Raise()
	staff.Give(admin.User)
	r.do(admin.Run("parlor settings", append(args("timezone:Europe/Berlin"),
		localdiscord.Arg{Name: "champion_role", Role: champion}, localdiscord.Arg{Name: "manager_role", Role: staff})...))
}

func (r recorder) schedule() {
	admin := r.admin("noticeboard")
	r.do(admin.Run("parlor schedule add", append(args("what:daily", "time:09:00"), localdiscord.Arg{Name: "ping", Role: r.championRole()})...))
	r.run(r.admin("friday"), "parlor schedule add", "what:gamenight", "time:19:00", "day:friday", "format:race", "rounds:4")
	r.run(r.admin("saturday"), "parlor schedule add", "what:tournament", "time:20:00", "day:saturday")
	r.run(r.admin("podium"), "parlor schedule add", "what:podium", "time:12:00", "day:monday")
	r.run(r.admin("nonstop"), "parlor schedule add", "what:nonstop", "game:hangman")
	ada := r.seat("nonstop", "ada")
	r.until("the nonstop board is up", func() bool { return latest(ada) != nil })
	r.guessByControls(ada, latest(ada), "q", r.awaitIdle)
}

func (r recorder) administer() {
	admin := r.admin("office")
	r.run(admin, "parlor settings", "idle_minutes:90", "daily_limit:20", "look:gentle")
	r.run(admin, "parlor block add", "word:heck")
	birds := &localdiscord.File{Name: "birds.csv", Data: []byte("wren,Small and loud\nheron,It wades\ngrèbe huppé\nrobin\nswift\n")}
	r.do(admin.Run("parlor pack add", localdiscord.Arg{Name: "file", File: birds}))
	fauna := &localdiscord.File{Name: "fauna.csv", Data: []byte("ñandú,Corre mucho\naraña\n")}
	r.do(admin.Run("parlor pack add", append(args("language:es"), localdiscord.Arg{Name: "file", File: fauna})...))
	r.run(r.seat("office", "fan2"), "preferences", "look:text", "language:de")
	manage := func(player string, options ...string) {
		r.do(admin.Run("parlor player", append(args(options...), localdiscord.Arg{Name: "player", User: r.discord.User(player)})...))
	}
	manage("bob", "action:adjust", "points:7", "reason:Quiz night")
	r.run(admin, "parlor season", "name:Winter cup")
	r.do(admin.Press(latest(admin), "Start the season"))
	r.run(admin, "parlor season", "monthly:true")
	for n := 1; n <= 12; n++ { // More than a page.
		manage(fmt.Sprint("fan", n), "action:adjust", fmt.Sprint("points:", n), "reason:Prize")
	}
	manage("cheat", "action:adjust", "points:500", "reason:Prize")
	manage("cheat", "action:exclude")
	manage("fan12", "action:adjust", "points:-2", "reason:Counted twice")
	manage("troll", "action:ban")
}

func (r recorder) finishGames() {
	r.win(r.run(r.seat("won-hangman", "ada"), "hangman", "theme:animals"))
	r.win(r.run(r.seat("won-bagels", "ada"), "bagels", "level:3"))
	for _, kind := range []string{"hangman", "bagels"} {
		r.win(r.run(r.seat("won-daily-"+kind, "ada"), "daily", "game:"+kind))
	}
	ada, bob := r.duel("won-duel", "1")
	r.do(ada.Press(latest(ada), "Rock"))
	r.do(bob.Press(latest(bob), "Scissors"))

	night := r.run(r.seat("won-night", "ada"), "gamenight", "game:hangman", "theme:birds")
	r.win(night)
	r.run(night.seat, "stop")
}

// beginGames leaves a game of each kind running, in a channel of its own.
func (r recorder) beginGames() {
	begin := func(channel, guess, command string, options ...string) {
		g := r.run(r.seat(channel, "ada"), command, options...)
		r.guessByControls(g.seat, latest(g.seat), guess, r.awaitIdle)
	}
	begin("classic", "q", "hangman")
	begin("headstart", "q", "hangman", "mode:headstart")
	begin("solo", "q", "hangman", "solo:true")
	begin("pack", "q", "hangman", "theme:birds")
	begin("bagels-1", "50", "bagels", "level:1")
	begin("bagels-2", "123", "bagels", "level:2")
	begin("bagels-3", "123", "bagels", "level:3")
	begin("solo-bagels", "123", "bagels", "solo:true")
	begin("night", "q", "gamenight", "rounds:3")
	r.run(r.adaIn(dmChannel), "hangman")
	r.run(r.seat("rps", "ada"), "rps", "choice:rock")

	r.beginWithWord(r.seat("myword", "host"), "don't panic")
	r.see(r.seat("myword", "ada"), "lives left")
	r.do(r.seat("myword", "ada").Run("guess", args("guess:n")...))

	for kind, guess := range map[string]string{"hangman": "q", "bagels": "123"} {
		bob := r.run(r.seat("daily-"+kind, "bob"), "daily", "game:"+kind)
		r.guessByControls(bob.seat, latest(bob.seat), guess, r.awaitIdle)
	}

	ada, bob := r.duel("duel", "3")
	r.do(ada.Press(latest(ada), "Rock"))
	r.do(bob.Press(latest(bob), "Scissors"))
	r.do(bob.Press(latest(bob), "Rock"))
	cyd := r.seat("challenge", "cyd")
	r.do(cyd.Run("duel", append(args("best_of:1"), localdiscord.Arg{Name: "opponent", User: bob.User})...))
}

// beginContests comes last, because their clocks are short. In each, the player
// whose name ends in 1 has made a move.
func (r recorder) beginContests() {
	for _, format := range []string{"race", "teams"} {
		racers := r.contest(format, 4, "gamenight", "game:hangman", "rounds:3", "format:"+format)
		for _, racer := range racers {
			r.do(racer.Press(racer.board(), "Play"))
		}
		r.guessByControls(racers[1].seat, latest(racers[1].seat), "q", r.awaitIdle)
	}
	cup := r.contest("cup", 4, "tournament", "best_of:1")
	r.do(cup[1].Press(cup[1].board(), "Rock"))
	r.run(r.seat("lobby", "ada"), "tournament")
}

// askQuestions leaves the bot's own controls on screen.
func (r recorder) askQuestions() {
	r.run(r.seat("standings", "ada"), "leaderboard")
	r.run(r.seat("forget", "fan1"), "privacy forget")
	r.run(r.admin("season"), "parlor season", "name:Spring cup")
	for _, command := range []string{"hangman", "bagels", "stop"} {
		r.run(r.seat("stop", "ada"), command)
	}
}

func (w *world) saveRelease(dir string) {
	var messages, database bytes.Buffer
	lines := json.NewEncoder(&messages)
	lines.SetEscapeHTML(false)
	seats := []seat{w.adaIn(dmChannel)}
	for _, channel := range w.discord.Guild("home").Channels() {
		for _, player := range []string{"ada", "bob", "admin", "fan1", channel.Name + "1"} {
			seats = append(seats, w.seat(channel.Name, player))
		}
	}
	saved := map[localdiscord.ID]bool{}
	for _, s := range seats {
		for _, m := range s.Messages() {
			if saved[m.ID] || !m.HasControls() {
				continue
			}
			left := leftMessage{Channel: s.Channel.Name, ID: m.ID, Private: m.PrivateTo != nil, Content: m.Content, Rows: m.Components}
			if s.Channel.Guild == nil {
				left.Channel = dmChannel
			}
			if m.Origin != nil {
				left.Answers, left.Command = m.Origin.User.Name, m.Origin.Command
			}
			saved[m.ID] = true
			w.check(lines.Encode(left))
		}
	}
	data, err := os.ReadFile(w.database)
	w.check(err)
	packer := gzip.NewWriter(&database)
	_, err = packer.Write(data)
	w.check(errors.Join(err, packer.Close()))
	w.check(os.Mkdir(dir, 0o755))
	w.check(os.WriteFile(filepath.Join(dir, databaseFile), database.Bytes(), 0o644))
	w.check(os.WriteFile(filepath.Join(dir, messagesFile), messages.Bytes(), 0o644))
}

// loadRelease puts a release's database and messages in place. It returns the messages.
func (w *world) loadRelease(dir string) (restored []*message) {
	packed, err := os.ReadFile(filepath.Join(dir, databaseFile))
	w.check(err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	w.check(err)
	data, err := io.ReadAll(unpacker)
	w.check(err)
	w.check(os.WriteFile(w.database, data, 0o600))

	lines, err := os.ReadFile(filepath.Join(dir, messagesFile))
	w.check(err)
	for line := range bytes.Lines(lines) {
		var left leftMessage
		w.check(json.Unmarshal(line, &left))
		m := message{ID: left.ID, Content: left.Content, Components: left.Rows}
		if left.Answers != "" {
			m.Origin = &localdiscord.Origin{User: w.discord.User(left.Answers), Command: left.Command}
		}
		if left.Private {
			m.PrivateTo = m.Origin.User
		}
		restored = append(restored, w.adaIn(left.Channel).Channel.Restore(m))
	}
	return restored
}
