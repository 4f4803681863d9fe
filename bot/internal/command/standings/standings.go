// Package standings declares what shows points: leaderboards, exports and seasons.
package standings

import (
	"log/slog"
	"sync"

	"parlor/bot/internal/timed/podium"

	"golang.org/x/sync/semaphore"

	"parlor/bot/internal/command"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

// The names of this package's controls.
const (
	gameControl   = "page-game"
	periodControl = "page-period"
	seasonControl = "season"
)

// Standings answers the commands about points.
type Standings struct {
	Store   *storage.Store
	Client  *discord.Client
	Podiums *podium.Service
	Log     *slog.Logger
	exports *semaphore.Weighted
	// writing is held while an export's files are made, which takes far more memory than their upload.
	writing sync.Mutex
}

// New returns a Standings that is safe for concurrent use.
func New(podiums *podium.Service) *Standings {
	return &Standings{Store: podiums.Store, Client: podiums.Client, Podiums: podiums, Log: podiums.Log, exports: semaphore.NewWeighted(exportsAtOnce)}
}

// Commands returns those for every member.
func (s *Standings) Commands() []command.Command {
	return []command.Command{
		{Name: "leaderboard", About: text.New("about.leaderboard"), Route: request.ForServer(s.leaderboard), Options: append(s.leaderboardOptions(),
			command.Option{Type: command.Text, Name: "ranking", About: text.New("about.leaderboard_ranking"), Choices: rankingNames()},
		)},
	}
}

// AdminCommands returns the subcommands of /parlor.
func (s *Standings) AdminCommands() []command.Command {
	return []command.Command{
		{Name: "season", About: text.New("about.season"), Route: request.Logged(request.ForAdmin(s.planSeason)), Options: []command.Option{
			{Type: command.Text, Name: "name", About: text.New("about.season_name"), MaxLength: podium.MaxSeasonName},
			{Type: command.Bool, Name: "monthly", About: text.New("about.season_monthly")},
			{Type: command.Text, Name: "prize", About: text.New("about.season_prize"), MaxLength: podium.MaxPrize},
			{Type: command.Text, Name: "rename", About: text.New("about.season_rename"), MaxLength: podium.MaxSeasonName},
			{Type: command.Text, Name: "which", About: text.New("about.season_which"), Suggest: s.suggestSeasons},
		}},
		{Name: "export", About: text.New("about.export"), Route: request.ForAdmin(s.export), Options: s.leaderboardOptions()},
		{Name: "player", About: text.New("about.player"), Route: request.Logged(request.ForManager(s.managePlayer)), Options: []command.Option{
			{Type: command.User, Name: "player", About: text.New("about.player_player"), Required: true},
			{Type: command.Text, Name: "action", About: text.New("about.player_action"), Required: true, Choices: []string{showHistory, exclude, include, adjust, ban, unban}},
			{Type: command.Number, Name: "points", About: text.New("about.player_points"), Min: -maxAdjustment, Max: maxAdjustment},
			{Type: command.Text, Name: "reason", About: text.New("about.player_reason"), MaxLength: maxReason},
			{Type: command.Text, Name: "game", About: text.New("about.player_game"), Choices: games.All.Leaderboards()},
		}},
	}
}

// Controls returns the buttons that those commands show.
func (s *Standings) Controls() []command.Control {
	return []command.Control{
		{Name: podium.PageControlName, Route: request.ForServer(s.turnPage)},
		{Name: gameControl, Route: request.ForServer(s.turnPage)},
		{Name: periodControl, Route: request.ForServer(s.turnPage)},
		{Name: historyControl, Route: request.Logged(request.ForManager(s.useHistory))},
		{Name: seasonControl, Route: request.Logged(request.ForAdmin(s.startSeason))},
	}
}

// leaderboardOptions pick one leaderboard.
func (s *Standings) leaderboardOptions() []command.Option {
	return []command.Option{
		{Type: command.Text, Name: "game", About: text.New("about.board_game"), Choices: games.All.Leaderboards()},
		{Type: command.Text, Name: "period", About: text.New("about.board_period"), Suggest: s.suggestPeriods},
	}
}
