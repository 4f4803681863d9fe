package bot

import (
	"context"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
)

// A command is a slash command, a group of subcommands, or a subcommand. Names
// of commands and options are permanent.
type command struct {
	name, about string
	options     []option
	route       route
	sub         []command
}

var (
	startGame       = inTurn((*request).startCommand)
	startServerGame = route{handle: (*request).startCommand, inTurn: true, serverOnly: true}

	soloOption   = boolean("solo", "Only you may guess")
	gameOption   = stringOption("game", "One game, instead of all").from(games.Leaderboards()...)
	periodOption = stringOption("period", "season (the default), week, last-week, all, or a past season").suggested()
	packOption   = stringOption("name", "The pack").required().suggested()
)

var commands = []command{
	{name: "hangman", about: "Start a game of hangman", route: startGame, options: []option{
		stringOption("mode", "classic (the default); headstart shows some letters; myword lets you set the word").from("classic", "headstart", "myword"),
		stringOption("theme", "A theme, or one of this server's packs").suggested(),
		stringOption("difficulty", "How hard the word is").from("easy", "medium", "hard"),
		soloOption,
	}},
	{name: "bagels", about: "Start a number-guessing game", route: startGame, options: []option{
		integer("level", "1: high or low; 2 (the default): a clue for each digit; 3: clues in no order").among(1, 2, 3),
		soloOption,
	}},
	{name: "guess", about: "Guess in this channel's game", route: inTurn((*request).guessCommand), options: []option{
		stringOption("guess", "A letter, the whole word, or a number").required(),
	}},
	{name: "hint", about: "Show the meaning of the hangman word", route: inTurn((*request).hintCommand)},
	{name: "rps", about: "Play rock paper scissors against the bot", route: startGame, options: []option{
		stringOption("choice", "Your throw").required().from("rock", "paper", "scissors").orShorthand(),
	}},
	{name: "duel", about: "Challenge somebody to rock paper scissors", route: startServerGame, options: []option{
		user("opponent", "Leave out to challenge anyone"),
		integer("best_of", "The number of rounds; 3 by default").among(1, 3, 5),
	}},
	{name: "daily", about: "Play today's private puzzle", route: startServerGame, options: []option{
		stringOption("game", "hangman by default").from("hangman", "bagels"),
	}},
	{name: "gamenight", about: "Play several rounds, with their own scoreboard", route: startGame, options: []option{
		stringOption("game", "both by default").from("hangman", "bagels", "both"),
		integer("rounds", "5 by default").between(games.MinRounds, games.MaxRounds),
	}},
	{name: "stop", about: "End a game that you started, or any as a moderator", route: inTurn((*request).stopCommand)},
	{name: "leaderboard", about: "Show the standings", route: forServer((*request).leaderboard), options: []option{gameOption, periodOption}},
	{name: "stats", about: "Show a player's record", route: forServer((*request).stats), options: []option{user("player", "You by default")}},
	{name: "help", about: "How to play", route: route{handle: (*request).help}},
	{name: "privacy", about: "Your own data", sub: []command{
		{name: "export", about: "Get all that is kept about you", route: route{handle: (*request).exportPlayer}},
		{name: "forget", about: "Delete all that is kept about you, in every server", route: route{handle: (*request).askToForget}},
	}},
	{name: "parlor", about: "Run Parlor in this server", route: forAdmin(nil), sub: adminCommands},
}

