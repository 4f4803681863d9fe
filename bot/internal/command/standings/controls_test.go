package standings

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"parlor/bot/internal/timed/podium"

	"parlor/games/screen"
)

func TestTheLongestControlsFit(t *testing.T) {
	const maxCustomID = 100
	season := screen.Control{Game: seasonControl, Round: math.MaxInt32, Verb: "false", Arg: strings.Repeat("é", podium.MaxSeasonName)}
	next := page{game: "hangman", period: "season-1000000", owner: math.MaxUint64, private: true}.button("Next", maxPages, true)
	for _, customID := range []string{season.ID(), next.ID()} {
		if utf8.RuneCountInString(customID) > maxCustomID {
			t.Errorf("%s is too long for Discord", customID)
		}
	}
}
