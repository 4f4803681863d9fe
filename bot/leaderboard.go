package bot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

const (
	pageSize = 10
	// maxPages bounds how far a page must skip. An export has everybody.
	maxPages = 100
)

// A period is a choice of the period option.
type period struct {
	name, title string
	key         storage.Period
	ended       bool
}

// periods returns a server's periods: the default first, past seasons last.
func periods(calendar storage.Calendar, now time.Time) []period {
	all := []period{
		{"season", calendar.Current.Name, calendar.Current.Period(), false},
		{"week", "This week", storage.Week(now), false},
		{"last-week", "Last week", storage.Week(now.AddDate(0, 0, -7)), true},
		{"all", "All time", storage.AllTime, false},
	}
	for _, past := range slices.Backward(calendar.Past) {
		all = append(all, period{"season-" + strconv.Itoa(past.Number), past.Name + " (ended)", past.Period(), true})
	}
	return all
}

// period finds a period by its name or, as clients sometimes send it, its title.
func (r *request) period(ctx context.Context, typed string) (period, error) {
	calendar, err := r.store.Calendar(ctx, r.guild)
	if err != nil {
		return period{}, err
	}
	typed = games.Fold(cmp.Or(typed, "season"))
	all := periods(calendar, r.now)
	i := slices.IndexFunc(all, func(p period) bool { return games.Fold(p.name) == typed })
	if i < 0 {
		i = slices.IndexFunc(all, func(p period) bool {
			return games.Fold(p.title) == typed || games.Fold(p.title) == typed+" (ENDED)"
		})
	}
	if i < 0 {
		return period{}, refuse("`period` must be season, week, last-week, all, or a past season from the suggestions.")
	}
	return all[i], nil
}

// A page is one screen of a leaderboard, as its owner asked for it.
type page struct {
	game, period string
	number       int
	owner        id
	private      bool
}

// privatePage marks the buttons of a page that only its owner sees.
const privatePage games.Verb = "private"

func (p page) button(label string, number int, enabled bool) discordgo.Button {
	c := games.Control{Game: pageControl, Round: number, Arg: fmt.Sprintf("%x,%s,%s", p.owner, p.game, p.period)}
	if p.private {
		c.Verb = privatePage
	}
	return discordgo.Button{CustomID: control{Control: c}.String(), Label: label, Style: discordgo.SecondaryButton, Disabled: !enabled}
}

func (r *request) leaderboard(ctx context.Context) error {
	private := r.settings.AdminStandings || !r.channelAllowed()
	m, err := r.drawPage(ctx, page{game: r.option("game"), period: r.option("period"), owner: r.user.ID, private: private})
	if err == nil {
		r.send(m)
	}
	return err
}

// turnPage turns the owner's page in place. Anybody else gets their own.
func (r *request) turnPage(ctx context.Context) error {
	owner, rest, _ := strings.Cut(r.control.Arg, ",")
	wasPrivate := r.control.Verb == privatePage
	inPlace := owner == strconv.FormatUint(r.user.ID, 16) && (wasPrivate || !r.settings.AdminStandings)
	p := page{number: min(max(r.control.Round, 0), maxPages-1), owner: r.user.ID, private: wasPrivate || !inPlace}
	p.game, p.period, _ = strings.Cut(rest, ",")
	m, err := r.drawPage(ctx, p)
	switch {
	case err != nil:
		return err
	case inPlace:
		r.replace(m)
	default:
		r.send(m)
	}
	return nil
}

func (r *request) maySeeStandings() bool { return !r.settings.AdminStandings || r.isAdmin() }

func (r *request) drawPage(ctx context.Context, p page) (discord.Message, error) {
	if !r.maySeeStandings() {
		return discord.Message{}, refuse("Only admins can view leaderboards here. `/stats` shows your own record.")
	}
	chosen, err := r.period(ctx, p.period)
	if err != nil {
		return discord.Message{}, err
	}
	p.period = chosen.name
	board := storage.Board{Guild: r.guild, Period: chosen.key, Game: p.game}
	rows, err := r.store.Standings(ctx, board, p.number*pageSize, pageSize+1)
	if err != nil {
		return discord.Message{}, err
	}
	own, err := r.store.Standing(ctx, board, r.user.ID)
	if err != nil {
		return discord.Message{}, err
	}

	lines := []string{"**Leaderboard** · " + games.Escape(chosen.title, 2*maxSeasonName) + " · " + games.Escape(cmp.Or(p.game, "all games"), nameWidth)}
	for _, row := range rows[:min(len(rows), pageSize)] {
		lines = append(lines, standingLine(row))
	}
	switch {
	case len(rows) == 0 && p.number == 0 && chosen.ended:
		lines = append(lines, "Nobody scored.")
	case len(rows) == 0 && p.number == 0:
		lines = append(lines, "Nobody has points here yet. Win at `/"+cmp.Or(p.game, "hangman")+"` and be the first!")
	case own.Rank == 0:
		lines = append(lines, "-# "+boldName(r.user.Name)+" is not ranked here.")
	default:
		lines = append(lines, fmt.Sprintf("-# %s is ranked %d, with %s.", boldName(r.user.Name), own.Rank, count(own.Points, "point")))
	}

	m := discord.Message{Content: strings.Join(lines, "\n"), Private: p.private}
	if more := len(rows) > pageSize && p.number+1 < maxPages; more || p.number > 0 {
		m.Components = oneRow(p.button("Previous", p.number-1, p.number > 0), p.button("Next", p.number+1, more))
	}
	return m, nil
}

// standingLine bolds the rank, which also keeps Discord from renumbering ties.
func standingLine(row storage.Standing) string {
	return fmt.Sprintf("**%d.** %s **%s** · won %d/%d", row.Rank, plainName(row.Player.Name), count(row.Points, "pt"), row.Wins, row.Games)
}
