package discord

import "time"

// A User is a person or a bot.
type User struct {
	ID ID
	// Name is the nickname, or else the display name, or else the username.
	Name string
	Bot  bool
	// Joined is when they last joined the server, if they have just acted there.
	Joined time.Time
}

// MemberSince returns Joined or, if Discord did not say, when the account was made.
func (u User) MemberSince() time.Time {
	if u.Joined.IsZero() {
		return madeAt(u.ID).UTC()
	}
	return u.Joined
}

// Chat is a message that appeared in a channel, the bot's own included.
// Ephemeral messages are not chat.
type Chat struct {
	ID, Guild, Channel ID
	Author             User
	// Text is blank wherever Discord withholds it.
	Text string
	// ReplyTo is the message that this one replies to. A forward is no reply.
	ReplyTo ID
	// ReplyToAuthor is zero when Discord does not say, as for a deleted message.
	ReplyToAuthor ID
	// ReplyToControls are the custom ids on that message.
	ReplyToControls []string
	// System marks a notice of Discord's, such as a join or a pin. It takes up room
	// in the channel, but its Author did not write its Text.
	System bool
}

// A Kind tells how a person interacted.
type Kind int

// The kinds of interaction.
const (
	Command Kind = iota + 1
	Autocomplete
	Control
	ModalSubmit
)

// A Context is the kind of place that an interaction comes from.
type Context int

// The contexts, numbered as Discord numbers them.
const (
	InServer Context = iota
	InBotDM
	// InOtherDM is a DM between two people, or a group DM.
	InOtherDM
)

// An Interaction is a command, a suggestion request, a used control or a
// submitted modal.
type Interaction struct {
	ID, Guild, Channel ID
	Context            Context
	// ServerInstall is false if the interaction came through a user's install alone.
	// True does not prove that the bot user is in the server.
	ServerInstall bool
	// Parent is the channel that a thread belongs to, and zero outside threads.
	Parent ID
	// PrivateThread tells that the bot gets in only if it has been added, whatever
	// BotPermissions say.
	PrivateThread bool
	// Voice marks the chat of a voice or stage channel, where posting also needs
	// the Connect permission.
	Voice bool
	Kind  Kind
	User  User
	// Locale is the user's, such as "pt-BR". ServerLocale is English unless the server is a community.
	Locale, ServerLocale string
	// Roles are the member's, without @everyone.
	Roles []ID
	// UserPermissions and BotPermissions hold in this channel, as
	// discordgo.Permission bits. They mean nothing in a DM, and BotPermissions may
	// be the user's where the bot user is not in the server.
	UserPermissions, BotPermissions int64

	// Name is the command with its subcommands, as in "parlor pack add", or the
	// custom id of the control or modal.
	Name string
	// Options are a command's options, or a modal's fields by custom id.
	Options []Option
	// Values are what was picked in a select menu.
	Values []string
	// PickedChannels and PickedRoles describe the Values of a menu of that kind.
	PickedChannels []Channel
	PickedRoles    []Role
	// Message holds the control, or the control that opened the modal.
	Message ID
	// MessageIsPrivate tells that only the user sees Message.
	MessageIsPrivate bool
	// ControlIsShown tells that Message still had the control when it was used.
	ControlIsShown bool

	// token is unexported so that no caller can log it.
	token token
	// application and token together address the interaction's webhook.
	application ID
}

// An Option is one named value of a command or modal.
type Option struct {
	Name string
	// Value is the value as text, whatever its type: "3", "true", an id.
	Value string
	// Values are what was picked in a modal's menu. Value is the first of them.
	Values []string
	// Focused marks the option that is being typed, in an Autocomplete.
	Focused bool
	// Channel, User, Role and Attachment are resolved for options of those types.
	Channel    Channel
	User       User
	Role       Role
	Attachment Attachment
}

// A Channel is one that was picked in an option or a menu.
type Channel struct {
	ID ID
	// Parent is the channel that a thread belongs to, and zero for any other kind.
	Parent     ID
	IsCategory bool
	// Voice marks a voice or stage channel, where posting also needs Connect.
	Voice bool
	// HoldsOnlyThreads marks a forum or a media channel.
	HoldsOnlyThreads bool
	// BotPermissions hold in this channel, if KnowsPermissions.
	BotPermissions   int64
	KnowsPermissions bool
}

// An Attachment is a file that came with a command.
type Attachment struct {
	Name string
	Size int64

	// url is signed, so it is treated as a secret.
	url token
}

// Option returns the option of that name, or a zero Option.
func (i *Interaction) Option(name string) Option {
	for _, option := range i.Options {
		if option.Name == name {
			return option
		}
	}
	return Option{}
}
