package localdiscord

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"time"
)

type interactionType int

const (
	commandInteraction      interactionType = 2
	componentInteraction    interactionType = 3
	autocompleteInteraction interactionType = 4
	modalInteraction        interactionType = 5
)

// AnswerType is the type of an interaction's callback.
type AnswerType int

// The ways to answer an interaction.
const (
	NewMessage    AnswerType = 4
	DeferMessage  AnswerType = 5
	DeferUpdate   AnswerType = 6
	UpdateMessage AnswerType = 7
	Suggestions   AnswerType = 8
	OpenModal     AnswerType = 9
)

// ErrUnanswered means that the deadline passed with no callback accepted.
var ErrUnanswered = errors.New("the application did not respond")

var errNoApplication = errors.New("the app is not here, and you have not added it to your account")

// An Answer is the bot's callback.
type Answer struct {
	Type    AnswerType
	Message *Message // as the callback made or left it: NewMessage, DeferMessage, UpdateMessage
	Modal   *Modal   // OpenModal
	Choices []Choice // Suggestions
	At      time.Time
}

// An Interaction is a player's action that the bot must answer.
type Interaction struct {
	ID    ID
	Token string
	At    time.Time // real time, like the answer's

	server *Server
	done   chan struct{}
	answer Answer
	err    error
}

// Wait returns the bot's answer, or [ErrUnanswered] at the deadline.
func (in *Interaction) Wait(ctx context.Context) (Answer, error) {
	select {
	case <-in.done:
		return in.answer, in.err
	case <-in.server.closed:
		return Answer{}, ErrClosed
	case <-ctx.Done():
		return Answer{}, context.Cause(ctx)
	}
}

// A grant is what an interaction's token allows. It refers to messages by id,
// so that old tokens keep no old boards in memory.
type grant struct {
	origin        *Origin
	channel       *Channel
	issued        time.Time
	source        ID // the message whose control was used
	original      ID // what @original means
	answered      AnswerType
	bucket        window
	followUps     int
	forcedPrivate bool
	waiting       *Interaction // nil after the answer or the deadline
	deadline      *time.Timer
}

// interact sends the bot an interaction. Source is nil unless a control led to it.
func (p Seat) interact(origin Origin, source *Message, data any) (*Interaction, error) {
	if origin.owners.none() {
		return nil, errNoApplication
	}
	c, s := p.Channel, p.Channel.server
	id := s.nextID()
	origin.User, origin.id = p.User, id
	in := &Interaction{ID: id, Token: newToken(id), At: time.Now(), server: s, done: make(chan struct{})}
	g := &grant{origin: &origin, channel: c, forcedPrivate: p.forcedPrivate(), issued: s.opts.Now(), waiting: in}
	w := p.wireInteraction(in, origin, data)
	if source != nil {
		g.source, w.Message = source.ID, source.wire(true)
	}
	g.deadline = time.AfterFunc(s.opts.CallbackDeadline, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if g.waiting != nil {
			s.counters.Unanswered++
			s.finish(g, Answer{}, ErrUnanswered)
			s.changed.fire()
		}
	})
	s.tokens.Add(in.Token, g)
	s.counters.Interactions++
	s.counters.Pending++
	s.dispatch(c.routingID(), 0, "INTERACTION_CREATE", w)
	return in, nil
}

func (s *Server) finish(g *grant, answer Answer, err error) {
	g.deadline.Stop()
	g.waiting.answer, g.waiting.err = answer, err
	close(g.waiting.done)
	g.waiting, g.deadline = nil, nil
	s.counters.Pending--
}

// newToken has the prefix and the length of Discord's tokens.
func newToken(id ID) string {
	var secret [128]byte
	rand.Read(secret[:])
	return base64.RawURLEncoding.EncodeToString(append([]byte("interaction:"+id.String()+":"), secret[:]...))
}

type wireInteraction struct {
	ID             ID              `json:"id"`
	ApplicationID  ID              `json:"application_id"`
	Type           interactionType `json:"type"`
	Token          string          `json:"token"`
	Version        int             `json:"version"`
	Data           any             `json:"data"`
	GuildID        ID              `json:"guild_id,omitempty"`
	Guild          *wireGuildBrief `json:"guild,omitempty"`
	GuildLocale    string          `json:"guild_locale,omitempty"`
	ChannelID      ID              `json:"channel_id,omitempty"`
	Channel        wireChannel     `json:"channel"`
	Member         *wireMember     `json:"member,omitempty"`
	User           *wireUser       `json:"user,omitempty"`
	Message        *wireMessage    `json:"message,omitempty"`
	AppPermissions Permissions     `json:"app_permissions"`
	Locale         string          `json:"locale"`
	Entitlements   never           `json:"entitlements"`
	Owners         owners          `json:"authorizing_integration_owners"`
	Context        int             `json:"context"`
	SizeLimit      int             `json:"attachment_size_limit"`
}

type wireGuildBrief struct {
	ID       ID     `json:"id"`
	Locale   string `json:"locale"`
	Features never  `json:"features"`
}

func (p Seat) wireInteraction(in *Interaction, origin Origin, data any) *wireInteraction {
	c, s := p.Channel, p.Channel.server
	w := &wireInteraction{
		ID: in.ID, ApplicationID: s.bot.ID, Type: origin.kind, Token: in.Token, Version: 1, Data: data,
		ChannelID: c.ID, Channel: c.wire(), AppPermissions: p.appPermissions(), Locale: s.locale(p.User.ID),
		Owners: origin.owners, Context: c.context(), SizeLimit: MaxFileSize,
	}
	if s.opts.NoChannelID {
		w.ChannelID = 0
	}
	if g := c.Guild; g != nil {
		w.GuildID, w.Guild, w.GuildLocale = g.ID, &wireGuildBrief{ID: g.ID, Locale: s.locale(g.ID)}, s.locale(g.ID)
		w.Member = g.wireMember(p.User).withUser(p.User).withPermissions(g.permissionsOf(p.User))
	} else {
		w.User = p.User.wire()
	}
	return w
}
