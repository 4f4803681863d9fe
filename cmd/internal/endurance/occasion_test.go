//go:build unix

package endurance

import (
	"fmt"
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
	p.run(s, "leaderboard")
}

// daily is played in a server and in the bot's DM, in turn.
func (p *party) daily() {
	channel := p.discord.DM(p.user(0))
	if p.number%2 == 0 {
		channel = p.discord.Guild("home").Channel(p.name)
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
		channel = p.discord.GuildWith("foreign", localdiscord.NotInstalled).Channel(p.name)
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
	s := p.manager(p.name)
	p.run(s, "parlor settings", "idle_minutes:1")
	p.run(s, "parlor schedule add", "what:nonstop", "game:hangman")
	p.guess(s, 1) // That starts its clock, and cannot end it.
	p.run(s, "parlor schedule remove", "schedule:1")

	// That leaves at least a minute to add the schedules in.
	at := time.Now().UTC().Add(2 * time.Minute).Truncate(time.Minute)
	noticeboard := s.Channel.Guild.Channel("noticeboard").As(s.User)
	for _, what := range []string{"daily", "tournament"} {
		p.run(noticeboard, "parlor schedule add", "what:"+what, "time:"+at.Format("15:04"))
	}
	p.appointments = []appointment{{s, time.Now().Add(time.Minute), "Time ran out"}, {noticeboard, at, "Daily"}, {noticeboard, at, "nobody came"}}
}
