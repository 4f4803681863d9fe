package localdiscord

import (
	"cmp"
	"encoding/json"
	"time"
)

// The types in this file and the next are what Discord sends. Those that come with
// every move keep the fields that are always empty here, because decoding them is
// part of a bot's real cost.

type (
	null  *struct{}   // encodes as null
	never [0]struct{} // encodes as []
)

// longAgo is when everyone joined and every thread was made.
const longAgo = "2022-01-01T00:00:00.000000+00:00"

// timeLayout is how Discord writes a time, always in UTC.
const timeLayout = "2006-01-02T15:04:05.000000+00:00"

type timestamp time.Time

func (t timestamp) MarshalJSON() ([]byte, error) {
	if time.Time(t).IsZero() {
		return []byte("null"), nil
	}
	return time.Time(t).UTC().AppendFormat(nil, `"`+timeLayout+`"`), nil
}

// orEmpty makes a nil slice encode as [].
func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

type wireUser struct {
	ID            ID      `json:"id"`
	Username      string  `json:"username"`
	GlobalName    *string `json:"global_name"`
	Discriminator string  `json:"discriminator"`
	Avatar        null    `json:"avatar"`
	Decoration    null    `json:"avatar_decoration_data"`
	PublicFlags   int     `json:"public_flags"`
	Bot           bool    `json:"bot,omitempty"`
}

func (u *User) wire() *wireUser {
	if u.Bot {
		return &wireUser{ID: u.ID, Username: u.Name, Discriminator: "4242", Bot: true}
	}
	return &wireUser{ID: u.ID, Username: u.Name, GlobalName: &u.Name, Discriminator: "0"}
}

type wireMember struct {
	User         *wireUser    `json:"user,omitempty"`
	Permissions  *Permissions `json:"permissions,omitempty"`
	Nick         null         `json:"nick"`
	Avatar       null         `json:"avatar"`
	Roles        []ID         `json:"roles"`
	JoinedAt     string       `json:"joined_at"`
	PremiumSince null         `json:"premium_since"`
	TimedOut     null         `json:"communication_disabled_until"`
	Deaf         bool         `json:"deaf"`
	Mute         bool         `json:"mute"`
	Pending      bool         `json:"pending"`
	Flags        int          `json:"flags"`
}

func (g *Guild) wireMember(u *User) *wireMember {
	w := &wireMember{Roles: []ID{}, JoinedAt: longAgo}
	if joined := g.member(u).joined; !joined.IsZero() {
		w.JoinedAt = joined.UTC().Format(timeLayout)
	}
	for _, r := range g.member(u).roles {
		w.Roles = append(w.Roles, r.ID)
	}
	return w
}

func (w *wireMember) withUser(u *User) *wireMember {
	w.User = u.wire()
	return w
}

func (w *wireMember) withPermissions(p Permissions) *wireMember {
	w.Permissions = &p
	return w
}

type wireAttachment struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
	ProxyURL    string `json:"proxy_url"`
	ContentType string `json:"content_type"`
}

func (a Attachment) wire() wireAttachment {
	return wireAttachment{a.id, a.Name, len(a.Data), a.URL, a.URL, a.contentType()}
}

type wireMessage struct {
	ID              ID                `json:"id"`
	Type            int               `json:"type"`
	ChannelID       ID                `json:"channel_id"`
	GuildID         ID                `json:"guild_id,omitempty"`
	Author          *wireUser         `json:"author"`
	Member          *wireMember       `json:"member,omitempty"`
	Content         string            `json:"content"`
	Timestamp       timestamp         `json:"timestamp"`
	Edited          timestamp         `json:"edited_timestamp"`
	TTS             bool              `json:"tts"`
	Pinned          bool              `json:"pinned"`
	Flags           int               `json:"flags"`
	MentionEveryone bool              `json:"mention_everyone"`
	Mentions        []*wireUser       `json:"mentions"`
	MentionRoles    []ID              `json:"mention_roles"`
	Attachments     []wireAttachment  `json:"attachments"`
	Embeds          []json.RawMessage `json:"embeds"`
	Components      []Component       `json:"components"`
	Nonce           json.RawMessage   `json:"nonce,omitempty"`
	WebhookID       ID                `json:"webhook_id,omitempty"`
	ApplicationID   ID                `json:"application_id,omitempty"`
	Interaction     *wireOrigin       `json:"interaction,omitempty"`
	Metadata        *wireOrigin       `json:"interaction_metadata,omitempty"`
	Reference       *wireReference    `json:"message_reference,omitempty"`
	Referenced      *wireMessage      `json:"referenced_message,omitempty"`
}

