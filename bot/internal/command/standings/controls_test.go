package standings

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"

	"parlor/games/screen"
)

func TestTheLongestControlsFit(t *testing.T) {
	const maxCustomID = 100
	season := screen.Control{Game: seasonControl, Round: math.MaxInt32, Verb: "false", Arg: strings.Repeat("é", podium.MaxSeasonName)}
	next := page{game: "daily-hangman", period: "season-1000000", owner: math.MaxUint64, private: true}.control(periodControl)
	for _, customID := range []string{season.ID(), next.ID()} {
		if utf8.RuneCountInString(customID) > maxCustomID {
			t.Errorf("%s is too long for Discord", customID)
		}
	}
}

func TestEveryPastSeasonCanBeReachedByTheMenu(t *testing.T) {
	all := []period{{value: thisSeason}}
	for number := 60; number > 0; number-- {
		all = append(all, period{value: strconv.Itoa(number), pastSeason: true})
	}
	p, offered := page{period: thisSeason}, map[string]bool{}
	for range all {
		choices := p.periodMenu(request.New(place.Of(1, 2)), all).Choices
		picked := slices.ContainsFunc(choices, func(c screen.Choice) bool { return c.Picked })
		if len(choices) > screen.MaxChoices || choices[0].Value != thisSeason || !picked {
			t.Fatalf("on %s the menu is %v", p.period, choices)
		}
		for _, c := range choices {
			offered[c.Value], p.period = true, c.Value
		}
	}
	if len(offered) != len(all) {
		t.Errorf("%d of %d periods were offered", len(offered), len(all))
	}
}
