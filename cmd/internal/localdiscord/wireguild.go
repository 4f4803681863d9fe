package localdiscord

type wireChannel struct {
	ID          ID          `json:"id"`
	Type        ChannelType `json:"type"`
	GuildID     ID          `json:"guild_id,omitempty"`
	Name        string      `json:"name,omitempty"`
	ParentID    *ID         `json:"parent_id"`
	Position    int         `json:"position"`
	Topic       null        `json:"topic"`
	NSFW        bool        `json:"nsfw"`
	LastMessage *ID         `json:"last_message_id"`
	SlowMode    int         `json:"rate_limit_per_user"`
	Flags       int         `json:"flags"`
	Recipients  []*wireUser `json:"recipients,omitempty"`
	Thread      *wireThread `json:"thread_metadata,omitempty"`

	// These two are on a resolved channel only.
	Permissions    *Permissions `json:"permissions,omitempty"`
	AppPermissions *Permissions `json:"app_permissions,omitempty"`
}

type wireThread struct {
	Archived    bool   `json:"archived"`
	Locked      bool   `json:"locked"`
	AutoArchive int    `json:"auto_archive_duration"`
	ArchivedAt  string `json:"archive_timestamp"`
	CreatedAt   string `json:"create_timestamp"`
}

func (c *Channel) wire() wireChannel {
	w := wireChannel{ID: c.ID, Type: c.Type, GuildID: c.guildID(), Name: c.Name, LastMessage: c.lastMessage}
	switch w.Type {
	case DirectChannel, GroupChannel:
		w.Name = ""
		for _, u := range c.People {
			w.Recipients = append(w.Recipients, u.wire())
		}
	case PublicThread:
		w.ParentID, w.Thread = &c.Parent.ID, &wireThread{c.archived, c.locked, 1440, longAgo, longAgo}
	}
	return w
}

type wireGuildStub struct {
	ID          ID   `json:"id"`
	Unavailable bool `json:"unavailable,omitempty"`
}

type wireRole struct {
	ID          ID          `json:"id"`
	Name        string      `json:"name"`
	Permissions Permissions `json:"permissions"`
	Position    int         `json:"position"`
	Managed     bool        `json:"managed"`
	Mentionable bool        `json:"mentionable"`
	Flags       int         `json:"flags"`
}

func (r *Role) wire() wireRole {
	s := r.settings
	w := wireRole{ID: r.ID, Name: r.Name, Permissions: s.Permissions, Position: s.Position, Managed: s.Managed, Mentionable: s.Mentionable}
	if r == r.Guild.everyone {
		w.Name = "@everyone"
	}
	return w
}

type wireGuild struct {
	ID      ID         `json:"id"`
	Name    string     `json:"name"`
	OwnerID ID         `json:"owner_id"`
	Locale  string     `json:"preferred_locale"`
	Roles   []wireRole `json:"roles"`
}

// wireGuildEvent adds what only GUILD_CREATE has.
type wireGuildEvent struct {
	wireGuild
	Unavailable bool          `json:"unavailable"`
	JoinedAt    string        `json:"joined_at"`
	MemberCount int           `json:"member_count"`
	Members     []*wireMember `json:"members"`
	Channels    []wireChannel `json:"channels"`
	Threads     []wireChannel `json:"threads"`
}

// owner owns the application and every new guild, and never plays.
var owner = &User{ID: stableID("owner", 0, ""), Name: "owner"}

func (g *Guild) wire() wireGuild {
	w := wireGuild{ID: g.ID, Name: g.Name, OwnerID: g.owner.ID, Locale: g.server.locale(g.ID)}
	for _, r := range g.roles {
		w.Roles = append(w.Roles, r.wire())
	}
	return w
}

func (g *Guild) wireEvent() *wireGuildEvent {
	bot := g.server.bot
	w := &wireGuildEvent{
		wireGuild: g.wire(), JoinedAt: longAgo, MemberCount: len(g.server.users),
		Members:  []*wireMember{g.wireMember(bot).withUser(bot)},
		Channels: []wireChannel{}, Threads: []wireChannel{},
	}
	for _, c := range g.channels {
		if c.Parent == nil {
			w.Channels = append(w.Channels, c.wire())
		} else if !c.archived {
			w.Threads = append(w.Threads, c.wire())
		}
	}
	return w
}

type wireApplication struct {
	ID                  ID              `json:"id"`
	Flags               int             `json:"flags"`
	Name                string          `json:"name"`
	Description         string          `json:"description"`
	Bot                 *wireUser       `json:"bot"`
	Owner               *wireUser       `json:"owner"`
	BotPublic           bool            `json:"bot_public"`
	BotRequireCodeGrant bool            `json:"bot_require_code_grant"`
	PrivacyPolicy       string          `json:"privacy_policy_url,omitempty"`
	InteractionsURL     null            `json:"interactions_endpoint_url"`
	Installs            installSettings `json:"integration_types_config"`
	GuildCount          int             `json:"approximate_guild_count"`
}

func (s *Server) wireApplication() wireApplication {
	w := wireApplication{
		ID: s.bot.ID, Name: s.bot.Name, Bot: s.bot.wire(), Owner: owner.wire(),
		BotPublic: !s.opts.PrivateBot, BotRequireCodeGrant: s.opts.CodeGrant, PrivacyPolicy: s.opts.PrivacyPolicy,
		GuildCount: len(s.guilds), Installs: s.installs,
	}
	if s.opts.MessageContent {
		w.Flags = 1 << 19 // switched on in the portal, without review
	}
	return w
}

type wireReady struct {
	Version     int             `json:"v"`
	User        *wireUser       `json:"user"`
	Guilds      []wireGuildStub `json:"guilds"`
	SessionID   string          `json:"session_id"`
	ResumeURL   string          `json:"resume_gateway_url"`
	Shard       [2]int          `json:"shard"`
	Application wireApplication `json:"application"`
}
