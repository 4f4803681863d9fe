//go:build unix

package endurance

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// A party is some regulars who play once in each era, in a new channel. Many play at a
// time, so a party keeps its first error and then does nothing more.
type party struct {
	soak    *soak
	discord *localdiscord.Server
	ctx     context.Context
	// name is no other party's in this era, and number counts the parties of one occasion.
	name   string
	number int
	random *rand.Rand

	seats        []seat
	interactions int
	err          error
}

func (p *party) user(n int) *localdiscord.User { return p.discord.User(fmt.Sprint(p.name, "-", n)) }

// sit seats so many people in a channel.
func (p *party) sit(channel *localdiscord.Channel, people int) []seat {
	for n := range people {
		p.seats = append(p.seats, channel.As(p.user(n)))
	}
	return p.seats[len(p.seats)-people:]
}

// gather seats them in a new channel of a server.
func (p *party) gather(server string, people int) []seat {
	return p.sit(p.channelIn(p.discord.Guild(server)), people)
}

func (p *party) channelIn(server *localdiscord.Guild) *localdiscord.Channel {
	return server.Channel(fmt.Sprint(p.name, " of era ", p.soak.era))
}

// manager is gather for one person who may manage the server.
func (p *party) manager(server string) seat {
	s := p.gather(server, 1)[0]
	s.Channel.Guild.SetPermissions(s.User, localdiscord.DefaultPermissions|localdiscord.ManageGuild)
	return s
}

func (p *party) leave() {
	for _, s := range p.seats {
		clearOut(s)
	}
}

// clearOut frees the local Discord's memory. Deleting the channel would free the bot's too.
func clearOut(s seat) {
	for _, m := range s.Messages() {
		s.Channel.DeleteMessage(m.ID)
	}
}

func (p *party) check(err error) {
	if p.err == nil {
		p.err = err
	}
}

// find waits for a message that fits, and returns the newest. It is empty after an error.
func (p *party) find(s seat, what string, fits func(*message) bool) (found *message) {
	if p.err == nil && s.Wait(p.ctx, func(seen []*message) bool {
		found = newest(slices.DeleteFunc(seen, func(m *message) bool { return m.Thinking || !fits(m) }))
		return found != nil
	}) != nil {
		p.err = fmt.Errorf("%s never saw %s, only:\n%s", s.User.Name, what, screen(s))
	}
	if p.err != nil {
		return &message{}
	}
	return found
}

func (p *party) see(s seat, text string) {
	p.find(s, text, func(m *message) bool { return strings.Contains(m.Text(), text) })
}

// act waits for the callback to an action, and returns the id of its interaction.
func (p *party) act(action func() (*localdiscord.Interaction, error)) (id localdiscord.ID) {
	if p.err != nil {
		return 0
	}
	in, err := action()
	if p.check(err); err != nil {
		return 0
	}
	p.interactions++
	_, err = in.Wait(p.ctx)
	p.check(err)
	return in.ID
}

// ask is act for an action that gets a message of its own.
func (p *party) ask(s seat, action func() (*localdiscord.Interaction, error)) {
	id := p.act(action)
	p.find(s, "an answer", func(m *message) bool { return m.ID > id && m.Origin != nil && m.Origin.User == s.User })
}

func (p *party) run(s seat, command string, options ...string) {
	p.runWith(s, command, args(options...)...)
}

// button waits for a public message that has one with the label.
func (p *party) button(s seat, label string) *message {
	return p.find(s, label, func(m *message) bool { _, has := m.Button(label); return has && m.PrivateTo == nil })
}

func (p *party) press(s seat, label string) {
	m := p.button(s, label)
	p.ask(s, func() (*localdiscord.Interaction, error) { return s.Press(m, label) })
}

// tap presses a button on any message, whether or not that gets a message of its own.
func (p *party) tap(s seat, label string) {
	m := p.find(s, label, func(m *message) bool { _, has := m.Button(label); return has })
	p.act(func() (*localdiscord.Interaction, error) { return s.Press(m, label) })
}

// pick is tap for a choice in a menu.
func (p *party) pick(s seat, choice string) {
	m := p.find(s, choice, func(m *message) bool { _, _, has := m.Menu(choice); return has })
	p.act(func() (*localdiscord.Interaction, error) { return s.Pick(m, choice) })
}

// runWith is run for options that are not text.
func (p *party) runWith(s seat, command string, options ...localdiscord.Arg) {
	p.ask(s, func() (*localdiscord.Interaction, error) { return s.Run(command, options...) })
}

// guess waits for a hangman board, and makes at most so many guesses at it.
func (p *party) guess(s seat, most int) (board *message) {
	board = p.find(s, "a board", func(m *message) bool { return len(m.Letters()) > 0 })
	for ; most > 0 && len(board.Letters()) > 0; most-- {
		before, offered := board, board.Letters()
		letter := offered[p.random.IntN(len(offered))]
		p.act(func() (*localdiscord.Interaction, error) { return s.Pick(before, letter) })
		board = p.find(s, letter+" played", func(m *message) bool { return m.ID == before.ID && !m.Offers(letter) })
	}
	return board
}

// playOut guesses until the board ends, and returns that end.
func (p *party) playOut(s seat) *message { return p.guess(s, math.MaxInt) }

// startContest fills a lobby, and starts it.
func (p *party) startContest(entrants []seat, command string, options ...string) {
	host := entrants[0]
	p.run(host, command, options...)
	for _, s := range entrants[1:] {
		p.press(s, "Join")
	}
	lobby := p.button(host, "Start now")
	p.act(func() (*localdiscord.Interaction, error) { return host.Press(lobby, "Start now") })
}