type wireOrigin struct {
	ID     ID              `json:"id"`
	Type   interactionType `json:"type"`
	Name   string          `json:"name,omitempty"`
	User   *wireUser       `json:"user"`
	Owners owners          `json:"authorizing_integration_owners"`
}

type wireReference struct {
	Type      int `json:"type"`
	MessageID ID  `json:"message_id"`
	ChannelID ID  `json:"channel_id"`
	GuildID   ID  `json:"guild_id,omitempty"`
}

type wireDeletion struct {
	ID        ID `json:"id"`
	ChannelID ID `json:"channel_id"`
	GuildID   ID `json:"guild_id,omitempty"`
}

// Message types.
const (
	typeReply         = 19
	typeCommandAnswer = 20
)

// wire is m as REST returns it to a bot with or without the content intent.
func (m *Message) wire(readsContent bool) *wireMessage {
	c := m.Channel
	w := &wireMessage{
		ID: m.ID, Type: m.noticeType, ChannelID: c.ID, Author: m.Author.wire(), Flags: m.flags, Nonce: m.nonce,
		Timestamp: timestamp(m.Sent), Edited: timestamp(m.Edited),
		MentionEveryone: m.Mentions.Everyone, Mentions: []*wireUser{}, MentionRoles: orEmpty(m.Mentions.Roles),
		Attachments: []wireAttachment{}, Embeds: []json.RawMessage{}, Components: []Component{},
	}
	for _, u := range m.Mentions.Users {
		w.Mentions = append(w.Mentions, u.wire())
	}
	if readsContent || m.readableWithoutIntent() {
		w.Content, w.Embeds, w.Components = m.Content, orEmpty(m.Embeds), orEmpty(m.Components)
		for _, a := range m.Attachments {
			w.Attachments = append(w.Attachments, a.wire())
		}
	}
	if m.PrivateTo != nil {
		w.Flags |= flagEphemeral
	}
	if m.Thinking {
		w.Flags |= flagLoading
	}
	if o := m.Origin; o != nil {
		w.WebhookID, w.ApplicationID = m.Author.ID, m.Author.ID
		w.Metadata = &wireOrigin{o.id, o.kind, o.Command, o.User.wire(), o.owners}
		if o.kind == commandInteraction {
			w.Type, w.Interaction = typeCommandAnswer, w.Metadata
		}
	}
	if m.ReplyTo != 0 {
		w.Type = typeReply
	}
	if target := cmp.Or(m.ReplyTo, m.pinned); target != 0 {
		w.Reference = &wireReference{MessageID: target, ChannelID: c.ID, GuildID: c.guildID()}
	}
	if m.referent != nil {
		w.Referenced = m.referent.wire(readsContent)
	}
	return w
}

// wireEvent is m as the gateway sends it.
func (m *Message) wireEvent(readsContent bool) *wireMessage {
	w := m.wire(readsContent)
	if g := m.Channel.Guild; g != nil {
		w.GuildID, w.Member = g.ID, g.wireMember(m.Author)
	}
	return w
}

// replyTo makes m a reply. It keeps the target without the target's own, so
// that a chain of replies does not stay in memory.
func (m *Message) replyTo(target *Message) {
	referent := *target
	referent.referent = nil
	m.ReplyTo, m.referent = target.ID, &referent
}
