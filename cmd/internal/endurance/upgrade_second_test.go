//go:build unix

package endurance

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/games/model"
	"parlor/storage"
	"parlor/storage/schedules"
	"parlor/storage/scores"
)

// TestTheSecondReleasePlaysOn judges by what is stored and who wins, so that it holds
// however the screens are worded. Like the first, it cannot be parallel.
func TestTheSecondReleasePlaysOn(t *testing.T) {
	for store, move := range map[string]func(*world){
		"bbolt":    func(*world) {},
		"postgres": func(w *world) { w.migrateToPostgres("format 2") },
	} {
		t.Run(store, func(t *testing.T) {
			secondsLater := time.Date(2026, time.December, 30, 3, 25, 15, 0, time.UTC)
			u := newUpgrade(t, secondRelease, secondsLater, 22, func(w *world) {
				w.championRole().Give(w.discord.User("ada"))
				for _, scheduled := range []string{"noticeboard", "friday", "saturday", "podium"} {
					w.admin(scheduled) // No message was left there to bring the channel back.
				}
				move(w)
			})
			u.wantSettingsAndPacks()
			u.wantSchedules()
			u.wantStandings()
			u.wantAdminsLog()
			u.winRaces()
			u.winTournament()
			u.winBoards()
			u.winThrows()
			u.useOldButtons()
			u.extendStreaks()
			u.awaitNextWeek()
			u.stop()
			u.launch("check").wantExit(0, "sound")
		})
	}
}

func (u upgrade) id(player string) storage.ID { return uint64(u.discord.User(player).ID) }

func (u upgrade) score(period scores.Period, player string) scores.Standing {
	u.t.Helper()
	standing, err := u.store.Scores.Standing(u.ctx(), scores.Leaderboard{Guild: u.guild(), Period: period}, u.id(player))
	u.check(err)
	return standing
}

// wantWins checks how many games a player wins by what play does.
func (u upgrade) wantWins(player string, want int, play func()) {
	u.t.Helper()
	before := u.score(scores.AllTime, player).Wins
	play()
	u.equal(u.score(scores.AllTime, player).Wins-before, want)
}

func (u upgrade) wantSettingsAndPacks() {
	home := u.discord.Guild("home")
	s, err := u.store.Servers.Settings(u.ctx(), u.guild())
	u.check(err)
	u.equal([]int{s.IdleMinutes, s.DailyLimit}, []int{90, 20})
	u.equal(append(s.Blocked, s.Look, s.Zone), []string{"heck", "gentle", "Europe/Berlin"})
	u.equal([]storage.ID{s.ChampionRole, s.ManagerRole}, []storage.ID{uint64(u.championRole().ID), uint64(home.Role("Staff").ID)})

	visit, err := u.store.Requester(u.ctx(), u.guild(), u.id("fan2"))
	u.check(err)
	u.equal([]string{visit.Preferences.Look, visit.Preferences.Language}, []string{"text", "de"})
	visit, err = u.store.Requester(u.ctx(), u.guild(), u.id("troll"))
	u.check(err)
	u.equal(visit.Banned, true)

	packs, err := u.store.Packs.List(u.ctx(), u.guild())
	u.check(err)
	var listed []string
	for _, pack := range packs {
		listed = append(listed, fmt.Sprint(pack.Name, "/", pack.Entries, "/", pack.Language))
	}
	u.equal(listed, []string{"birds/5/", "fauna/2/es"})
	fauna, err := u.store.Packs.Words(u.ctx(), u.guild(), "fauna")
	u.check(err)
	u.equal(fauna, []model.Word{{Text: "ñandú", Hint: "Corre mucho"}, {Text: "araña"}})
}

func (u upgrade) wantSchedules() {
	allSchedules, err := u.store.Schedules.List(u.ctx(), u.guild())
	u.check(err)
	var listed []string
	for _, s := range slices.DeleteFunc(allSchedules, func(s schedules.Schedule) bool { return s.Hidden }) {
		listed = append(listed, fmt.Sprint(s.What, " ", s.Options, " ", s.Next.UTC().Format("Jan 2 15:04"), s.Paused))
	}
	u.equal(listed, []string{
		"daily map[] Dec 30 08:00", "gamenight map[format:race rounds:4] Jan 1 18:00", "tournament map[] Jan 2 19:00",
		"podium map[] Jan 4 11:00", "nonstop map[game:hangman] Jan 1 00:00", // A nonstop board that is up has no next time.
	})
}

