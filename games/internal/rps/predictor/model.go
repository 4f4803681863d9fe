package predictor

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"
)

// perStep holds a figure for each Step.
type perStep [3]float64

// A model is what was fitted on other people, with an entry for each of the cues.
type model []fittedCue

type fittedCue struct {
	Name string `json:"cue"`
	// Weight is how much a player's own counts matter.
	Weight float64 `json:"weight"`
	// Priors tell how people in general lean in each situation.
	Priors []perStep `json:"priors"`
}

//go:embed fitted.json
var fittedJSON []byte

var fitted = sync.OnceValue(func() (m model) {
	if err := json.Unmarshal(fittedJSON, &m); err != nil {
		panic(err) // The file is built in, so only a bug gets here.
	}
	return m
})

const (
	// fading is what is left of a situation's counts each time that it comes up again.
	fading = 0.97
	// smoothing is added to every count, so that one or two throws prove little.
	smoothing = 1.0
)

// A situation is one case of one cue, such as "after a loss".
type situation struct {
	cue    Cue
	number int
}

// situations yields those that the player is in after these rounds.
func (h history) situations(yield func(situation) bool) {
	for i, cue := range cues {
		if len(h) >= cue.needs && !yield(situation{Cue(i), cue.situation(h)}) {
			return
		}
	}
}

// A reader follows a player's rounds, and counts their steps in each situation.
type reader struct {
	past   history
	counts [personalCues][3]perStep
}

func read(rounds history) *reader {
	r := &reader{past: make(history, 0, len(rounds))}
	for _, next := range rounds {
		r.follow(next)
	}
	return r
}

func (r *reader) follow(next round) {
	for s := range r.past.situations {
		if s.cue >= personalCues {
			break
		}
		counts := &r.counts[s.cue][s.number]
		for step := range counts {
			counts[step] *= fading
		}
		counts[r.stepTo(next.player)]++
	}
	r.past = append(r.past, next)
}

// stepTo returns the step from the player's last throw.
func (r *reader) stepTo(next hand) Step { return r.past.ago(1).player.stepTo(next) }

// A clue is how the player has leaned in a situation that they are in again.
type clue struct {
	situation
	// lean is above zero for the steps that they favour. It adds up to zero, and is all
	// zero for a cue that is not personal.
	lean perStep
}

func (r *reader) clues() (clues []clue) {
	for s := range r.past.situations {
		c := clue{situation: s}
		if s.cue < personalCues {
			for step, count := range r.counts[s.cue][s.number] {
				c.lean[step] = math.Log(count + smoothing)
			}
			mean := c.lean.sum() / 3
			for step := range c.lean {
				c.lean[step] -= mean
			}
		}
		clues = append(clues, c)
	}
	return clues
}

// forecast returns the chance of each step, by a softmax over the clues.
func (m model) forecast(clues []clue) (chances perStep) {
	for step := range chances {
		var score float64
		for _, c := range clues {
			score += m[c.cue].Priors[c.number][step] + m[c.cue].Weight*c.lean[step]
		}
		chances[step] = math.Exp(score)
	}
	total := chances.sum()
	for step := range chances {
		chances[step] /= total
	}
	return chances
}

func (p perStep) sum() float64 { return p[Stay] + p[Up] + p[Down] }

// answer returns the throw whose chance of winning most exceeds its chance of losing.
func (m model) answer(r *reader) (best hand) {
	chances := m.forecast(r.clues())
	edge := func(h hand) float64 { return chances[r.stepTo(h.take(Down))] - chances[r.stepTo(h.take(Up))] }
	for h := range hand(3) {
		if edge(h) > edge(best) {
			best = h
		}
	}
	return best
}
