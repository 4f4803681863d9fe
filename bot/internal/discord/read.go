package discord

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"
)

// ReadChat returns nil for a message that is private, or has no author or channel.
// raw is the event as Discord sent it, for the controls that discordgo may fail on.
func ReadChat(e *discordgo.MessageCreate, raw string) *Chat {
	if e.Message == nil || e.Flags&discordgo.MessageFlagsEphemeral != 0 {
		return nil
	}
	chat := &Chat{
		ID: ParseID(e.ID), Guild: ParseID(e.GuildID), Channel: ParseID(e.ChannelID),
		Author: readUser(e.Author, e.Member), Text: e.Content,
	}
	if chat.ID == 0 || chat.Channel == 0 || chat.Author.ID == 0 {
		return nil
	}
	chat.Author.Joined = readJoined(raw)
	switch e.Type {
	case discordgo.MessageTypeDefault, discordgo.MessageTypeChatInputCommand, discordgo.MessageTypeContextMenuCommand:
	case discordgo.MessageTypeReply: // Forwards and notices of pins also refer to a message.
		chat.ReplyTo = ParseID(orZero(e.MessageReference).MessageID)
		chat.ReplyToAuthor = readUser(orZero(e.ReferencedMessage).Author, nil).ID
		chat.ReplyToControls = appendControls(nil, gjson.Get(raw, "referenced_message.components"))
	default:
		chat.System = true
	}
	return chat
}

var kinds = map[discordgo.InteractionType]Kind{
	discordgo.InteractionApplicationCommand:             Command,
	discordgo.InteractionApplicationCommandAutocomplete: Autocomplete,
	discordgo.InteractionMessageComponent:               Control,
	discordgo.InteractionModalSubmit:                    ModalSubmit,
}

// ReadInteraction returns nil for an interaction that cannot be answered. raw is
// the event as Discord sent it, for what discordgo lacks or fails on: the context, the
// channels and roles, a modal's fields in labels, and a message's controls.
func ReadInteraction(e *discordgo.InteractionCreate, raw string) *Interaction {
	if e.Interaction == nil {
		return nil
	}
	member := orZero(e.Member)
	i := &Interaction{
		ID: ParseID(e.ID), Guild: ParseID(e.GuildID), Channel: ParseID(e.ChannelID), Kind: kinds[e.Type],
		User:   readUser(cmp.Or(member.User, e.User), e.Member),
		Roles:  parseIDs(member.Roles),
		Locale: string(e.Locale), ServerLocale: string(*orZero(e.GuildLocale)),
		UserPermissions: member.Permissions, BotPermissions: e.AppPermissions,
		Message: ParseID(orZero(e.Message).ID), MessageIsPrivate: orZero(e.Message).Flags&discordgo.MessageFlagsEphemeral != 0,
		token: newToken(e.Token), application: ParseID(e.AppID),
	}
	i.readPlace(raw)
	i.User.Joined = readJoined(raw)
	if i.Kind == 0 || i.ID == 0 || i.Channel == 0 || i.User.ID == 0 || e.Token == "" {
		return nil
	}
	switch data := e.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		i.Name = data.Name
		i.readOptions(data.Options, orZero(data.Resolved), raw)
	case discordgo.MessageComponentInteractionData:
		i.Name, i.Values = data.CustomID, data.Values
		// The id is in the data, and again in the message. Walking a keyboard to find it costs more than the move.
		i.ControlIsShown = strings.Count(raw, `"`+data.CustomID+`"`) > 1
		i.readPicks(data.ComponentType, raw)
	case discordgo.ModalSubmitInteractionData:
		i.Name = data.CustomID
		i.readFields(raw)
	}
	return i
}

func (i *Interaction) readPlace(raw string) {
	described := gjson.Get(raw, "channel")
	channel := readChannel(described)
	i.Channel, i.Parent, i.Voice = cmp.Or(i.Channel, channel.ID), channel.Parent, channel.Voice
	i.PrivateThread = channelType(described) == discordgo.ChannelTypeGuildPrivateThread

	switch context := gjson.Get(raw, "context"); {
	case i.Guild != 0:
		i.Context = InServer
	case context.Type != gjson.Number || Context(context.Int()) == InBotDM:
		i.Context = InBotDM
	default:
		i.Context = InOtherDM
	}
	owners := gjson.Get(raw, "authorizing_integration_owners")
	i.ServerInstall = !owners.IsObject() || owners.Get("0").Exists()
}

func channelType(channel gjson.Result) discordgo.ChannelType {
	return discordgo.ChannelType(channel.Get("type").Int())
}

func readChannel(described gjson.Result) Channel {
	permissions := described.Get("app_permissions")
	channel := Channel{ID: ParseID(described.Get("id").Str), BotPermissions: permissions.Int(), KnowsPermissions: permissions.Type != gjson.Null}
	switch channelType(described) {
	case discordgo.ChannelTypeGuildCategory:
		channel.IsCategory = true
	case discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildStageVoice:
		channel.Voice = true
	case discordgo.ChannelTypeGuildForum, discordgo.ChannelTypeGuildMedia:
		channel.HoldsOnlyThreads = true
	case discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread, discordgo.ChannelTypeGuildNewsThread:
		channel.Parent = ParseID(described.Get("parent_id").Str) // The parent of any other channel is its category.
	}
	return channel
}