func (u upgrade) wantStandings() {
	calendar, err := u.store.Scores.Calendar(u.ctx(), u.guild())
	u.check(err)
	u.equal(calendar.Current.Name, "Winter cup")
	past, current := calendar.Past[0].Period(), calendar.Current.Period()
	u.equal(u.score(current, "ada").Score, scores.Score{Points: 26, Wins: 5, Games: 6})
	u.equal([]int{u.score(past, "ada").Points, u.score(past, "bob").Points, u.score(scores.AllTime, "ada").Points}, []int{21, 22, 47})
	u.equal([]int{u.score(current, "fan12").Points, u.score(current, "fan12").Rank}, []int{10, 3})
	u.equal([]int{u.score(current, "cheat").Points, u.score(current, "cheat").Rank}, []int{500, 0})
	u.shows(u.press("standings", "ada", "Next"), "fan1", "fan2")

	profile, err := u.store.Players.Profile(u.ctx(), u.guild(), u.id("fan12"))
	u.check(err)
	var adjustments []string
	for _, by := range profile.Adjustments {
		adjustments = append(adjustments, fmt.Sprint(by.Points, " ", by.Reason))
	}
	u.equal(adjustments, []string{"12 Prize", "-2 Counted twice"})
}

func (u upgrade) wantAdminsLog() {
	log, err := u.store.Audit.List(u.ctx(), u.guild())
	u.check(err)
	u.equal(len(log), 29)
	ban := log[5]
	u.equal([]string{ban.By.Name, ban.Command, ban.Target.Name}, []string{"admin", "parlor player", "troll"})
	u.equal(ban.Options, [][2]string{{"action", "ban"}})
}

// winRaces ends the first round of the race and of the teams, by the private boards
// that the release showed and by its Play button.
func (u upgrade) winRaces() {
	u.equal(latest(u.press("teams", "teams2", "Play")).Offers("q"), false) // A teammate missed with it.
	for channel, solvers := range map[string][]string{"race": {"race host", "race2", "race3"}, "teams": {"teams3"}} {
		first := u.seat(channel, channel+"1")
		secret := u.secret(first)
		u.guessByOldControls(first, u.old(channel), secret[:1])
		board := first.Channel.Message(u.old(channel).ID)
		u.equal([]bool{board.Offers("q"), board.Offers(secret[:1]), board.Offers("z")}, []bool{false, false, true})
		u.wantWins(first.User.Name, 1, func() {
			u.guessByOldControls(first, board, secret)
			for _, solver := range solvers {
				s := u.press(channel, solver, "Play")
				u.guessByOldControls(s, latest(s), secret)
			}
		})
	}
}

func (u upgrade) winTournament() {
	u.press("cup", "cup2", "Scissors") // The release holds the rock of cup1.
	u.press("cup", "cup host", "Paper")
	u.press("cup", "cup3", "Rock")
	u.wait(5 * time.Second)
	onlooker := u.seat("cup", "onlooker")
	for player, hand := range map[string]string{"cup1": "Scissors", "cup host": "Paper"} {
		u.sent(u.seat("cup", player).Press(latest(onlooker), hand))
	}
	u.settle()
	u.equal(len(u.running(onlooker)), 0)
	if champion, second := u.score(scores.AllTime, "cup1"), u.score(scores.AllTime, "cup host"); champion.Points <= second.Points {
		u.t.Errorf("the champion has %+v, and the runner-up %+v", champion, second)
	}
}

