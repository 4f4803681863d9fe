package localdiscord

import (
	"fmt"
	"strconv"
	"time"
)

type callback struct {
	Type AnswerType `json:"type"`
	Data struct {
		draft
		Choices  []Choice `json:"choices"`
		CustomID string   `json:"custom_id"`
		Title    string   `json:"title"`
	} `json:"data"`
}

func readCallback(c *call, f *form) *callback {
	var (
		cb   callback
		sent struct{ Data object }
	)
	d := &cb.Data
	if d.files, f.err = c.decode(&cb, &sent); f.err != nil {
		return nil
	}
	switch cb.Type {
	case NewMessage:
		d.check(f, sent.Data, answerShape)
	case UpdateMessage:
		d.check(f, sent.Data, updateShape)
	case DeferMessage:
		f.require(d.Flags&^flagEphemeral == 0, "flags", "may only be ephemeral")
	case Suggestions:
		checkChoices(f, d.Choices)
	case OpenModal:
		f.length("custom_id", d.CustomID, 1, 100)
		f.length("title", d.Title, 1, 45)
		f.count("components", len(d.Components), 1, 5)
		checkLayout(f, d.Components, inModal)
	}
	f.nest("data")
	return &cb
}

// allows reports whether the interaction can be answered in that way.
func (g *grant) allows(t AnswerType) bool {
	if g.origin.kind == autocompleteInteraction {
		return t == Suggestions
	}
	switch t {
	case NewMessage, DeferMessage:
		return true
	case DeferUpdate, UpdateMessage:
		return g.source != 0
	case OpenModal:
		return g.origin.kind != modalInteraction
	}
	return false
}

func (s *Server) postCallback(c *call, cb *callback) response {
	defer s.changed.fire()
	g := c.grant
	switch {
	case g == nil || g.origin.id != c.id("interaction"):
		return refuse(errUnknownInteraction)
	case g.answered != 0:
		s.counters.Repeated++
		return refuse(errAcknowledged)
	case g.waiting == nil, g.origin.id <= s.faults.tokenFloor:
		return refuse(errUnknownInteraction)
	case !g.allows(cb.Type):
		return refuse(invalidField("type", fmt.Sprintf("%d cannot answer an interaction of type %d", cb.Type, g.origin.kind)))
	}
	answer, err := g.carryOut(cb)
	if err != nil {
		return refuse(err)
	}
	g.answered = cb.Type
	s.finish(g, answer, nil)
	if wanted, _ := strconv.ParseBool(c.http.URL.Query().Get("with_response")); wanted {
		return success(g.wireAnswer(answer))
	}
	return noContent
}

func (g *grant) carryOut(cb *callback) (Answer, *apiError) {
	var (
		c, d = g.channel, &cb.Data
		a    = Answer{Type: cb.Type, At: time.Now()}
		err  *apiError
	)
	switch cb.Type {
	case NewMessage:
		a.Message, err = c.create(&d.draft, g.base(d.Flags), interactionMentions)
	case DeferMessage:
		if c.deleted {
			return a, errUnknownChannel
		}
		m := g.base(d.Flags)
		m.Author, m.Thinking = c.server.bot, true
		a.Message = c.post(&m)
	case DeferUpdate:
		g.original = g.source
	case UpdateMessage:
		old := c.messages.get(g.source)
		if old == nil {
			return a, errUnknownMessage
		}
		a.Message, err = c.edit(old, &d.draft)
	case Suggestions:
		a.Choices = d.Choices
	case OpenModal:
		a.Modal = &Modal{CustomID: d.CustomID, Title: d.Title, Components: d.Components, origin: g.origin, opener: c.messages.get(g.source)}
	}
	if a.Message != nil {
		g.original = a.Message.ID
	}
	return a, err
}

// base is the start of a new message sent with the token.
func (g *grant) base(flags int) Message {
	m := Message{Origin: g.origin}
	if flags&flagEphemeral != 0 || g.forcedPrivate {
		m.PrivateTo = g.origin.User
	}
	return m
}

// wireAnswer is the body of a callback made with_response.
type wireAnswer struct {
	Interaction struct {
		ID        ID              `json:"id"`
		Type      interactionType `json:"type"`
		MessageID ID              `json:"response_message_id,omitempty"`
		Loading   bool            `json:"response_message_loading"`
		Ephemeral bool            `json:"response_message_ephemeral"`
	} `json:"interaction"`
	Resource struct {
		Type    AnswerType   `json:"type"`
		Message *wireMessage `json:"message,omitempty"`
	} `json:"resource"`
}

func (g *grant) wireAnswer(a Answer) *wireAnswer {
	w := &wireAnswer{}
	w.Interaction.ID, w.Interaction.Type, w.Interaction.MessageID = g.origin.id, g.origin.kind, g.original
	w.Resource.Type = a.Type
	if m := a.Message; m != nil {
		w.Interaction.Loading, w.Interaction.Ephemeral = m.Thinking, m.PrivateTo != nil
		w.Resource.Message = m.wire(true)
	}
	return w
}