var adminCommands = []command{
	{name: "settings", about: "Show the settings, or change some", route: forAdmin((*request).changeSettings), options: []option{
		channel("add_channel", "Allow games in this channel, and only in those added"),
		channel("remove_channel", "Take a channel off the allowed list"),
		boolean("all_channels", "Allow games in every channel again"),
		stringOption("turn_on", "Turn a game, or player-set words, on").from(switches...),
		stringOption("turn_off", "Turn a game, or player-set words, off").from(switches...),
		integer("idle_minutes", "How long a game may be left alone").between(1, maxIdleMinutes),
		integer("daily_limit", "How many games of each kind earn a player points in a day").between(1, maxDailyLimit),
		stringOption("leaderboards", "Who may view them").from(viewers...),
		stringOption("look", "gallows; gentle has balloons; text has no art, for screen readers").from(looks...),
		boolean("colour", "Colour the letters on boards"),
		boolean("chat_guesses", "Count a bare letter or number in chat as a guess"),
	}},
	{name: "season", about: "Start a new season, or have one start each month", route: forAdmin((*request).season), options: []option{
		stringOption("name", "The new season's name").upTo(maxSeasonName),
		boolean("monthly", "Start a new season on the first of each month"),
	}},
	{name: "export", about: "Get the standings as a spreadsheet file", route: forAdmin((*request).exportStandings), options: []option{gameOption, periodOption}},
	{name: "player", about: "Exclude a player, bring them back, or adjust their points", route: forAdmin((*request).managePlayer), options: []option{
		user("player", "The player").required(),
		stringOption("action", "What to do").required().from("exclude", "include", "adjust"),
		integer("points", "For adjust: points to add, or with a minus to take away").between(-maxAdjustment, maxAdjustment),
		stringOption("reason", "For adjust: why. The player can see it").upTo(maxReason),
		stringOption("game", "For adjust: the game whose points change too").from(games.Leaderboards()...),
	}},
	{name: "activity", about: "Chart the last two weeks of play", route: forAdmin((*request).activity)},
	{name: "check", about: "See what the bot may do in this channel", route: forAdmin((*request).check)},
	{name: "pack", about: "This server's own word lists", sub: []command{
		{name: "add", about: "Add or replace a pack", route: forAdmin((*request).addPack), options: []option{
			attachment("file", "Text, CSV or TSV: a word or phrase on each line, and an optional hint").required(),
			stringOption("name", "The file's name by default").upTo(games.MaxPackName),
		}},
		{name: "list", about: "List the packs", route: forAdmin((*request).listPacks)},
		{name: "export", about: "Get a pack as a spreadsheet file", route: forAdmin((*request).exportPack), options: []option{packOption}},
		{name: "remove", about: "Remove a pack", route: forAdmin((*request).removePack), options: []option{packOption}},
	}},
	{name: "block", about: "This server's additions to the word filter", sub: []command{
		{name: "add", about: "Block words: never drawn, set or echoed", route: forAdmin((*request).block), options: []option{
			stringOption("word", "A word or phrase, or several with commas between").required(),
		}},
		{name: "remove", about: "Unblock words", route: forAdmin((*request).unblock), options: []option{
			stringOption("word", "A word or phrase, or several with commas between").required(),
		}},
		{name: "list", about: "List the blocked words", route: forAdmin((*request).listBlocked)},
	}},
}

// commandRoute returns where a command such as "parlor pack add" leads.
func commandRoute(path string) route {
	found := command{sub: commands}
	for name := range strings.FieldsSeq(path) {
		i := slices.IndexFunc(found.sub, func(c command) bool { return c.name == name })
		if i < 0 {
			found = command{}
			break
		}
		found = found.sub[i]
	}
	if found.route.handle == nil {
		return refusing("I don't know that command. `/help` lists the ones I do.")
	}
	to, handle := found.route, found.route.handle
	to.handle = func(r *request, ctx context.Context) error {
		if err := checkOptions(found.options, r.in); err != nil {
			return err
		}
		return handle(r, ctx)
	}
	return to
}

// commandSpecs returns the commands as Discord registers them.
func commandSpecs() []discord.CommandSpec {
	specs := make([]discord.CommandSpec, len(commands))
	for i, c := range commands {
		spec := &discordgo.ApplicationCommand{Name: c.name, Description: c.about, Options: c.optionSpecs()}
		if c.route.adminOnly {
			spec.DefaultMemberPermissions = new(int64(discordgo.PermissionManageServer))
		}
		specs[i] = discord.CommandSpec{ApplicationCommand: spec, ServerOnly: c.route.serverOnly}
	}
	return specs
}

func (c command) optionSpecs() []*discordgo.ApplicationCommandOption {
	var specs []*discordgo.ApplicationCommandOption
	for _, o := range c.options {
		specs = append(specs, &o.ApplicationCommandOption)
	}
	for _, sub := range c.sub {
		kind := discordgo.ApplicationCommandOptionSubCommand
		if len(sub.sub) > 0 {
			kind = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		specs = append(specs, &discordgo.ApplicationCommandOption{Type: kind, Name: sub.name, Description: sub.about, Options: sub.optionSpecs()})
	}
	return specs
}