func (u upgrade) winBoards() {
	solve := func(channel string) {
		ada := u.adaIn(channel)
		u.guessByOldControls(ada, u.old(channel), u.secret(ada))
	}
	for _, channel := range []string{"classic", "headstart", "solo", "bagels-1", "bagels-2", "bagels-3", "solo-bagels", "night", "nonstop"} {
		u.wantWins("ada", 1, func() { solve(channel) })
	}
	for _, unranked := range []string{"myword", "pack", dmChannel} {
		u.wantWins("ada", 0, func() { solve(unranked) })
		u.equal(len(u.running(u.adaIn(unranked))), 0)
	}
	// The secrets are those that ada solved.
	for channel, secret := range map[string]string{"daily-hangman": "crocodile", "daily-bagels": "342"} {
		u.wantWins("bob", 1, func() { u.guessByOldControls(u.seat(channel, "bob"), u.old(channel), secret) })
	}
}

func (u upgrade) winThrows() {
	before := u.score(scores.AllTime, "ada").Games
	u.press("rps", "ada", "Paper")
	u.equal(u.score(scores.AllTime, "ada").Games, before+1)
	u.wantWins("ada", 1, func() { u.press("duel", "ada", "Paper") }) // The release holds bob's rock.
	u.wantWins("bob", 1, func() {
		u.press("challenge", "bob", "Rock")
		u.press("challenge", "cyd", "Scissors")
	})
}

func (u upgrade) useOldButtons() {
	u.shows(u.press("won-night", "ada", "Report"), "WREN", "ada")
	u.shows(u.press("lobby", "newcomer", "Join"), "newcomer")
	for _, channel := range []string{"won-hangman", "won-bagels", "won-night"} {
		u.equal(len(u.running(u.press(channel, "bob", "Play again"))), 1)
	}
	u.press("office", "admin", "Undo")
	packs, err := u.store.Packs.List(u.ctx(), u.guild())
	u.check(err)
	u.equal(len(packs), 1)
}

func (u upgrade) bestStreak(player, puzzle string) int {
	u.t.Helper()
	memo, err := u.store.Memos.Get(u.ctx(), u.guild(), model.Name{Player: u.id(player), Label: "daily " + puzzle + " streak"}, u.now())
	u.check(err)
	var streak struct{ Best int }
	u.check(json.Unmarshal(memo.Value, &streak))
	return streak.Best
}

func (u upgrade) extendStreaks() {
	u.equal(u.bestStreak("bob", "bagels"), 4) // The release saw three days, and the start of the fourth.
	u.waitUntil(time.Date(2026, time.December, 31, 8, 0, 0, 0, time.UTC))
	var pinged []localdiscord.ID
	for _, post := range u.seat("noticeboard", "ada").Messages() {
		pinged = append(pinged, post.Pings.Roles...)
	}
	u.equal(pinged, []localdiscord.ID{u.championRole().ID})

	g := u.begin(u.seat("tomorrow", "ada"), "daily", "game:hangman")
	u.settle()
	session, err := u.store.Sessions.Get(u.ctx(), g.key())
	u.check(err)
	u.guessByOldControls(g.seat, latest(g.seat), secretOf(session))
	u.equal(u.bestStreak("ada", "hangman"), 5)
}

// waitUntil settles twice, because a job that comes due may queue another.
func (u upgrade) waitUntil(at time.Time) {
	u.wait(at.Sub(u.now()))
	u.settle()
}

// awaitNextWeek expects what the release had planned: a new month's season, Friday's
// lobby, and on Monday a champion in the place of the one that it crowned.
func (u upgrade) awaitNextWeek() {
	winner := u.discord.User("fan1")
	prize := append(args("action:adjust", "points:1000", "reason:Prize"), localdiscord.Arg{Name: "player", User: winner})
	u.sent(u.admin("office").Run("parlor player", prize...))
	u.settle()

	u.waitUntil(time.Date(2027, time.January, 1, 17, 50, 0, 0, time.UTC))
	u.equal(len(u.running(u.seat("friday", "ada"))), 1)
	calendar, err := u.store.Scores.Calendar(u.ctx(), u.guild())
	u.check(err)
	u.equal(calendar.Current.Number, 3)

	u.waitUntil(time.Date(2027, time.January, 3, 23, 0, 0, 0, time.UTC))
	u.equal(u.championRole().Holders(), []*localdiscord.User{winner})
}
