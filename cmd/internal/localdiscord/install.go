package localdiscord

import (
	"encoding/json"
	"errors"
	"slices"
)

// An Install is how much of the application a guild has.
type Install int

// The ways for a guild to have the application. Without the bot user it has no
// events but interactions, and its channels cannot be reached.
const (
	WithBot Install = iota
	CommandsOnly
	NotInstalled // only users' own installs work there
)

// invitePermissions are those of the bot's role.
const invitePermissions = ViewChannel | SendMessages | SendMessagesInThreads

// Install returns how much of the application the guild has now.
func (g *Guild) Install() Install {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.install
}

// SetInstall changes that, as an admin would. Only the bot user's coming and going
// make an event. Removing the application deletes its commands of this guild.
func (g *Guild) SetInstall(install Install) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.setInstall(install)
}

// RemoveBot kicks the bot, and the application with it.
func (g *Guild) RemoveBot() { g.SetInstall(NotInstalled) }

// AddBot invites the bot.
func (g *Guild) AddBot() { g.SetInstall(WithBot) }

func (g *Guild) setInstall(install Install) {
	s, hadBot := g.server, g.install == WithBot
	if g.install = install; install == NotInstalled {
		delete(s.commands, g.ID)
	}
	switch hasBot := install == WithBot; {
	case hasBot && !hadBot:
		g.botRole = g.addRole(stableID("bot role", g.ID, ""), s.bot.Name, RoleSettings{Position: 1, Permissions: invitePermissions, Managed: true})
		g.edit(s.bot).setRole(g.botRole, true)
		g.announce()
	case hadBot && !hasBot:
		s.dispatch(g.ID, intentGuilds, "GUILD_DELETE", wireGuildStub{ID: g.ID})
	}
}

// SetStrayShard sends the guild's interactions to that shard, modulo their number,
// while the bot user is not in it. Discord does not say which shard gets them.
func (g *Guild) SetStrayShard(shard int) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.strayID = ID(shard) << 22
}

// routingID is the id that picks the shard for the channel's interactions.
func (c *Channel) routingID() ID {
	if g := c.Guild; g != nil && g.install != WithBot {
		return g.strayID
	}
	return c.guildID()
}

// SetUserInstall adds the application to a person's account, or removes it.
func (s *Server) SetUserInstall(u *User, installed bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, allowed := s.installs[userInstall]; installed && !allowed {
		return errors.New("the application does not allow user installs")
	}
	s.installers[u.ID] = installed
	return nil
}

// The kinds of install, as integration_types names them.
const (
	guildInstall = 0
	userInstall  = 1
)

// owners are the installs by which an interaction reaches the application.
type owners struct {
	Guild *ID `json:"0,omitempty"` // points to 0 in the bot's DM
	User  ID  `json:"1,omitempty"`
}

func (o owners) none() bool { return o.Guild == nil && o.User == 0 }

// owners returns the installs that apply to the user here.
func (p Seat) owners() (o owners) {
	c, s := p.Channel, p.Channel.server
	if s.installers[p.User.ID] {
		o.User = p.User.ID
	}
	switch c.context() {
	case inGuild:
		if c.Guild.install != NotInstalled {
			o.Guild = &c.Guild.ID
		}
	case inBotDM:
		// Whoever has no install of their own got here through a guild.
		if o.User == 0 || s.sharesGuild(p.User) {
			o.Guild = new(ID)
		}
	}
	return o
}

func (s *Server) sharesGuild(u *User) bool {
	for _, g := range s.guilds {
		if g.install == WithBot && g.has(u) {
			return true
		}
	}
	return false
}

// forCommand keeps the installs that a command is registered for.
func (o owners) forCommand(cmd Command) owners {
	if !slices.Contains(cmd.IntegrationTypes, guildInstall) {
		o.Guild = nil
	}
	if !slices.Contains(cmd.IntegrationTypes, userInstall) {
		o.User = 0
	}
	return o
}

// after makes o the owners of what follows from an earlier interaction, if there
// was one: anybody may use the controls that one user's install has posted.
func (o owners) after(earlier *Origin) owners {
	if earlier != nil {
		o.User = earlier.owners.User
	}
	return o
}

// Portal is a state of the application's install settings.
type Portal int

// The settings that an application can start with.
const (
	// BothInstalls allows both kinds, and a guild's adds the bot user.
	BothInstalls Portal = iota
	// NewApplication is Discord's default: both kinds, and neither adds the bot user.
	NewApplication
	// NoUserInstall is BothInstalls with user installs switched off.
	NoUserInstall
)

// installSettings is integration_types_config. It is replaced, never changed.
type installSettings map[int]installKind

type installKind struct {
	Defaults *installDefaults `json:"oauth2_install_params,omitempty"`
}

type installDefaults struct {
	Scopes      []string       `json:"scopes"`
	Permissions permissionText `json:"permissions"`
}

// permissionText is sent as a string. Discord's documentation has it come as one
// too, and its OpenAPI description as a number.
type permissionText string

func (p *permissionText) UnmarshalJSON(data []byte) error {
	var n json.Number
	err := json.Unmarshal(data, &n)
	*p = permissionText(n)
	return err
}

const scopeCommands, scopeBot = "applications.commands", "bot"

func (p Portal) settings() installSettings {
	commands := installKind{&installDefaults{[]string{scopeCommands}, "0"}}
	withBot := installKind{&installDefaults{[]string{scopeCommands, scopeBot}, permissionText(invitePermissions.String())}}
	switch p {
	case NewApplication:
		return installSettings{guildInstall: commands, userInstall: commands}
	case NoUserInstall:
		return installSettings{guildInstall: withBot}
	}
	return installSettings{guildInstall: withBot, userInstall: commands}
}

func (settings installSettings) check(f *form) {
	const field = "integration_types_config"
	f.count(field, len(settings), 1, 2)
	for kind, setting := range settings {
		f.require(kind == guildInstall || kind == userInstall, field, "must have the keys 0 and 1 only")
		if d := setting.Defaults; d != nil {
			f.count(field+".scopes", len(d.Scopes), 1, 2)
			for _, scope := range d.Scopes {
				f.require(scope == scopeCommands || scope == scopeBot && kind == guildInstall, field+".scopes", "do not go with this kind of install")
			}
		}
	}
}
