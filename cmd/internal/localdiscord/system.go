package localdiscord

import "strconv"

// Discord writes these messages itself, in the name of the member who caused them.
const (
	typePinned        = 6
	typeBoosted       = 8
	typeThreadStarted = 18
)

// Pin posts the notice that a message was pinned. It refers to that message as a
// reply would.
func (p Seat) Pin(m *Message) (*Message, error) {
	return p.postNotice(&Message{noticeType: typePinned, pinned: m.ID})
}

// Boost posts the notice of server boosts, whose content is their number.
func (p Seat) Boost(times int) (*Message, error) {
	return p.postNotice(&Message{noticeType: typeBoosted, Content: strconv.Itoa(times)})
}

// StartThread opens a thread and posts the notice of it, whose content is its name.
func (p Seat) StartThread(name string) (*Message, error) {
	p.Channel.Thread(name)
	return p.postNotice(&Message{noticeType: typeThreadStarted, Content: name})
}

func (p Seat) postNotice(m *Message) (*Message, error) {
	p.Channel.server.mu.Lock()
	defer p.Channel.server.mu.Unlock()
	if err := p.present(); err != nil {
		return nil, err
	}
	m.Author = p.User
	return p.Channel.post(m), nil
}
