package podium

import (
	"fmt"

	"parlor/bot/internal/discord"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/scores"
)

// PageControlName names the buttons that lead to a page of a leaderboard.
const PageControlName = "page"

// PageControl returns a control that leads to the first page of a leaderboard. It changes
// its own message only for the owner. Anybody else gets a private page.
func PageControl(owner discord.ID, game, period string) screen.Control {
	return screen.Control{Game: PageControlName, Arg: fmt.Sprintf("%x,%s,%s", owner, game, period)}
}

var medals = map[int]string{1: "🥇", 2: "🥈", 3: "🥉"}

// WithMedal returns a row with the medal of its rank, if that has one.
func WithMedal(row text.Message, rank int, look layout.Look) text.Message {
	if medals[rank] == "" || look == layout.Text {
		return row
	}
	return text.New("leaderboard.with_medal").Nest("Row", row).With("Medal", medals[rank])
}

// OfSeason returns the podium of a season that has ended.
func OfSeason(scene engine.Scene, season scores.Season, rows []scores.Standing) screen.Screen {
	return draw(scene, text.New("season.over").With("Season", Escaped(scene.Language, SeasonName(season))), rows, PastSeasonValue(season))
}

func draw(scene engine.Scene, title text.Message, rows []scores.Standing, period string) screen.Screen {
	say, trophy := scene.Language.Say, "🏆 "
	if scene.Look == layout.Text {
		trophy = ""
	}
	s := screen.Screen{Accent: screen.Neutral}
	s.Subhead(trophy + say(title))
	if len(rows) == 0 {
		s.Write(say(text.New("leaderboard.nobody_scored")))
		return s
	}
	s.Accent = screen.Won
	s.Add(screen.Divider{})
	for i, name := range NamesOf(rows) {
		s.Write(say(WithMedal(StandingLine(rows[i], name), rows[i].Rank, scene.Look)))
	}
	s.Buttons(PageControl(0, "", period).Button(say(text.New("podium.whole_list")), screen.Plain))
	return s.Reworded(scene.Look.Punctuate)
}
