//go:build unix

package endurance

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/games/text"
)

// An occasion is something that parties do in the soak, beside the tables' games.
type occasion struct {
	name string
	// atOnce is the number of parties in the full run. A contest has more, because
	// it mostly waits for its paced board.
	atOnce int
	play   func(*party)
}

var occasions = []occasion{
	{"race", 16, func(p *party) { p.race("race", 4) }},
	{"teams", 16, func(p *party) { p.race("teams", 2) }},
	{"tournament", 24, (*party).tournament},
	{"night", 2, (*party).night},
	{"solo", 2, (*party).solo},
	{"daily", 2, (*party).daily},
	{"user-install", 4, (*party).userInstall},
	{"languages", 4, (*party).languages},
	{"schedule", 1, (*party).schedule},
	{"practice", 2, (*party).practice},
	{"puzzle-duel", 8, (*party).puzzleDuel},
	{"learning-bot", 2, (*party).learningBot},
	{"standings", 2, (*party).standings},
	{"reminder", 1, (*party).reminder},
	{"void", 1, (*party).void},
}

func (p *party) race(format string, size int) {
	racers := p.gather("contests", size)
	p.startContest(racers, "gamenight", "game:hangman", "format:"+format)
	for _, s := range racers {
		p.press(s, "Play")
	}
	for _, s := range racers {
		p.playOut(s)
	}
	p.endNight(racers[0])
}

func (p *party) night() {
	host := p.gather("contests", 1)[0]
	p.run(host, "gamenight", "game:hangman")
	p.playOut(host)
	p.endNight(host)
}

func (p *party) endNight(host seat) {
	p.act(func() (*localdiscord.Interaction, error) { return host.Run("stop") })
	p.press(host, "Report")
}

// tournament gives each player a hand of their own, so that a match takes just three.
func (p *party) tournament() {
	hands := []string{"Rock", "Paper", "Scissors"}
	players := p.gather("contests", len(hands))
	p.startContest(players, "tournament", "best_of:5")
	for _, stage := range []string{"· semi-finals", "· final"} {
		bracket := p.find(players[0], stage, func(m *message) bool { return m.PrivateTo == nil && strings.Contains(m.Text(), stage) })
		for hand := range 3 {
			for i, s := range players {
				throw := func() (*localdiscord.Interaction, error) { return s.Press(bracket, hands[i]) }
				if stage == "· final" && hand == 2 {
					p.act(throw) // One that comes after the end may get no message.
				} else {
					p.ask(s, throw)
				}
			}
		}
	}
	p.see(players[0], "is the champion!")
}

func (p *party) solo() {
	s := p.gather("home", 1)[0]
	p.run(s, "hangman", "solo:true")
	p.run(s, "board")
	p.playOut(s)
	p.see(s, "The word was")
	p.tap(s, "Review")
	p.see(s, "Hangman review")
}

// daily is played in a server and in the bot's DM, in turn.
func (p *party) daily() {
	channel := p.discord.DM(p.user(0))
	if p.number%2 == 0 {
		channel = p.channelIn(p.discord.Guild("home"))
	}
	s := p.sit(channel, 1)[0]
	p.run(s, "daily")
	p.playOut(s)
	p.see(s, "Streak")
	p.run(s, "stats")
}

// userInstall plays without the bot user: in a friend's DM and in a foreign server, in turn.
func (p *party) userInstall() {
	channel := p.discord.FriendDM(p.user(0), p.user(1))
	if p.number%2 == 0 {
		channel = p.channelIn(p.discord.GuildWith("foreign", localdiscord.NotInstalled))
	}
	friends := p.sit(channel, 2)
	p.check(p.discord.SetUserInstall(friends[0].User, true))
	p.run(friends[0], "hangman")
	p.playOut(friends[0])
	p.see(friends[1], "The word was")
}

// languages plays a game in each, for its screens and its words.
func (p *party) languages() {
	for _, language := range text.Languages() {
		s, option := p.manager(fmt.Sprint("in ", language)), fmt.Sprint("language:", language)
		p.run(s, "parlor settings", option)
		p.run(s, "preferences", option)
		p.run(s, "help")
		p.run(s, "hangman")
		if end := p.playOut(s); strings.Contains(end.Text(), "The word was") != (option == "language:en") {
			p.check(fmt.Errorf("this is not in %s:\n%s", language, end.Text()))
		}
	}
}

