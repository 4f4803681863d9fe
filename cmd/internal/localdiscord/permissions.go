package localdiscord

import "strconv"

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter to a bot that plays games.
const (
	KickMembers            Permissions = 1 << 1
	BanMembers             Permissions = 1 << 2
	Administrator          Permissions = 1 << 3
	ManageGuild            Permissions = 1 << 5
	AddReactions           Permissions = 1 << 6
	ViewChannel            Permissions = 1 << 10
	SendMessages           Permissions = 1 << 11
	ManageMessages         Permissions = 1 << 13
	EmbedLinks             Permissions = 1 << 14
	AttachFiles            Permissions = 1 << 15
	ReadMessageHistory     Permissions = 1 << 16
	MentionEveryone        Permissions = 1 << 17
	UseExternalEmoji       Permissions = 1 << 18
	Connect                Permissions = 1 << 20
	ManageRoles            Permissions = 1 << 28
	UseApplicationCommands Permissions = 1 << 31
	SendMessagesInThreads  Permissions = 1 << 38
	UseExternalApps        Permissions = 1 << 50

	// DefaultPermissions are what @everyone starts with.
	DefaultPermissions = AddReactions | ViewChannel | SendMessages | EmbedLinks | AttachFiles |
		ReadMessageHistory | MentionEveryone | Connect | UseApplicationCommands | SendMessagesInThreads | UseExternalApps

	allPermissions Permissions = 1<<53 - 1
)

// Has reports whether p holds every one of wanted.
func (p Permissions) Has(wanted Permissions) bool { return p&wanted == wanted }

func (p Permissions) String() string { return strconv.FormatUint(uint64(p), 10) }

// MarshalText makes permissions a decimal string in JSON, as Discord does.
func (p Permissions) MarshalText() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(p), 10), nil
}

func (p Permissions) effective() Permissions {
	if p.Has(Administrator) {
		return allPermissions
	}
	return p
}

// An overwrite adds some permissions and takes others away.
type overwrite struct{ allow, deny Permissions }

// overwriteFor turns DefaultPermissions into p.
func overwriteFor(p Permissions) overwrite {
	return overwrite{allow: p &^ DefaultPermissions, deny: DefaultPermissions &^ p}
}

func (o overwrite) apply(p Permissions) Permissions { return p&^o.deny | o.allow }

// SetPermissions gives a member p in place of [DefaultPermissions], without a role.
// Their roles add to it.
func (g *Guild) SetPermissions(u *User, p Permissions) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.edit(u).overwrite = overwriteFor(p)
}

func (g *Guild) permissionsOf(u *User) Permissions {
	if u == g.owner {
		return allPermissions
	}
	m := g.member(u)
	p := m.overwrite.apply(g.everyone.settings.Permissions)
	for _, r := range m.roles {
		p |= r.settings.Permissions
	}
	return p.effective()
}

// SetBotPermissions gives the bot p in place of [DefaultPermissions], in a guild's
// channel and its threads. On a thread it sets the parent's.
func (c *Channel) SetBotPermissions(p Permissions) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.root().botOverwrite = overwriteFor(p)
}

// BotPermissions returns what SetBotPermissions has set.
func (c *Channel) BotPermissions() Permissions {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.root().botOverwrite.apply(DefaultPermissions)
}

func (c *Channel) botPermissions() Permissions {
	p := DefaultPermissions
	if c.Guild != nil {
		p = c.Guild.permissionsOf(c.server.bot)
	}
	if p.Has(Administrator) {
		return p
	}
	return c.root().botOverwrite.apply(p).effective()
}

// appPermissions is what an interaction says that the bot may do. Only where the
// bot user is a guild's member does it tell whether the channel can be reached.
func (p Seat) appPermissions() Permissions {
	const inDMs = EmbedLinks | AttachFiles | MentionEveryone
	switch c := p.Channel; {
	case c.context() == inOtherDM:
		return inDMs
	case c.context() == inBotDM:
		return inDMs | UseExternalEmoji // The bot can view and send all the same.
	case c.Guild.install == NotInstalled:
		return c.Guild.permissionsOf(p.User) // as reported in discord-api-docs#7251
	case c.Guild.install == CommandsOnly:
		return c.Guild.everyone.settings.Permissions // undocumented, so as misleading as can be
	default:
		return c.botPermissions()
	}
}

// forcedPrivate reports whether Discord hides the answers to the user from everybody else.
func (p Seat) forcedPrivate() bool {
	g := p.Channel.Guild
	return g != nil && g.install == NotInstalled && !g.permissionsOf(p.User).Has(UseExternalApps|p.Channel.toSend())
}

// toSend is the permission to post in the channel.
func (c *Channel) toSend() Permissions {
	if c.Parent != nil {
		return SendMessagesInThreads
	}
	return SendMessages
}

// root is the channel that holds c's permissions.
func (c *Channel) root() *Channel {
	if c.Parent != nil {
		return c.Parent
	}
	return c
}
