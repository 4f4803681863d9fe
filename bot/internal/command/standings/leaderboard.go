package standings

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"parlor/games/layout"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/scores"
)

const (
	pageSize = 10
	// maxPages bounds how far a page must skip. An export has everybody.
	maxPages = 100
	// privatePage marks the buttons of a page that only its owner sees.
	privatePage screen.Verb = "private"
)

// A page is one screen of a leaderboard, as its owner asked for it.
type page struct {
	// game may also name an average, or a day's ranking, which has no period.
	game, period string
	number       int
	owner        discord.ID
	private      bool
}

func (s *Standings) leaderboard(ctx context.Context, r *request.Request) error {
	ranking, game, period := r.Option("ranking"), r.Option("game"), r.Option("period")
	if ranking != "" && (game != "" || period != "" && !model.IsAverage(ranking)) {
		return text.New("ranking.alone").Err()
	}
	// Nobody expects a button on a private screen to post in the channel.
	private := r.Interaction.Kind != discord.Command || r.Settings.AdminStandings || !policy.AllowsGamesIn(r.Settings, r.Place)
	// Only a private page can be in the text look that this reader needs and the server lacks.
	private = private || r.OwnScene().Look == layout.Text && r.SharedScene().Look != layout.Text
	m, err := s.drawPage(ctx, r, page{game: cmp.Or(ranking, game), period: period, owner: r.User.ID, private: private})
	if err == nil {
		r.Send(m)
	}
	return err
}

// turnPage answers a page's buttons and menus. The owner's page changes in place, and
// anybody else gets a private one.
func (s *Standings) turnPage(ctx context.Context, r *request.Request) error {
	owner, rest, _ := strings.Cut(r.Control.Arg, ",")
	wasPrivate := r.Control.Verb == privatePage
	inPlace := owner == strconv.FormatUint(r.User.ID, 16) && (wasPrivate || !r.Settings.AdminStandings)
	p := page{number: min(max(r.Control.Round, 0), maxPages-1), owner: r.User.ID, private: wasPrivate || !inPlace}
	p.game, p.period, _ = strings.Cut(rest, ",")
	switch picked := cmp.Or(r.Interaction.Values...); {
	case r.Control.Game == periodControl:
		p.period = picked
	case r.Control.Game == gameControl && picked == allGames:
		p.game = ""
	case r.Control.Game == gameControl:
		p.game = picked
	}
	m, err := s.drawPage(ctx, r, p)
	switch {
	case err != nil:
		return err
	case inPlace:
		r.Replace(m)
	default:
		r.Send(m)
	}
	return nil
}

func (s *Standings) drawPage(ctx context.Context, r *request.Request, p page) (screen.Screen, error) {
	if !p.private {
		r = r.Shared()
	}
	if !r.MaySeeStandings() {
		return screen.Screen{}, text.New("leaderboard.admins_only").Err()
	}
	t, err := s.table(ctx, r, p)
	if err != nil {
		return screen.Screen{}, err
	}
	p.period = cmp.Or(t.period, p.period) // A day's ranking keeps the period for the next pick.
	rows, rowsErr := s.Store.Scores.Standings(ctx, t.Leaderboard, p.number*pageSize, pageSize+1)
	own, ownErr := s.Store.Scores.Standing(ctx, t.Leaderboard, r.User.ID)
	gameMenu, menuErr := s.gameMenu(ctx, r, p, t.Leaderboard)
	if err := errors.Join(rowsErr, ownErr, menuErr); err != nil {
		return screen.Screen{}, err
	}
	if p.number == 0 {
		s.NoticeLeavers(r, rows)
	}

	listed := rows[:min(len(rows), pageSize)]
	// The reader is named under the list, whether or not they are in it.
	named := append(slices.Clone(listed), scores.Standing{Player: model.Player{ID: r.User.ID}})
	reader := slices.IndexFunc(named, func(row scores.Standing) bool { return row.Player.ID == r.User.ID })
	named[reader].Player.Name = r.User.Name // The stored one is from their last game.
	names := podium.NamesOf(named)

	var lines []text.Message
	look := r.OwnScene().Look
	for i, row := range listed {
		lines = append(lines, podium.WithMedal(t.row(row, names[i], look), row.Rank, look))
	}
	if len(rows) == 0 && p.number == 0 {
		lines = append(lines, t.empty)
	} else {
		lines = append(lines, t.ownRank(own, names[reader]))
	}

	m := screen.Screen{Accent: screen.Neutral, Private: p.private}
	m.Add(screen.Text(r.Say(t.title(r))), screen.Divider{}, screen.Text(r.Say(lines...)))
	if len(rows) > 0 {
		m.SmallPrint(r.Say(t.about))
	}
	m.Menu(gameMenu)
	if len(t.periods) > 0 {
		m.Menu(p.periodMenu(r, t.periods))
	}
	knownPages := p.number + 1
	if len(rows) > pageSize && knownPages < maxPages {
		knownPages++
	}
	_, turn := panel.Turn(r, p.control(podium.PageControlName), knownPages)
	m.Buttons(turn...)
	return m, nil
}
