package discord

import "github.com/bwmarrin/discordgo"

// discordgo gives up on an event at the first component that it does not know,
// and delivers it blank or half filled. These functions decode such an event
// again, reading only what the bot uses.

// A plainMember leaves out the timestamps, a bad one of which ends decoding.
type plainMember struct {
	User        *discordgo.User `json:"user"`
	Nick        string          `json:"nick"`
	Permissions int64           `json:"permissions,string"`
}

func (m *plainMember) member() *discordgo.Member {
	if m == nil {
		return nil
	}
	return &discordgo.Member{User: m.User, Nick: m.Nick, Permissions: m.Permissions}
}

func mendMessage(raw []byte) *discordgo.Message {
	m := lenient[struct {
		ID         string                      `json:"id"`
		GuildID    string                      `json:"guild_id"`
		ChannelID  string                      `json:"channel_id"`
		Type       discordgo.MessageType       `json:"type"`
		Flags      discordgo.MessageFlags      `json:"flags"`
		Content    string                      `json:"content"`
		Author     *discordgo.User             `json:"author"`
		Member     *plainMember                `json:"member"`
		Reference  *discordgo.MessageReference `json:"message_reference"`
		Referenced struct {
			Author *discordgo.User `json:"author"`
		} `json:"referenced_message"`
	}](raw)
	return &discordgo.Message{
		ID: m.ID, GuildID: m.GuildID, ChannelID: m.ChannelID,
		Type: m.Type, Flags: m.Flags, Content: m.Content,
		Author: m.Author, Member: m.Member.member(),
		MessageReference:  m.Reference,
		ReferencedMessage: &discordgo.Message{Author: m.Referenced.Author},
	}
}

func mendInteraction(raw []byte) *discordgo.Interaction {
	in := lenient[struct {
		ID             string                    `json:"id"`
		AppID          string                    `json:"application_id"`
		GuildID        string                    `json:"guild_id"`
		ChannelID      string                    `json:"channel_id"`
		Type           discordgo.InteractionType `json:"type"`
		Token          string                    `json:"token"`
		AppPermissions int64                     `json:"app_permissions,string"`
		User           *discordgo.User           `json:"user"`
		Member         *plainMember              `json:"member"`
		Data           plainData                 `json:"data"`
		Message        struct {
			ID string `json:"id"`
		} `json:"message"`
	}](raw)
	return &discordgo.Interaction{
		ID: in.ID, AppID: in.AppID, GuildID: in.GuildID, ChannelID: in.ChannelID,
		Type: in.Type, Token: in.Token, AppPermissions: in.AppPermissions,
		User: in.User, Member: in.Member.member(),
		Data:    in.Data.as(in.Type),
		Message: &discordgo.Message{ID: in.Message.ID},
	}
}

// plainData is the data of any kind of interaction.
type plainData struct {
	Name     string                                               `json:"name"`
	Options  []*discordgo.ApplicationCommandInteractionDataOption `json:"options"`
	CustomID string                                               `json:"custom_id"`
	Values   []string                                             `json:"values"`
	Resolved struct {
		Users       map[string]*discordgo.User              `json:"users"`
		Members     map[string]*plainMember                 `json:"members"`
		Attachments map[string]*discordgo.MessageAttachment `json:"attachments"`
	} `json:"resolved"`
}

func (d plainData) as(kind discordgo.InteractionType) discordgo.InteractionData {
	switch kind {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionApplicationCommandAutocomplete:
		resolved := &discordgo.ApplicationCommandInteractionDataResolved{
			Users: d.Resolved.Users, Attachments: d.Resolved.Attachments, Members: map[string]*discordgo.Member{},
		}
		for id, m := range d.Resolved.Members {
			resolved.Members[id] = m.member()
		}
		return discordgo.ApplicationCommandInteractionData{Name: d.Name, Options: d.Options, Resolved: resolved}
	case discordgo.InteractionMessageComponent:
		return discordgo.MessageComponentInteractionData{CustomID: d.CustomID, Values: d.Values}
	case discordgo.InteractionModalSubmit:
		return discordgo.ModalSubmitInteractionData{CustomID: d.CustomID}
	}
	return nil
}
