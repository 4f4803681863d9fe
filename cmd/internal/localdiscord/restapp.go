package localdiscord

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"
)

type wireGateway struct {
	URL    string          `json:"url"`
	Shards int             `json:"shards,omitempty"`
	Limit  *wireStartLimit `json:"session_start_limit,omitempty"`
}

type wireStartLimit struct {
	Total          int   `json:"total"`
	Remaining      int   `json:"remaining"`
	ResetAfter     int64 `json:"reset_after"`
	MaxConcurrency int   `json:"max_concurrency"`
}

func (s *Server) gatewayURL() string { return "ws://" + s.host + "/gateway" }

func (s *Server) getGateway(*call) response { return success(wireGateway{URL: s.gatewayURL()}) }

func (s *Server) getGatewayBot(*call) response {
	day, now := s.identifies, s.opts.Now()
	if !now.Before(day.reset) {
		day = window{reset: now.Add(24 * time.Hour)}
	}
	return success(wireGateway{s.gatewayURL(), s.opts.Shards,
		&wireStartLimit{identifiesInDay, identifiesInDay - day.used, day.reset.Sub(now).Milliseconds(), s.opts.MaxConcurrency}})
}

func (s *Server) getUser(*call) response { return success(s.bot.wire()) }

func (s *Server) getOwnGuilds(c *call) response {
	const mostListed = 200
	limit, _ := strconv.Atoi(c.http.FormValue("limit")) // It may be left out.
	listed := []wireGuildStub{}
	for _, id := range slices.Sorted(maps.Keys(s.guilds)) {
		if s.guilds[id].install == WithBot && len(listed) < cmp.Or(limit, mostListed) {
			listed = append(listed, wireGuildStub{ID: id})
		}
	}
	return success(listed)
}

func (s *Server) getApplication(*call) response {
	return success(s.wireApplication())
}

// readInstalls takes the install settings only, since the bot is to change nothing else.
func readInstalls(c *call, f *form) installSettings {
	var (
		sent   object
		change struct {
			Installs installSettings `json:"integration_types_config"`
		}
	)
	_, f.err = c.decode(&change, &sent)
	sent.allowOnly(f, "integration_types_config")
	change.Installs.check(f)
	return change.Installs
}

func (s *Server) patchApplication(_ *call, installs installSettings) response {
	for _, kind := range installs {
		if kind.Defaults != nil && s.opts.PrivateBot { // as reported in discord-api-docs#5292
			return refuse(invalidField("integration_types_config", "cannot have defaults in a private application"))
		}
	}
	s.installs = installs
	return success(s.wireApplication())
}

// commandScope returns the guild whose commands a call is about, or 0.
func (s *Server) commandScope(c *call) (ID, *apiError) {
	if c.id("app") != s.bot.ID {
		return 0, errOtherApplication
	}
	if c.http.PathValue("guild") == "" {
		return 0, nil
	}
	if c.guild == nil || c.guild.install == NotInstalled {
		return 0, errMissingAccess
	}
	return c.guild.ID, nil
}

func (s *Server) getCommands(c *call) response {
	scope, err := s.commandScope(c)
	if err != nil {
		return refuse(err)
	}
	return success(orEmpty(s.commands[scope]))
}

func readCommands(c *call, f *form) (commands []Command) {
	_, f.err = c.decode(&commands)
	checkCommands(f, commands)
	return commands
}

func (s *Server) putCommands(c *call, commands []Command) response {
	scope, err := s.commandScope(c)
	if err != nil {
		return refuse(err)
	}
	switch had, has := slices.ContainsFunc(s.commands[scope], Command.isEntryPoint), slices.ContainsFunc(commands, Command.isEntryPoint); {
	case had && !has:
		return refuse(errEntryPointDropped)
	case has && !had:
		return refuse(invalidField("type", "can be an Entry Point only globally, and with Activities on"))
	}
	for i := range commands {
		if err := s.accept(&commands[i], scope); err != nil {
			return refuse(err)
		}
	}
	s.register(scope, commands)
	return success(orEmpty(commands))
}

func readCommand(c *call, f *form) Command {
	sent := make([]Command, 1)
	_, f.err = c.decode(&sent[0])
	checkCommands(f, sent)
	return sent[0]
}

// postCommand adds a command, or replaces the one of its name.
func (s *Server) postCommand(c *call, sent Command) response {
	scope, err := s.commandScope(c)
	if err == nil {
		err = s.accept(&sent, scope)
	}
	if err != nil {
		return refuse(err)
	}
	others := slices.DeleteFunc(slices.Clone(s.commands[scope]), func(old Command) bool { return old.ID == sent.ID })
	s.register(scope, append(others, sent))
	return success(sent)
}

// accept gives a command its ids, unless it is refused.
func (s *Server) accept(cmd *Command, scope ID) *apiError {
	if slices.Contains(s.faults.refusedCommands, cmd.Name) {
		err := invalidField("name", "is refused by a rule that is not documented")
		err.violation = "" // the bot could not have known
		return err
	}
	cmd.ID, cmd.ApplicationID, cmd.GuildID, cmd.Version = stableID("command", scope, cmd.Name), s.bot.ID, scope, s.nextID()
	return s.settleInstalls(cmd, scope)
}

func (s *Server) register(scope ID, commands []Command) {
	s.commands[scope] = commands
	s.counters.Registrations++
	s.changed.fire()
}

// settleInstalls checks the kinds of install that a command is for, or fills them in.
func (s *Server) settleInstalls(cmd *Command, scope ID) *apiError {
	switch {
	case scope != 0:
		cmd.IntegrationTypes, cmd.Contexts = []int{guildInstall}, nil // Both are for global commands.
	case len(cmd.IntegrationTypes) == 0:
		cmd.IntegrationTypes = slices.Sorted(maps.Keys(s.installs))
	case !cmd.isEntryPoint():
		for _, kind := range cmd.IntegrationTypes {
			if _, allowed := s.installs[kind]; !allowed {
				return invalidField("integration_types", "names a kind of install that the application does not allow")
			}
		}
	}
	return nil
}
