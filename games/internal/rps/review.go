package rps

import (
	"fmt"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/rps/predictor"
	"parlor/games/internal/rps/rules"
	"parlor/games/screen"
	"parlor/games/text"
)

// A packed review is its own figures, and then each habit's after a comma. Buttons hold
// it, so it is a stored format.
const (
	reviewFormat = "%d.%d.%d"
	habitFormat  = "%d.%d.%d.%d.%d"
)

func packReview(r predictor.Review) string {
	parts := []string{fmt.Sprintf(reviewFormat, r.Skill, r.Random, r.Remembered)}
	for _, h := range r.Habits {
		parts = append(parts, fmt.Sprintf(habitFormat, h.Cue, h.Situation, h.Step, h.Times, h.Of))
	}
	return strings.Join(parts, ",")
}

func unpackReview(packed string) (r predictor.Review, ok bool) {
	parts := strings.Split(packed, ",")
	if _, err := fmt.Sscanf(parts[0], reviewFormat, &r.Skill, &r.Random, &r.Remembered); err != nil {
		return r, false
	}
	for _, part := range parts[1:] {
		var h predictor.Habit
		if _, err := fmt.Sscanf(part, habitFormat, &h.Cue, &h.Situation, &h.Step, &h.Times, &h.Of); err != nil || !h.Valid() {
			return r, false
		}
		r.Habits = append(r.Habits, h)
	}
	return r, len(r.Habits) <= predictor.MostHabits
}

func showReview(t *engine.Turn, move engine.Move) error {
	r, ok := unpackReview(move.Arg)
	if !ok {
		return text.New("review.unreadable").Err()
	}
	c := engine.NewCanvas(t.Env)
	c.Accent = screen.Neutral
	c.Heading(text.New("rps.review.title"))
	c.Headline(c.Say(c.Marked("🎯", text.New("review.skill").Int("Score", r.Skill))))
	c.Line(text.New("rps.review.about_skill"))
	c.Add(screen.Divider{})
	drawHabits(c, r)
	if r.Random > 0 {
		c.Line(c.Marked("🎲", text.New("rps.review.random").Count(r.Random)))
	}
	t.Outcome.Reply = new(c.Screen)
	return nil
}

func drawHabits(c *engine.Canvas, r predictor.Review) {
	if len(r.Habits) == 0 {
		c.Line(text.New("rps.review.no_habits"))
		return
	}
	c.Line(text.New("rps.review.habits"))
	var namesDirection bool
	for _, habit := range r.Habits {
		c.Write("- " + c.Say(wordHabit(habit)))
		namesDirection = namesDirection || habit.Cue != predictor.AfterThrow && isDirection(habit.Step) ||
			habit.Cue == predictor.AfterStep && isDirection(predictor.Step(habit.Situation))
	}
	if namesDirection {
		c.Small(text.New("rps.review.directions"))
	}
	c.Small(text.New("rps.review.counted").Count(r.Remembered))
}

func isDirection(step predictor.Step) bool { return step == predictor.Up || step == predictor.Down }

// situations are in the predictor's order.
var situations = map[predictor.Cue][3]text.Message{
	predictor.AfterResult: {text.New("rps.after.tie"), text.New("rps.after.win"), text.New("rps.after.loss")},
	predictor.AfterThrow:  {text.New("rps.after.rock"), text.New("rps.after.paper"), text.New("rps.after.scissors")},
	predictor.AfterStep:   {text.New("rps.after.stay"), text.New("rps.after.forward"), text.New("rps.after.backward")},
}

func wordHabit(h predictor.Habit) text.Message {
	after := situations[h.Cue][h.Situation]
	switch {
	case h.Step == predictor.Switch:
		return text.New("rps.habit.switched").Nest("After", after).Int("Times", h.Times).Int("Of", h.Of)
	case h.Cue == predictor.AfterThrow:
		next := rules.Throws()[(h.Situation+int(h.Step))%3]
		return text.New("rps.habit.threw").Nest("After", after).Nest("Throw", Noun(next)).Int("Times", h.Times).Int("Of", h.Of)
	case h.Step == predictor.Up:
		return text.New("rps.habit.forward").Nest("After", after).Int("Times", h.Times).Int("Of", h.Of)
	case h.Step == predictor.Down:
		return text.New("rps.habit.backward").Nest("After", after).Int("Times", h.Times).Int("Of", h.Of)
	}
	return text.New("rps.habit.stayed").Nest("After", after).Int("Times", h.Times).Int("Of", h.Of)
}
