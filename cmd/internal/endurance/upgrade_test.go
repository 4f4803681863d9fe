//go:build unix

package endurance

import (
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/games/model"
	"parlor/storage"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// An upgrade is today's bot, started on what a release left behind.
type upgrade struct {
	*rig
	// left has the messages that the release left, as they were then.
	left    []*message
	began   time.Time
	skipped *atomic.Int64
}

// TestTheFirstReleasePlaysOn is not parallel, because an upgrade of PostgreSQL
// leaves its backup in the working directory.
func TestTheFirstReleasePlaysOn(t *testing.T) {
	moves := map[string]func(w *world){
		"bbolt": func(*world) {},
		// Migrating upgrades nothing, so the table is as the release would have left it.
		"upgraded in postgres": func(w *world) { w.migrateToPostgres("format 1") },
		"upgraded, then moved to postgres": func(w *world) {
			w.upgradeInPlace()
			w.migrateToPostgres("format 3")
		},
	}
	ways := map[string]func(upgrade, seat, *message, string){"controls": upgrade.guessByOldControls, "replies": upgrade.guessByReply}
	for store, move := range moves {
		for way, guess := range ways {
			t.Run(store+"/"+way, func(t *testing.T) {
				aMinuteLater := time.Date(2026, time.December, 25, 14, 42, 0, 0, time.UTC)
				u := newUpgrade(t, firstRelease, aMinuteLater, 17, move)
				u.wantWhole()
				u.finishGuessingGames(guess)
				u.finishThrows()
				u.useFinishedBoards()
				u.carryOnStandings()
				u.carryOnStreaks()
				u.awaitMonthlySeason()
				u.stop()
				u.launch("check").wantExit(0, "sound (format 3")
			})
		}
	}
}

// newUpgrade starts the bot at a time, on a release that left so many games running, and one finished throw.
func newUpgrade(t *testing.T, release string, at time.Time, running int, prepare func(*world)) upgrade {
	u := upgrade{began: at, skipped: new(atomic.Int64)}
	w := newWorld(t, localdiscord.Options{Now: u.now})
	u.left = w.loadRelease(release)
	w.admin("office")
	t.Chdir(t.TempDir())
	prepare(w)
	w.launch("check").wantExit(0, "sound", fmt.Sprint("games in progress: ", running))
	u.rig = w.rig(bot.Config{GlobalRate: 10_000, Now: u.now})
	u.check(u.discord.WaitCommands(u.ctx()))
	u.settle()
	return u
}

func (w *world) upgradeInPlace() {
	store, err := storage.Open(w.ctx(), w.database, storage.Options{})
	w.check(err)
	w.check(store.Close())
}

func (w *world) migrateToPostgres(format string) {
	file := w.database
	w.database = testdb.Postgres(w.t)
	// Not launch, which would take a URL with an equals sign for a setting.
	if output, err := exec.Command(binary, "migrate", file, w.database).CombinedOutput(); err != nil {
		w.t.Fatalf("parlor migrate: %v\n%s", err, output)
	}
	w.launch("check").wantExit(0, "sound ("+format)
}

func (u upgrade) now() time.Time { return u.began.Add(time.Duration(u.skipped.Load())) }

func (u upgrade) wait(d time.Duration) {
	u.skipped.Add(int64(d))
	u.settle()
}

func (u upgrade) guild() storage.ID { return uint64(u.discord.Guild("home").ID) }

func (u upgrade) equal(got, want any) {
	u.t.Helper()
	if !reflect.DeepEqual(got, want) {
		u.t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// shows checks that one message in a player's sight holds all the texts, once the bot has settled.
func (u upgrade) shows(s seat, texts ...string) {
	u.t.Helper()
	u.settle()
	for _, m := range s.Messages() {
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(m.Text(), text) }) {
			return
		}
	}
	u.t.Fatalf("%s does not see %q in %s, only:\n%s", s.User.Name, texts, s.Channel.Name, screen(s))
}

func (u upgrade) leftIn(channel string) []*message {
	return slices.DeleteFunc(slices.Clone(u.left), func(m *message) bool { return m.Channel != u.adaIn(channel).Channel })
}

// old returns the newest message that the release left in a channel.
func (u upgrade) old(channel string) *message { return newest(u.leftIn(channel)) }

// press presses a button as the release drew it.
func (u upgrade) press(channel, player, label string) seat {
	u.t.Helper()
	s := u.seat(channel, player)
	u.sent(s.Press(newest(slices.DeleteFunc(u.leftIn(channel), func(m *message) bool {
		_, has := m.Button(label)
		return !has || m.PrivateTo != nil && m.PrivateTo != s.User
	})), label))
	u.settle()
	return s
}

func (u upgrade) guessByOldControls(s seat, board *message, guess string) {
	u.guessByControls(s, board, guess, u.settle)
}

func (u upgrade) guessByReply(s seat, board *message, guess string) {
	_, err := s.Reply(board, guess, true)
	u.check(err)
}

// running returns the games in a player's channel.
func (u upgrade) running(s seat) []*sessions.Session {
	u.t.Helper()
	var guild storage.ID
	if s.Channel.Guild != nil {
		guild = u.guild()
	}
	running, err := u.store.Sessions.Running(u.ctx(), guild, uint64(s.Channel.ID))
	u.check(err)
	return running
}

// secret returns that of the one game in a channel.
func (u upgrade) secret(s seat) string {
	u.t.Helper()
	running := u.running(s)
	if len(running) != 1 {
		u.t.Fatalf("%s has %d games", s.Channel.Name, len(running))
	}
	return secretOf(running[0])
}

func (u upgrade) wantWhole() {
	settings, err := u.store.Servers.Settings(u.ctx(), u.guild())
	u.check(err)
	u.equal(settings, servers.Settings{IdleMinutes: 90, DailyLimit: 20, Look: "gentle", Blocked: []string{"heck"}})
	birds, err := u.store.Packs.Words(u.ctx(), u.guild(), "birds")
	u.check(err)
	u.equal(birds, []model.Word{
		{Text: "wren", Hint: "Small and loud"}, {Text: "heron", Hint: "It wades"}, {Text: "grèbe huppé"}, {Text: "robin"}, {Text: "swift"},
	})
	calendar, err := u.store.Scores.Calendar(u.ctx(), u.guild())
	u.check(err)
	u.equal([]string{calendar.Past[0].Name, calendar.Current.Name}, []string{"", "Winter cup"}) // Only that was an admin's name.

	u.shows(u.seat("office", "ada"), "Season 1 is over", "bob **7 pts**") // The release had yet to post this.
	admin := u.seat("office", "admin")
	u.begin(admin, "parlor activity")
	u.shows(admin, "Players by day", "games finished") // The release's counts carry over.
	u.shows(u.press("standings", "ada", "Next"), "Winter cup", "**11.** fan3 **3 pts**")
	ada := u.seat("lobby", "ada")
	u.begin(ada, "leaderboard")
	u.shows(ada, "Winter cup", "ada **26 pts** · won 5/6") // As the release showed it.
	u.begin(ada, "leaderboard", "period:Season 1")
	u.shows(ada, "Season 1", "bob **7 pts**")
	u.equal(told(ada, "cheat"), 0)
}

func (u upgrade) finishGuessingGames(guess func(upgrade, seat, *message, string)) {
	for _, channel := range []string{"solo", "solo-bagels"} {
		bob := u.seat(channel, "bob")
		u.guessByOldControls(bob, u.old(channel), u.secret(bob))
		u.equal(isFinal(bob.Channel.Message(u.old(channel).ID)), false)
	}
	for _, channel := range []string{
		"classic", "headstart", "solo", "myword", "pack", "bagels-1", "bagels-2", "bagels-3", "solo-bagels", dmChannel,
	} {
		ada := u.adaIn(channel)
		guess(u, ada, u.old(channel), u.secret(ada))
		u.shows(ada, "**ada** solved it")
		if board := ada.Channel.Message(u.old(channel).ID); !isFinal(board) {
			u.t.Errorf("the old board in %s is not the finished one:\n%s", channel, screen(ada))
		}
	}

	ada, board := u.seat("night", "ada"), u.old("night")
	for range 3 {
		guess(u, ada, board, u.secret(ada))
		u.shows(ada, "**ada** solved it")
		u.wait(10 * time.Second)
		board = latest(ada)
	}
	u.shows(ada, "round 3 of 3", "🥇")

	// A private board takes no replies. The secrets are those that ada solved.
	for channel, secret := range map[string]string{"daily-hangman": "horizontal", "daily-bagels": "074"} {
		bob := u.seat(channel, "bob")
		u.guessByOldControls(bob, u.old(channel), secret)
		u.shows(bob, " points", "2 of 2")
	}
}

func (u upgrade) finishThrows() {
	ada := u.press("rps", "ada", "Paper")
	u.shows(ada, "\n    paper ", "· tied")
	u.equal(told(ada, "tied 0"), 0) // The release's throw was a tie.
	u.guessByReply(ada, u.old("rps"), "s")
	u.shows(ada, "Reply to this message instead") // Discord blanks a reply to an interaction's answer.
	u.guessByReply(ada, latest(ada), "s")
	u.shows(ada, "\n  scissors ")

	u.shows(u.press("duel", "ada", "Paper"), "Paper covers rock.", "**ada** wins") // Bob's throw was kept.
	u.press("challenge", "bob", "Rock")
	u.shows(u.press("challenge", "cyd", "Scissors"), "**bob** wins")
}

func (u upgrade) useFinishedBoards() {
	u.shows(u.press("won-hangman", "bob", "Play again"), "animals", "lives left")
	u.shows(u.press("won-bagels", "bob", "Review"), "Bagels review", "421")
	u.shows(u.press("won-bagels", "bob", "Play again"), "level 3", "10 guesses left")
	u.shows(u.press("won-duel", "bob", "Rematch"), "best of 1", "**bob** challenges")
	u.shows(u.press("won-daily-bagels", "ada", "Review"), "Bagels review", "074")
	for _, channel := range []string{"won-daily-hangman", "won-daily-bagels"} {
		u.press(channel, "ada", "Share")
		u.shows(u.seat(channel, "bob"), "Daily", "ada")
	}
	u.shows(u.press("stop", "ada", "Hangman"), "Hangman", "stopped")
	u.shows(u.press("forget", "fan1", "Forget me"), "I have forgotten you")
}

func (u upgrade) carryOnStandings() {
	ada := u.seat("after", "ada")
	u.begin(ada, "leaderboard", "game:bagels")
	// The release gave 6 and 5. Four boards and a round of the night add 34.
	u.shows(ada, "Winter cup", "ada **45 pts** · won 7/7")
	u.admin("season")
	u.shows(u.press("season", "admin", "Start the season"), "Winter cup is over", "**1.** ada")
}

func (u upgrade) carryOnStreaks() {
	u.wait(24 * time.Hour)
	for _, kind := range []string{"hangman", "bagels"} {
		g := u.begin(u.seat("tomorrow-"+kind, "ada"), "daily", "game:"+kind)
		u.settle()
		session, err := u.store.Sessions.Get(u.ctx(), g.key())
		u.check(err)
		u.guessByOldControls(g.seat, latest(g.seat), secretOf(session))
		u.shows(g.seat, "Streak: 2 days")
	}
}

// awaitMonthlySeason expects the rollover that the release had planned.
func (u upgrade) awaitMonthlySeason() {
	ada := u.seat("season", "ada")
	u.wait(7 * 24 * time.Hour)
	u.shows(ada, "Spring cup is over", "**1.** ada **5") // Two dailies pay 50 and a few, by the word.
}
