package localdiscord

import "strconv"

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter to a bot that plays games.
const (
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
	Connect                Permissions = 1 << 20
	UseApplicationCommands Permissions = 1 << 31
	SendMessagesInThreads  Permissions = 1 << 38

	// DefaultPermissions are what every member and the bot start with.
	DefaultPermissions = AddReactions | ViewChannel | SendMessages | EmbedLinks | AttachFiles |
		ReadMessageHistory | MentionEveryone | Connect | UseApplicationCommands | SendMessagesInThreads

	allPermissions Permissions = 1<<53 - 1
)

// Has reports whether p holds every one of wanted.
func (p Permissions) Has(wanted Permissions) bool { return p&wanted == wanted }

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

// SetPermissions replaces what a member may do throughout the guild.
func (g *Guild) SetPermissions(u *User, p Permissions) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.permissions[u.ID] = p.effective()
}

func (g *Guild) permissionsOf(u *User) Permissions {
	if p, ok := g.permissions[u.ID]; ok {
		return p
	}
	return DefaultPermissions
}

// SetBotPermissions replaces what the bot may do in a channel and its threads.
// On a thread it sets the parent's.
func (c *Channel) SetBotPermissions(p Permissions) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c = c.root()
	c.botMay = p.effective()
	c.announce("CHANNEL_UPDATE")
}

func (c *Channel) botPermissions() Permissions { return c.root().botMay }

// root is the channel that holds c's permissions.
func (c *Channel) root() *Channel {
	if c.Parent != nil {
		return c.Parent
	}
	return c
}
