package profile

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/players"
	"parlor/storage/scores"
)

const (
	// adjustmentsShown is how many of an admin's corrections a profile lists.
	adjustmentsShown = 3
	reasonWidth      = 200
)

// A page is one screen of a profile, as it is drawn.
type page struct {
	*engine.Canvas
	ctx   context.Context
	r     *request.Request
	store *storage.Store
	// env has the profile's owner as its Player, whoever is looking.
	env     engine.Env
	profile players.Profile
	// readErr gathers the reads that failed. If there are any, the page is not shown.
	readErr error
}

func (p Profiles) newPage(ctx context.Context, r *request.Request, player model.Player) *page {
	page := &page{ctx: ctx, r: r, store: p.Store}
	page.profile, page.readErr = p.Store.Players.Profile(ctx, r.Place.Guild, player.ID)
	page.env = p.Play.Env(ctx, r, &page.readErr)
	page.env.Player = model.Player{ID: player.ID, Name: cmp.Or(player.Name, page.profile.Name)}
	page.Canvas = &engine.Canvas{Scene: r.OwnScene()}
	page.Accent = screen.Neutral
	return page
}

func (p *page) note(err error) { p.readErr = errors.Join(p.readErr, err) }

func (p *page) isOwn() bool { return p.env.Player.ID == p.r.User.ID }

func (p *page) control(verb screen.Verb) screen.Control {
	return screen.Control{Game: controlName, Verb: verb, Arg: fmt.Sprint(p.env.Player.ID)}
}

func (p *page) name() text.Message { return format.Name(p.env.Player.Name) }

// drawOverview draws the first page, for the user alone.
func (p *page) drawOverview() {
	career := games.CareerOf(p.env, p.env.Player.ID)
	p.drawSummary(p.r.MaySeeStandings())
	if p.isOwn() {
		career.DrawNextBadges(p.Canvas)
	} else {
		p.drawHeadToHead()
	}
	if p.isOwn() || p.r.IsManager() {
		p.drawModeration()
	}
	p.addGameMenu("")
	var buttons []screen.Button
	if p.isOwn() {
		buttons = append(buttons, p.WithEmoji("📣", p.Primary(text.New("profile.share"), p.control(share))))
	}
	// The other pages find a name in the store, which lacks one who has never played.
	if p.isOwn() || p.profile.Name != "" {
		buttons = append(buttons, p.WithEmoji("🏅", panel.Button(p.r, text.New("badges.title"), p.control(badges))))
	}
	p.Buttons(buttons...)
}

// drawSummary leaves out the weeks and seasons won along with the ranks, which they would give away.
func (p *page) drawSummary(showsRanks bool) {
	career := games.CareerOf(p.env, p.env.Player.ID)
	p.Heading(text.New("profile.title"), p.name(), text.New("profile.played").Count(p.gamesPlayed()))
	career.DrawLevel(p.Canvas)
	if career.Experience == 0 {
		p.Line(text.New("profile.no_games"))
	}
	var won scores.Trophies
	if p.r.Place.InServer {
		p.drawPoints(showsRanks)
	} else {
		p.Small(text.New("profile.personal"))
	}
	if p.r.Place.InServer && showsRanks {
		var err error
		won, err = p.store.Scores.Trophies(p.ctx, p.r.Place.Guild, p.env.Player.ID, p.r.Now)
		p.note(err)
	}
	career.DrawTrophies(p.Canvas, won.Seasons, won.Weeks)
	games.Streaks.DrawProfile(p.Canvas, p.env)
	p.Add(screen.Divider{})
	career.DrawBadges(p.Canvas)
}

func (p *page) gamesPlayed() (played int) {
	for _, record := range p.profile.Records {
		played += record.Played
	}
	return played
}

// drawPoints adds the points of this season and of all time.
func (p *page) drawPoints(showsRanks bool) {
	calendar, err := p.store.Scores.Calendar(p.ctx, p.r.Place.Guild)
	p.note(err)
	draw := func(period scores.Period, name text.Message) {
		standing, err := p.store.Scores.Standing(p.ctx, scores.Leaderboard{Guild: p.r.Place.Guild, Period: period}, p.env.Player.ID)
		p.note(err)
		switch title := podium.Escaped(p.Language, name); {
		case standing.Rank > 0 && showsRanks:
			p.Line(text.New("profile.points_and_rank").With("Period", title).Count(standing.Points).Int("Rank", standing.Rank))
		case standing.Score != scores.Score{}:
			p.Line(text.New("profile.points").With("Period", title).Count(standing.Points))
		}
	}
	draw(calendar.Current.Period(), podium.SeasonName(calendar.Current))
	draw(scores.AllTime, text.New("period.all"))
}

// drawModeration adds what admins have done to the player.
func (p *page) drawModeration() {
	requester, err := p.store.Requester(p.ctx, p.r.Place.Guild, p.env.Player.ID)
	p.note(err)
	adjustments := p.profile.Adjustments
	if requester.Banned || p.profile.Excluded || len(adjustments) > 0 {
		p.Add(screen.Divider{})
	}
	if requester.Banned {
		p.Small(text.New("profile.banned"))
	}
	if p.profile.Excluded {
		p.Small(text.New("profile.excluded"))
	}
	for _, a := range adjustments[max(0, len(adjustments)-adjustmentsShown):] {
		p.Small(text.New("profile.adjusted").With("Points", format.Signed(a.Points)).With("Reason", layout.Escape(a.Reason, reasonWidth)))
	}
}

func (p *page) drawBadges(group string) {
	p.Heading(text.New("badges.title"), p.name())
	groups := games.CareerOf(p.env, p.env.Player.ID).DrawGroup(p.Canvas, group)
	p.Menu(screen.Menu{Control: p.control(badges), Placeholder: p.Say(text.New("badges.pick_group")), Choices: groups})
	p.Buttons(panel.Back(p.r, p.control(overview)))
}

func (p *page) drawGame(name string) {
	p.Heading(text.New("profile.title"), p.name())
	games.All.DrawStats(p.Canvas, name, p.profile.Records[name], p.env)
	p.addGameMenu(name)
	p.Buttons(panel.Back(p.r, p.control(overview)))
}

func (p *page) addGameMenu(picked string) {
	choices := games.All.Played(p.Canvas, p.profile.Records)
	for i := range choices {
		choices[i].Picked = choices[i].Value == picked
	}
	if len(choices) > 0 {
		p.Menu(screen.Menu{Control: p.control(game), Placeholder: p.Say(text.New("profile.pick_game")), Choices: choices})
	}
}

// drawHeadToHead adds how the user has done against the profile's owner.
func (p *page) drawHeadToHead() {
	tallies, err := p.store.Scores.HeadToHead(p.ctx, p.r.Place.Guild, p.r.User.ID, p.env.Player.ID)
	p.note(err)
	p.Add(screen.Divider{})
	p.Heading(text.New("rivals.title"), text.New("profile.calendar").Int("Weeks", scores.KeptWeeks))
	if len(tallies) == 0 {
		p.Line(text.New("rivals.unmet"))
	}
	for _, kind := range games.All.Commands() {
		tally, met := tallies[kind.Name]
		line := text.New("rivals.row").Nest("Game", kind.Title).Int("Won", tally.Won).Int("Lost", tally.Lost)
		if tally.Tied > 0 {
			line = text.New("rivals.row_tied").Nest("Game", kind.Title).Int("Won", tally.Won).Int("Lost", tally.Lost).Int("Tied", tally.Tied)
		}
		if met {
			p.Line(p.Marked(kind.Emoji, line))
		}
	}
}
