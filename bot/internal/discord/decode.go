package discord

import (
	"cmp"
	"encoding/json"
	"strconv"

	"github.com/bwmarrin/discordgo"
	quick "github.com/segmentio/encoding/json"
)

// The types in this file hold only what the bot reads of an event, so that
// whatever else Discord adds to it cannot get in the way.

type rawUser struct {
	ID         ID     `json:"id,string"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

type rawMember struct {
	User        rawUser `json:"user"`
	Nick        string  `json:"nick"`
	Permissions int64   `json:"permissions,string"`
}

func (u rawUser) as(member rawMember) User {
	return User{ID: u.ID, Name: cmp.Or(member.Nick, u.GlobalName, u.Username), Bot: u.Bot}
}

type rawMessage struct {
	subject
	Channel   ID                     `json:"channel_id,string"`
	Type      discordgo.MessageType  `json:"type"`
	Flags     discordgo.MessageFlags `json:"flags"`
	Content   string                 `json:"content"`
	Author    rawUser                `json:"author"`
	Member    rawMember              `json:"member"`
	Reference struct {
		Message ID `json:"message_id,string"`
	} `json:"message_reference"`
	Referenced struct {
		Author rawUser `json:"author"`
	} `json:"referenced_message"`
}

// decodeChat returns nil for a message that is private or cannot be placed.
func decodeChat(raw []byte) *Chat {
	m := lenient[rawMessage](raw)
	if m.Flags&discordgo.MessageFlagsEphemeral != 0 || m.ID == 0 || m.Channel == 0 || m.Author.ID == 0 {
		return nil
	}
	chat := &Chat{ID: m.ID, Guild: m.Guild, Channel: m.Channel, Author: m.Author.as(m.Member), Text: m.Content}
	// Forwards and notices of pins also refer to a message, under other types.
	if m.Type == discordgo.MessageTypeReply {
		chat.ReplyTo, chat.ReplyToAuthor = m.Reference.Message, m.Referenced.Author.ID
	}
	return chat
}

type rawInteraction struct {
	subject
	Application ID                        `json:"application_id,string"`
	ChannelID   ID                        `json:"channel_id,string"`
	Type        discordgo.InteractionType `json:"type"`
	Token       string                    `json:"token"`
	Permissions int64                     `json:"app_permissions,string"`
	User        rawUser                   `json:"user"`
	Member      rawMember                 `json:"member"`
	Message     subject                   `json:"message"`
	Channel     struct {
		Type   discordgo.ChannelType `json:"type"`
		Parent ID                    `json:"parent_id,string"`
	} `json:"channel"`
	Data rawData `json:"data"`
}

// rawData is the data of any kind of interaction.
type rawData struct {
	Name     string      `json:"name"`
	Options  []rawOption `json:"options"`
	CustomID string      `json:"custom_id"`
	Values   []string    `json:"values"`
	// Components hold a modal's text inputs, in rows or in labels.
	Components []struct {
		InRow   []rawInput `json:"components"`
		InLabel rawInput   `json:"component"`
	} `json:"components"`
	Resolved struct {
		Users       map[string]rawUser   `json:"users"`
		Members     map[string]rawMember `json:"members"`
		Attachments map[string]struct {
			Filename string `json:"filename"`
			Size     int64  `json:"size"`
			URL      string `json:"url"`
		} `json:"attachments"`
	} `json:"resolved"`
}

type rawInput struct {
	CustomID string `json:"custom_id"`
	Value    string `json:"value"`
}

type rawOption struct {
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Name    string                                 `json:"name"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []rawOption                            `json:"options"`
}

var kinds = map[discordgo.InteractionType]Kind{
	discordgo.InteractionApplicationCommand:             Command,
	discordgo.InteractionApplicationCommandAutocomplete: Autocomplete,
	discordgo.InteractionMessageComponent:               Control,
	discordgo.InteractionModalSubmit:                    ModalSubmit,
}

// decodeInteraction returns nil for an interaction that cannot be answered.
func decodeInteraction(raw []byte) *Interaction {
	in := lenient[rawInteraction](raw)
	i := &Interaction{
		ID: in.ID, Guild: in.Guild, Channel: in.ChannelID, Kind: kinds[in.Type],
		User:            cmp.Or(in.Member.User, in.User).as(in.Member),
		UserPermissions: in.Member.Permissions, BotPermissions: in.Permissions,
		Name: cmp.Or(in.Data.CustomID, in.Data.Name), Values: in.Data.Values, Message: in.Message.ID,
		token: newToken(in.Token), application: in.Application,
	}
	if i.Kind == 0 || i.ID == 0 || i.Channel == 0 || i.User.ID == 0 || in.Token == "" {
		return nil
	}
	// The parent of any other channel is its category.
	if (&discordgo.Channel{Type: in.Channel.Type}).IsThread() {
		i.Parent, i.PrivateThread = in.Channel.Parent, in.Channel.Type == discordgo.ChannelTypeGuildPrivateThread
	}
	i.addOptions(in.Data.Options, &in.Data)
	for _, holder := range in.Data.Components {
		for _, input := range append(holder.InRow, holder.InLabel) {
			if input.CustomID != "" {
				i.Options = append(i.Options, Option{Name: input.CustomID, Value: input.Value})
			}
		}
	}
	return i
}

// addOptions flattens a command: subcommands join its name.
func (i *Interaction) addOptions(options []rawOption, data *rawData) {
	for _, o := range options {
		option := Option{Name: o.Name, Value: o.text(), Focused: o.Focused}
		switch o.Type {
		case 0:
			continue
		case discordgo.ApplicationCommandOptionSubCommand, discordgo.ApplicationCommandOptionSubCommandGroup:
			i.Name += " " + o.Name
			i.addOptions(o.Options, data)
			continue
		case discordgo.ApplicationCommandOptionUser:
			option.User = data.Resolved.Users[option.Value].as(data.Resolved.Members[option.Value])
			option.User.ID, _ = strconv.ParseUint(option.Value, 10, 64) // An autocomplete resolves nothing.
		case discordgo.ApplicationCommandOptionAttachment:
			if a, ok := data.Resolved.Attachments[option.Value]; ok {
				option.Attachment = Attachment{Name: a.Filename, Size: a.Size, url: newToken(a.URL)}
			}
		}
		i.Options = append(i.Options, option)
	}
}

// text goes by the value rather than the option's type, since a number that is
// still being typed arrives as a string.
func (o rawOption) text() string {
	var text string
	if json.Unmarshal(o.Value, &text) != nil {
		return string(o.Value)
	}
	return text
}

// lenient decodes what it can. A field of an unexpected type stays zero, and
// callers check those that they cannot do without.
func lenient[T any](raw []byte) T {
	var value T
	// The quick decoder stops at the first such field, so the standard one takes over.
	if quick.Unmarshal(raw, &value) != nil {
		value = *new(T)
		_ = json.Unmarshal(raw, &value)
	}
	return value
}
