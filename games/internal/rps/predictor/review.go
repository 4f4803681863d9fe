package predictor

import (
	"cmp"
	"math"
	"slices"
)

// MostHabits is how many habits a Review names.
const MostHabits = 3

// Switch stands in a Habit for either step to another throw.
const Switch = Down + 1

// A Habit is a step that a player favours in one situation of a cue.
type Habit struct {
	Cue       Cue
	Situation int
	Step      Step
	// The player took the step this many Times, Of all that they were in the situation.
	Times, Of int
}

// Valid reports whether a Review could hold the habit.
func (h Habit) Valid() bool {
	return h.Cue >= 0 && h.Cue < personalCues && h.Situation >= 0 && h.Situation < cues[h.Cue].situations &&
		h.Step >= Stay && h.Step <= Switch && h.Times > 0 && h.Times <= h.Of
}

// A Review tells how the bot played a match.
type Review struct {
	// Skill is from 0, if the bot was sure of every throw, to 99, if it knew no more than chance.
	Skill int
	// Random counts the throws that the bot left to chance because it was behind.
	Random int
	// Habits are those that did most to choose the bot's throws, strongest first.
	Habits []Habit
	// Remembered is how many rounds they were counted over.
	Remembered int
}

// Review looks back on the match that took the last rounds.
func (m *Memory) Review(rounds int) Review {
	review := Review{Remembered: len(m.Rounds)}
	first := min(max(1, len(m.Rounds)-rounds), len(m.Rounds)) // The very first round has no forecast.
	r, figures := read(m.Rounds[:first]), fitted()
	var surprise float64
	var pull [personalCues][3]perStep
	for _, next := range m.Rounds[first:] {
		clues := r.clues()
		surprise += 1 - figures.forecast(clues)[r.stepTo(next.player)]
		if next.random {
			review.Random++
		}
		expected := r.stepTo(next.bot.take(Down))
		for _, c := range clues {
			if c.cue < personalCues && !next.random {
				pull[c.cue][c.number][expected] += figures[c.cue].Weight * c.lean[expected]
			}
		}
		r.follow(next)
	}
	const surpriseOfChance = 2.0 / 3
	share := min(1, surprise/surpriseOfChance/float64(max(1, len(m.Rounds)-first)))
	// Even one throw over and over surprises the bot at first. Squaring keeps its score low.
	review.Skill = int(math.Round(99 * share * share))
	review.Habits = m.Rounds.habits(pull)
	return review
}

// habits picks the clear ones among those that pulled the forecast toward the throws that the bot answered.
func (h history) habits(pull [personalCues][3]perStep) (habits []Habit) {
	for cue := range personalCues {
		for number, steps := range pull[cue] {
			strongest := slices.Max(steps[:])
			if habit, isClear := h.habit(situation{cue, number}, Step(slices.Index(steps[:], strongest))); isClear && strongest > 0 {
				habits = append(habits, habit)
			}
		}
	}
	strength := func(h Habit) float64 { return slices.Max(pull[h.Cue][h.Situation][:]) }
	slices.SortStableFunc(habits, func(a, b Habit) int { return cmp.Compare(strength(b), strength(a)) })
	return habits[:min(len(habits), MostHabits)]
}

// habit counts how often the player took a step in a situation, and reports whether that
// is clearly more than chance. If only their switching is, it returns that instead.
func (h history) habit(s situation, step Step) (_ Habit, isClear bool) {
	var taken [3]int
	for n := cues[s.cue].needs; n < len(h); n++ {
		if cues[s.cue].situation(h[:n]) == s.number {
			taken[h[n-1].player.stepTo(h[n].player)]++
		}
	}
	const fewest = 4
	habit := Habit{s.cue, s.number, step, taken[step], taken[Stay] + taken[Up] + taken[Down]}
	if isClear = habit.Times >= fewest && 2*habit.Times >= habit.Of; isClear || step == Stay {
		return habit, isClear
	}
	habit.Step, habit.Times = Switch, taken[Up]+taken[Down]
	return habit, habit.Times >= 2*fewest && 6*habit.Times >= 5*habit.Of
}
