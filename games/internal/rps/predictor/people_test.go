package predictor

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"parlor/games/internal/rps/rules"
)

var people = flag.String("people", "", "the `folder` data/v1 of github.com/erik-brockbank/rps")

// TestAgainstPeople replays recorded games, each with figures that were fitted without
// its pair. With UPDATE=1 it also fits on everybody, and rewrites fitted.json.
func TestAgainstPeople(t *testing.T) {
	if *people == "" {
		t.Skip("give the recorded games with -people")
	}
	const folds = 10
	pairs, random := readPairs(t), seeded(1)
	var first10, first30, all tally
	for fold := range folds {
		var fitOn, leftOut []history
		for i, pair := range pairs {
			if i%folds == fold {
				leftOut = append(leftOut, pair[:]...)
			} else {
				fitOn = append(fitOn, pair[:]...)
			}
		}
		figures := fit(fitOn)
		for _, person := range leftOut {
			var memory Memory
			for i, recorded := range person {
				plan, throw := memory.planWith(figures, random), recorded.player.throw()
				all.add(plan.Throw, throw)
				if i < 30 {
					first30.add(plan.Throw, throw)
				}
				if i < 10 {
					first10.add(plan.Throw, throw)
				}
				// The lead follows the bot's throw, but the person saw their partner's.
				memory.Learn(plan, throw)
				memory.Rounds[len(memory.Rounds)-1] = recorded
			}
		}
	}
	t.Logf("%d people, %d throws. Of those decided, the bot won %.1f%% in the first 10, %.1f%% in the first 30 and %.1f%% in all.",
		2*len(pairs), all.throws, first10.percent(), first30.percent(), all.percent())
	if first30.percent() < 60 || all.percent() < 67 {
		t.Error("want 60% in the first 30, and 67% in all")
	}
	if os.Getenv("UPDATE") != "" {
		var everybody []history
		for _, pair := range pairs {
			everybody = append(everybody, pair[:]...)
		}
		writeFitted(t, fit(everybody))
	}
}

// readPairs returns each finished game from both sides, without the rounds in which
// somebody ran out of time.
func readPairs(t *testing.T) (pairs [][2]history) {
	const fullGame = 300
	files, _ := filepath.Glob(filepath.Join(*people, "????????-*.json"))
	for _, file := range files {
		var game struct {
			Rounds []struct {
				First  rules.Throw `json:"player1_move"`
				Second rules.Throw `json:"player2_move"`
			}
		}
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &game)
		}
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		var pair [2]history
		for _, r := range game.Rounds {
			if r.First.Valid() && r.Second.Valid() {
				pair[0] = append(pair[0], round{player: handOf(r.First), bot: handOf(r.Second)})
				pair[1] = append(pair[1], round{player: handOf(r.Second), bot: handOf(r.First)})
			}
		}
		if len(game.Rounds) == fullGame {
			pairs = append(pairs, pair)
		}
	}
	if len(pairs) == 0 {
		t.Fatalf("%s holds no finished game", *people)
	}
	return pairs
}

// fit finds the figures that make these people's steps likeliest, by stochastic gradient descent.
func fit(people []history) (m model) {
	for _, cue := range cues {
		m = append(m, fittedCue{Name: cue.name, Priors: make([]perStep, cue.situations)})
	}
	type example struct {
		clues []clue
		taken Step
	}
	var examples []example
	for _, person := range people {
		r := read(person[:1])
		for _, next := range person[1:] {
			examples = append(examples, example{r.clues(), r.stepTo(next.player)})
			r.follow(next)
		}
	}
	random := seeded(1)
	for rate := 0.01; rate > 0.0001; rate *= 0.6 {
		for _, i := range random.Perm(len(examples)) {
			surplus := m.forecast(examples[i].clues)
			surplus[examples[i].taken]--
			for _, c := range examples[i].clues {
				for step, by := range surplus {
					m[c.cue].Priors[c.number][step] -= rate * by
					m[c.cue].Weight -= rate * by * c.lean[step]
				}
			}
		}
	}
	return m
}

// writeFitted writes a line for each cue.
func writeFitted(t *testing.T, m model) {
	rounded := func(x float64) float64 { return math.Round(x*1000) / 1000 }
	var lines [][]byte
	for _, cue := range m {
		cue.Weight = rounded(cue.Weight)
		for i, prior := range cue.Priors {
			cue.Priors[i] = perStep{rounded(prior[Stay]), rounded(prior[Up]), rounded(prior[Down])}
		}
		line, err := json.Marshal(cue)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	if err := os.WriteFile("fitted.json", slices.Concat([]byte("[\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]\n")), 0o600); err != nil {
		t.Fatal(err)
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// A tally is the bot's record.
type tally struct{ throws, won, lost int }

func (t *tally) add(bot, player rules.Throw) {
	t.throws++
	if bot.Beats(player) {
		t.won++
	} else if player.Beats(bot) {
		t.lost++
	}
}

// percent is the bot's share of the throws that were not ties.
func (t *tally) percent() float64 { return 100 * float64(t.won) / float64(t.won+t.lost) }
