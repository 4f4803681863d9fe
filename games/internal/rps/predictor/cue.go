package predictor

// A Cue is something in the last few rounds that hints at the player's next step.
type Cue int

// The cues on which a player's own habits are counted. On the rest, the bot goes only by
// people in general, which forecasts as well and leaves no habit that it cannot name.
const (
	// AfterResult has a situation for a tie, a win and a loss, in that order.
	AfterResult Cue = iota
	// AfterThrow has one for each of rules.Throws.
	AfterThrow
	// AfterStep has one for each Step.
	AfterStep

	personalCues
)

// cues is indexed by Cue. After a change, fit the figures again with TestAgainstPeople.
var cues = []struct {
	name string
	// needs is how many rounds must have been played.
	needs      int
	situations int
	situation  func(past history) int
}{
	AfterResult: {"last result", 1, 3, func(past history) int { return int(past.ago(1).result()) }},
	AfterThrow:  {"last throw", 1, 3, func(past history) int { return int(past.ago(1).player) }},
	AfterStep:   {"last step", 2, 3, func(past history) int { return past.steps(1) }},
	{"last two steps", 3, 9, func(past history) int { return past.steps(2) }},
	{"last three steps", 4, 27, func(past history) int { return past.steps(3) }},
	{"time since the other throws", 1, longAgo * longAgo, func(past history) int {
		return longAgo*past.unusedFor(Up) + past.unusedFor(Down)
	}},
	{"last two results and the step between", 2, 27, func(past history) int {
		return 9*int(past.ago(2).result()) + 3*int(past.ago(1).result()) + past.steps(1)
	}},
}

// steps returns the player's last n steps, as the digits of a number in base 3.
func (h history) steps(n int) (number int) {
	for ; n > 0; n-- {
		number = 3*number + int(h.ago(n+1).player.stepTo(h.ago(n).player))
	}
	return number
}

// longAgo is how many rounds unusedFor looks back.
const longAgo = 6

// unusedFor counts the rounds before the last in which the player has left alone the
// throw that a step would lead to.
func (h history) unusedFor(step Step) int {
	n, throw := 1, h.ago(1).player.take(step)
	for n < min(len(h), longAgo) && h.ago(n+1).player != throw {
		n++
	}
	return n - 1
}