// resolvedChannel has only its id if the event does not describe it, as in an autocomplete.
func resolvedChannel(raw string, id ID) Channel {
	channel := readChannel(gjson.Get(raw, "data.resolved.channels."+formatID(id)))
	channel.ID = id
	return channel
}

// resolvedRole is like resolvedChannel.
func resolvedRole(raw string, id ID) Role {
	role := gjson.Get(raw, "data.resolved.roles."+formatID(id))
	return Role{
		ID: id, Position: int(role.Get("position").Int()), Permissions: role.Get("permissions").Int(),
		Managed: role.Get("managed").Bool(), Mentionable: role.Get("mentionable").Bool(),
	}
}

func (i *Interaction) readPicks(menu discordgo.ComponentType, raw string) {
	for _, value := range i.Values {
		switch menu {
		case discordgo.ChannelSelectMenuComponent:
			i.PickedChannels = append(i.PickedChannels, resolvedChannel(raw, ParseID(value)))
		case discordgo.RoleSelectMenuComponent:
			i.PickedRoles = append(i.PickedRoles, resolvedRole(raw, ParseID(value)))
		}
	}
}

// readOptions flattens a command: subcommands join its name.
func (i *Interaction) readOptions(options []*discordgo.ApplicationCommandInteractionDataOption, resolved *discordgo.ApplicationCommandInteractionDataResolved, raw string) {
	for _, o := range options {
		if o == nil {
			continue
		}
		option := Option{Name: o.Name, Value: optionText(o), Focused: o.Focused}
		switch o.Type {
		case discordgo.ApplicationCommandOptionSubCommand, discordgo.ApplicationCommandOptionSubCommandGroup:
			i.Name += " " + o.Name
			i.readOptions(o.Options, resolved, raw)
			continue
		case discordgo.ApplicationCommandOptionUser:
			option.User = readUser(resolved.Users[option.Value], resolved.Members[option.Value])
			option.User.ID = ParseID(option.Value) // An autocomplete resolves nothing.
		case discordgo.ApplicationCommandOptionChannel:
			option.Channel = resolvedChannel(raw, ParseID(option.Value))
		case discordgo.ApplicationCommandOptionRole:
			option.Role = resolvedRole(raw, ParseID(option.Value))
		case discordgo.ApplicationCommandOptionAttachment:
			if a := resolved.Attachments[option.Value]; a != nil {
				option.Attachment = Attachment{Name: a.Filename, Size: int64(a.Size), url: newToken(a.URL)}
			}
		}
		i.Options = append(i.Options, option)
	}
}

// optionText goes by the value rather than the option's type. A number that is
// still being typed arrives as a string, on which discordgo's accessors panic.
func optionText(o *discordgo.ApplicationCommandInteractionDataOption) string {
	switch value := o.Value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return fmt.Sprint(value)
	}
}

// readFields takes a modal's inputs from its rows and its labels.
func (i *Interaction) readFields(raw string) {
	for _, holder := range gjson.Get(raw, "data.components").Array() {
		for _, input := range append(holder.Get("components").Array(), holder.Get("component")) {
			if input.Get("custom_id").Str != "" {
				i.Options = append(i.Options, readField(input, raw))
			}
		}
	}
}

func readField(input gjson.Result, raw string) Option {
	field := Option{Name: input.Get("custom_id").Str, Value: input.Get("value").String()}
	for _, picked := range input.Get("values").Array() {
		field.Values = append(field.Values, picked.String())
	}
	if len(field.Values) == 0 {
		return field
	}
	field.Value = field.Values[0]
	switch componentType(input.Get("type").Int()) {
	case channelMenuType:
		field.Channel = resolvedChannel(raw, ParseID(field.Value))
	case roleMenuType:
		field.Role = resolvedRole(raw, ParseID(field.Value))
	}
	return field
}

// appendControls appends the custom ids in a component or a list of them, however
// deep they are nested.
func appendControls(customIDs []string, components gjson.Result) []string {
	for key, value := range components.ForEach {
		switch {
		case key.Str == "custom_id":
			customIDs = append(customIDs, strings.Clone(value.Str))
		case value.Type == gjson.JSON && (components.IsArray() || key.Str == "components" || key.Str == "accessory"):
			customIDs = appendControls(customIDs, value)
		}
	}
	return customIDs
}

// readUser takes nil for either.
func readUser(user *discordgo.User, member *discordgo.Member) User {
	user = orZero(user)
	return User{ID: ParseID(user.ID), Name: cmp.Or(orZero(member).Nick, user.GlobalName, user.Username), Bot: user.Bot}
}

// readJoined goes by the raw event, as discordgo would fail on a time that it cannot read.
func readJoined(raw string) time.Time {
	return gjson.Get(raw, "member.joined_at").Time().UTC()
}

// orZero stands in for a part that an event leaves out.
func orZero[T any](part *T) *T {
	if part == nil {
		return new(T)
	}
	return part
}
