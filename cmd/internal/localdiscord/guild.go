package localdiscord

// A User is a person or a bot. Every user is a member of every guild, until
// [Guild.Leave].
type User struct {
	ID   ID
	Name string // the display name, which may be any text
	Bot  bool
}

// Mention is the text that mentions u in a message.
func (u *User) Mention() string { return "<@" + u.ID.String() + ">" }

// User returns the person with that name, who is created on first use. Like
// those of guilds and channels, the id depends only on the name, in any case.
func (s *Server) User(name string) *User {
	return s.addUser(&User{ID: UserID(name), Name: name})
}

// OtherBot returns a bot user that is not the application.
func (s *Server) OtherBot(name string) *User {
	return s.addUser(&User{ID: stableID("bot", 0, name), Name: name, Bot: true})
}

func (s *Server) addUser(u *User) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users[u.ID] == nil {
		s.users[u.ID] = u
	}
	return s.users[u.ID]
}

// UserByID returns a user, or nil if there is none.
func (s *Server) UserByID(id ID) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.users[id]
}

// A Guild is what Discord's client calls a server.
type Guild struct {
	ID   ID
	Name string

	server      *Server
	channels    []*Channel // threads too
	roles       []*Role
	everyone    *Role
	botRole     *Role // nil until the bot user first joins
	members     map[ID]*member
	owner       *User
	install     Install
	strayID     ID     // stands for the guild's id in picking a shard, while the bot user is away
	bucket      window // for calls about its members
	unavailable bool
}

// Guild returns the guild with that name. On first use it is created, with no
// channels, and the bot joins it.
func (s *Server) Guild(name string) *Guild { return s.GuildWith(name, WithBot) }

// GuildWith is Guild for one that may have less of the application. A guild that
// exists keeps what it has.
func (s *Server) GuildWith(name string, install Install) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := GuildID(name)
	if s.guilds[id] == nil {
		g := &Guild{
			ID: id, Name: name, server: s, owner: owner, install: NotInstalled, strayID: id,
			members: map[ID]*member{},
		}
		g.everyone = g.addRole(id, "everyone", RoleSettings{Permissions: DefaultPermissions})
		s.guilds[id] = g
		g.setInstall(install)
	}
	return s.guilds[id]
}

// Shard is the shard that gets the guild's events when there are count of them.
func (g *Guild) Shard(count int) int { return shardOf(g.ID, count) }

func shardOf(guild ID, count int) int { return int(uint64(guild>>22) % uint64(count)) }

// SetOutage begins or ends an outage of this guild alone.
func (g *Guild) SetOutage(out bool) {
	s := g.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if out && g.live() {
		s.dispatch(g.ID, intentGuilds, "GUILD_DELETE", wireGuildStub{ID: g.ID, Unavailable: true})
	}
	ended := g.unavailable && !out
	g.unavailable = out
	if ended {
		g.announce()
	}
}

// live reports whether the bot hears what happens in the guild.
func (g *Guild) live() bool { return g.install == WithBot && !g.unavailable }

func (g *Guild) announce() {
	if g.live() {
		g.server.dispatch(g.ID, intentGuilds, "GUILD_CREATE", g.wireEvent())
	}
}
