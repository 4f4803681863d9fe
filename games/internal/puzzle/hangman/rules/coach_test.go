package rules

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parlor/games/internal/proptest"
	"parlor/games/internal/review/score"
	"parlor/games/internal/review/scoretest"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/games/words"
)

var aToZ = text.English.Alphabet()

// played returns a game after guesses that are letters, or else whole words.
func played(g *Game, guesses ...string) *Game {
	for _, guess := range guesses {
		g.Play(0, Guess{Text: guess, Whole: len([]rune(guess)) > 1})
	}
	return g
}

func reviewOf(t testing.TB, g *Game, list []string) []Lesson {
	t.Helper()
	trail, _ := g.Trail(g.state.Alphabet)
	read, ok := UnpackTrail(trail.Pack(), g.state.Alphabet)
	if !ok || !reflect.DeepEqual(read, trail) {
		t.Fatalf("%+v came back from %q as %+v", trail, trail.Pack(), read)
	}
	return read.Review(g.state.Alphabet, list, slices.Contains(list, g.state.Text))
}

func TestTheCoachLooksBeyondTheNextMiss(t *testing.T) {
	list := []string{"batter", "matter", "latter", "butter", "better", "bottom", "cat"}
	lessons := reviewOf(t, played(Classic(Word{Text: "matter", Alphabet: aToZ}), "E", "A", "Z", "BATTER", "M", "MATTER"), list)
	var left []int
	for _, lesson := range lessons {
		left = append(left, len(lesson.Left))
	}
	if lessons[0].Before != 6 || !slices.Equal(left, []int{4, 3, 3, 2, 1, 1}) {
		t.Fatalf("%d words fitted, and then %v", lessons[0].Before, left)
	}
	// Three words that differ in one letter take 0, 1 and 2 misses.
	if wasted := lessons[2]; wasted.Best != 1 || wasted.Chosen != 2 || wasted.Actual != 2 || score.Skill(wasted.Costs) != 0 {
		t.Errorf("a letter that no word has is judged as %+v", wasted)
	}
	if attempt, last := lessons[3], lessons[5]; !attempt.IsBest() || score.Luck(attempt.Costs) >= 50 || !last.IsBest() {
		t.Errorf("the whole words are judged as %+v and %+v", attempt, last)
	}
}

func TestAWordThatIsNotListedIsJudgedBySpelling(t *testing.T) {
	lessons := reviewOf(t, played(Classic(Word{Text: "quil", Alphabet: aToZ}), "Q", "Z"), []string{"quick", "queen", "squid", "zebra"})
	if last := lessons[1]; !last.BySpelling || aToZ[last.Better] != 'U' || last.IsBest() {
		t.Errorf("Z after Q is judged as %+v", last)
	}
}

func listIn(language text.Language) (list []string) {
	for _, entry := range words.In(language) {
		list = append(list, entry.Word)
	}
	return list
}

func TestTheSecretFitsEveryBoardOfItsGame(t *testing.T) {
	random := proptest.Random(0)
	for _, language := range words.Languages() {
		all, alphabet := listIn(language), strings.Split(language.Alphabet(), "")
		for _, secret := range all {
			isPlain := letters.Fold(secret) == strings.ToUpper(secret) && len(secret) < trailSize
			if random.IntN(map[bool]int{true: 100, false: 10}[isPlain]) > 0 {
				continue
			}
			word := Word{Text: secret, Alphabet: language.Alphabet()}
			g := []*Game{Classic(word), Headstart(word, random)}[random.IntN(2)]
			for _, i := range random.Perm(len(alphabet)) {
				if !g.Over() && !g.tried(alphabet[i]) {
					played(g, alphabet[i])
				}
			}
			if lessons := reviewOf(t, g, []string{secret}); len(lessons) != len(g.results) || len(lessons[len(lessons)-1].Left) != 1 {
				t.Errorf("%s does not fit %+v", secret, g.state)
			}
		}
	}
}

func TestUnpackTrailRefusesTheRest(t *testing.T) {
	for _, packed := range []string{"", ".", "__", "__.A", "__.BA", "_C.Ag", "__.A!A", "__.Aé", "__.Aa", strings.Repeat("_", 21) + ".AA"} {
		if _, ok := UnpackTrail(packed, aToZ); ok {
			t.Errorf("%q was read", packed)
		}
	}
}

func TestScoresOfSimulatedPlayers(t *testing.T) {
	list := slices.DeleteFunc(listIn(text.English), func(word string) bool { return len(word) != 10 })
	player := func(choose func(*Game, *rand.Rand) string) scoretest.Player {
		return func(random *rand.Rand) (costs []score.Costs) {
			g := Classic(Word{Text: list[random.IntN(len(list))], Alphabet: aToZ})
			for !g.Over() {
				if letter := choose(g, random); !g.tried(letter) {
					played(g, letter)
				}
			}
			for _, lesson := range reviewOf(t, g, list) {
				costs = append(costs, lesson.Costs)
			}
			return costs
		}
	}
	const commonFirst = "EARIOTNSLCUDPMHGBFYWKVXZJQ"
	untried := func(g *Game) string {
		return string(commonFirst[strings.IndexFunc(commonFirst, func(r rune) bool { return !g.tried(string(r)) })])
	}
	// The coach's letter depends only on what came before, so it is remembered by that.
	advice := map[string]string{}
	perfect := func(g *Game, _ *rand.Rand) string {
		before, _ := g.Trail(aToZ)
		if advice[before.Pack()] == "" {
			lessons := reviewOf(t, played(restore(g.state), untried(g)), list)
			advice[before.Pack()] = string(aToZ[lessons[len(lessons)-1].Better])
		}
		return advice[before.Pack()]
	}
	sensible := func(g *Game, _ *rand.Rand) string { return untried(g) }
	blind := func(_ *Game, random *rand.Rand) string { return string(aToZ[random.IntN(len(aToZ))]) }
	scoretest.Check(t, 30, player(perfect), player(sensible), player(blind))
}