// schedule sets up a new server, and leaves work for the bot's clock: a nonstop board
// to expire, a daily post, and a tournament that nobody joins.
func (p *party) schedule() {
	s := p.manager(p.soak.newServers(1)[0].Name)
	p.run(s, "parlor settings", "idle_minutes:1")
	p.run(s, "parlor schedule add", "what:nonstop", "game:hangman")
	p.guess(s, 1) // That starts its clock, and cannot end it.
	p.run(s, "parlor schedule remove", "schedule:1")

	// That leaves at least a minute to add the schedules in.
	at := p.soak.clock.now().Add(2 * time.Minute).Truncate(time.Minute)
	noticeboard := s.Channel.Guild.Channel("noticeboard").As(s.User)
	for _, what := range []string{"daily", "tournament"} {
		p.run(noticeboard, "parlor schedule add", "what:"+what, "time:"+at.Format("15:04"))
	}
	over := at.Add(10 * time.Minute)
	p.soak.expect(appointment{s, at, "Time ran out"}, appointment{noticeboard, at, "Daily"}, appointment{noticeboard, over, "nobody came"})
}

// practice has a tutor upload a pack, and go through it.
func (p *party) practice() {
	s := p.manager(p.soak.newServers(1)[0].Name)
	words := &localdiscord.File{Name: "birds.csv", Data: []byte("Spanish,English\nel cuervo,the crow\nla paloma,the dove\nel cisne,the swan\n")}
	p.runWith(s, "parlor pack add", append(args("language:es"), localdiscord.Arg{Name: "file", File: words})...)
	p.run(s, "practice", "pack:birds")
	for word := 1; word <= 3; word++ {
		p.see(s, fmt.Sprint(word, " of 3"))
		p.tap(s, "Show me")
	}
	p.see(s, "You got 0 of 3 right")
	p.tap(s, "My words")
	p.see(s, "You know 0 of 3 words")
}

func (p *party) puzzleDuel() {
	pair := p.gather("contests", 2)
	p.runWith(pair[0], "duel", append(args("game:hangman", "best_of:1"), localdiscord.Arg{Name: "opponent", User: pair[1].User})...)
	for _, s := range []seat{pair[1], pair[0]} {
		p.press(s, "Play")
		p.playOut(s)
	}
	p.act(func() (*localdiscord.Interaction, error) { return pair[0].Run("stop") }) // A tie would go on.
}

// learningBot plays a match at level 2 to its end, and has it reviewed.
func (p *party) learningBot() {
	s, hands := p.gather("home", 1)[0], []string{"Rock", "Paper", "Scissors"}
	p.run(s, "rps", "choice:rock", "level:2")
	for board := p.button(s, "Rock"); board.HasControls() && !isFinal(board); {
		before := board
		p.act(func() (*localdiscord.Interaction, error) { return s.Press(before, hands[p.random.IntN(len(hands))]) })
		board = p.find(s, "the throw", func(m *message) bool { return m.ID == before.ID && m != before })
	}
	p.press(s, "Review")
}

// standings goes through a profile and the leaderboard's menus.
func (p *party) standings() {
	s := p.gather("home", 1)[0]
	p.run(s, "hangman")
	p.playOut(s)
	p.run(s, "stats")
	p.tap(s, "Badges")
	p.see(s, "Flawless")
	p.run(s, "leaderboard")
	p.pick(s, "All time")
	p.see(s, "**Leaderboard** · All time")
	p.pick(s, "Streaks")
}

var answerShown = regexp.MustCompile(`The word was\W+([^:*\n]+)`)

// reminder has one player learn the daily's word, and another solve it and ask for a reminder.
func (p *party) reminder() {
	pair := p.gather("home", 2)
	scout, solver := pair[0], pair[1]
	p.run(scout, "daily")
	end := p.playOut(scout)
	word := answerShown.FindStringSubmatch(end.Text())
	if word == nil {
		p.check(fmt.Errorf("this does not tell the word:\n%s", end.Text()))
		return
	}
	p.run(solver, "daily")
	p.act(func() (*localdiscord.Interaction, error) { return solver.Run("guess", args("guess:"+word[1])...) })
	p.tap(solver, "Remind me")
	p.see(solver, "Reminders are on")
	if *long { // Reminders are looked for once a real minute.
		nextEvening := p.soak.clock.now().Truncate(day).Add(day + 19*time.Hour)
		p.soak.expect(appointment{p.discord.DM(solver.User).As(solver.User), nextEvening, "Your daily is waiting"})
	}
}

// void has a manager void a player's game, and export the standings.
func (p *party) void() {
	manager := p.manager("prizes")
	player := manager.Channel.As(p.user(1))
	p.run(player, "hangman")
	p.playOut(player)
	p.runWith(manager, "parlor player", append(args("action:history"), localdiscord.Arg{Name: "player", User: player.User})...)
	p.tap(manager, "Void")
	p.see(manager, "voided")
	p.runWith(manager, "parlor player", append(args("action:adjust", "points:5", "reason:a prize"), localdiscord.Arg{Name: "player", User: player.User})...)
	p.run(manager, "parlor export", "period:all")
	p.find(manager, "the export", func(m *message) bool { return len(m.Attachments) > 0 })
}
