// Package standings declares what shows points: leaderboards, exports and seasons.
package standings

import (
	"sync"

	"golang.org/x/sync/semaphore"

	"parlor/bot/internal/command"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games"
	"parlor/games/text"
)

// The names of this package's controls.
const (
	gameControl   = "page-game"
	periodControl = "page-period"
	seasonControl = "season"
)

// Standings answers the commands about points. It is safe for concurrent use.
type Standings struct {
	*podium.Service
	exports *semaphore.Weighted
	// writing is held while an export's files are made, which takes far more memory than their upload.
	writing sync.Mutex
}

// New returns a Standings.
func New(podiums *podium.Service) *Standings {
	return &Standings{Service: podiums, exports: semaphore.NewWeighted(exportsAtOnce)}
}

// Command returns /leaderboard.
func (s *Standings) Command() command.Command {
	ranking := command.Option{Type: command.Text, Name: "ranking", About: text.New("about.leaderboard_ranking")}
	for _, offered := range games.All.Rankings() {
		ranking.Choices = append(ranking.Choices, offered.Name)
	}
	turn := request.ForServer(s.turnPage)
	return command.Command{
		Name: "leaderboard", About: text.New("about.leaderboard"), Route: request.ForServer(s.leaderboard), Options: append(s.leaderboardOptions(), ranking),
		Controls: command.Controls{podium.PageControlName: turn, gameControl: turn, periodControl: turn},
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
		}, Controls: command.Controls{seasonControl: request.Logged(request.ForAdmin(s.startSeason))}},
		{Name: "export", About: text.New("about.export"), Route: request.ForAdmin(s.export), Options: s.leaderboardOptions()},
		{Name: "player", About: text.New("about.player"), Route: request.Logged(request.ForManager(s.managePlayer)), Options: []command.Option{
			{Type: command.User, Name: "player", About: text.New("about.player_player"), Required: true},
			{Type: command.Text, Name: "action", About: text.New("about.player_action"), Choices: []string{showHistory, exclude, include, adjust, ban, unban}},
			{Type: command.Number, Name: "points", About: text.New("about.player_points"), Min: -maxAdjustment, Max: maxAdjustment},
			{Type: command.Text, Name: "reason", About: text.New("about.player_reason"), MaxLength: maxReason},
			{Type: command.Text, Name: "game", About: text.New("about.player_game"), Choices: games.All.Leaderboards()},
		}, Controls: command.Controls{historyControl: request.Logged(request.ForManager(s.useHistory))}},
	}
}

// leaderboardOptions pick one leaderboard.
func (s *Standings) leaderboardOptions() []command.Option {
	return []command.Option{
		{Type: command.Text, Name: "game", About: text.New("about.board_game"), Choices: games.All.Leaderboards()},
		{Type: command.Text, Name: "period", About: text.New("about.board_period"), Suggest: s.suggestPeriods},
	}
}
