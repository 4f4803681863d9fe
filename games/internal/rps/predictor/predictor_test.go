package predictor

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"parlor/games/internal/rps/rules"
)

// A player picks a throw, knowing all that the bot does.
type player func(m *Memory, random *rand.Rand) rules.Throw

func play(m *Memory, p player, throws int, seed uint64, record *tally) {
	random := seeded(seed)
	for range throws {
		throw, plan := p(m, random), m.Plan(random)
		m.Learn(plan, throw)
		record.add(plan.Throw, throw)
	}
}

func atRandom(_ *Memory, random *rand.Rand) rules.Throw { return rules.Random(random) }

func stepping(step func(last round, random *rand.Rand) Step) player {
	return func(m *Memory, random *rand.Rand) rules.Throw {
		if len(m.Rounds) == 0 {
			return rules.Rock
		}
		return m.Rounds.ago(1).player.take(step(m.Rounds.ago(1), random)).throw()
	}
}

func always(step Step) player { return stepping(func(round, *rand.Rand) Step { return step }) }

// withCopy works out the bot's forecast, and beats its answer.
func withCopy(m *Memory, _ *rand.Rand) rules.Throw {
	if len(m.Rounds) == 0 {
		return rules.Rock
	}
	return fitted().answer(read(m.Rounds)).take(Up).throw()
}

func TestTheFiguresFitTheCues(t *testing.T) {
	if len(fitted()) != len(cues) {
		t.Fatalf("%d cues, and figures for %d", len(cues), len(fitted()))
	}
	for i, cue := range cues {
		if figures := fitted()[i]; figures.Name != cue.name || len(figures.Priors) != cue.situations || (figures.Weight > 0) != (Cue(i) < personalCues) {
			t.Errorf("%q has the figures %+v", cue.name, figures)
		}
	}
}

func TestHabitsAreLearnedWithinAMatchOrTwo(t *testing.T) {
	for name, p := range map[string]player{
		"always rock": always(Stay), "forward": always(Up), "backward": always(Down),
		"copies the bot":   stepping(func(last round, _ *rand.Rand) Step { return last.player.stepTo(last.bot) }),
		"stays after wins": stepping(func(last round, _ *rand.Rand) Step { return [...]Step{Up, Stay, Up}[last.result()] }),
	} {
		var record tally
		for seed := range uint64(10) {
			play(&Memory{}, p, 30, seed, &record)
		}
		if t.Logf("%s: %.1f%%", name, record.percent()); record.percent() < 75 {
			t.Errorf("%s is beaten too seldom", name)
		}
	}
}

func TestACopyOfTheBotGainsLittle(t *testing.T) {
	for name, p := range map[string]player{
		"at every throw": withCopy,
		"only while it is trusted": func(m *Memory, random *rand.Rand) rules.Throw {
			if m.Lead < trustFrom {
				return rules.Random(random)
			}
			return withCopy(m, random)
		},
	} {
		var record tally
		for seed := range uint64(20) {
			play(&Memory{}, p, 1000, seed, &record)
		}
		if t.Logf("%s: %.1f%%", name, record.percent()); record.percent() < 47 {
			t.Errorf("a copy that is used %s wins too often", name)
		}
	}
}

func TestFarBehindEveryThrowIsChance(t *testing.T) {
	m := &Memory{}
	play(m, always(Stay), 20, 1, &tally{})
	m.Lead = trustUntil
	thrown, random := map[rules.Throw]int{}, seeded(1)
	for range 900 {
		thrown[m.Plan(random).Throw]++
	}
	for _, throw := range rules.Throws() {
		if thrown[throw] < 250 {
			t.Fatalf("it threw %v", thrown)
		}
	}
}

func TestAMemoryIsSmallAndLoadsWhole(t *testing.T) {
	var m, loaded Memory
	play(&m, withCopy, 500, 1, &tally{})
	saved, _ := json.Marshal(m)
	if err := json.Unmarshal(saved, &loaded); err != nil || !reflect.DeepEqual(m, loaded) || len(saved) > 850 {
		t.Errorf("%s loads as %+v, %v", saved, loaded, err)
	}
	for _, damaged := range []string{`"r"`, `"rx"`, `"rps"`, `"rp??"`, `"é"`} {
		if json.Unmarshal([]byte(damaged), &loaded.Rounds) == nil {
			t.Errorf("%s was loaded", damaged)
		}
	}
}

func TestAReviewCountsTheHabitThatWasUsed(t *testing.T) {
	m := &Memory{}
	play(m, stepping(func(last round, random *rand.Rand) Step {
		if last.result() == Down && random.IntN(10) > 0 {
			return Up
		}
		return Step(random.IntN(3))
	}), 100, 1, &tally{})
	want := Habit{Cue: AfterResult, Situation: int(Down), Step: Up}
	for i, r := range m.Rounds[:99] {
		if r.bot.throw().Beats(r.player.throw()) {
			if want.Of++; m.Rounds[i+1].player.throw().Beats(r.player.throw()) {
				want.Times++
			}
		}
	}
	if habits := m.Review(25).Habits; len(habits) == 0 || habits[0] != want {
		t.Errorf("got %+v, want %+v first", habits, want)
	}

	// The habit is still there, but a bot that threw at random made no use of it.
	for i := range m.Rounds {
		m.Rounds[i].random = true
	}
	if review := m.Review(25); len(review.Habits) > 0 || review.Random != 25 {
		t.Errorf("got %+v", review)
	}
}

func TestSkillIsBeingHardToForecast(t *testing.T) {
	var skills []int
	for _, p := range []player{always(Stay), stepping(func(_ round, random *rand.Rand) Step { return Step(random.IntN(2)) }), atRandom} {
		m := &Memory{}
		play(m, p, 100, 1, &tally{})
		skills = append(skills, m.Review(50).Skill)
	}
	if !slices.IsSorted(skills) || skills[0] > 20 || skills[2] < 90 {
		t.Errorf("one throw, two steps and chance score %v", skills)
	}
}

// BenchmarkThrow is all of one throw against a full memory: load, plan, learn and save.
func BenchmarkThrow(b *testing.B) {
	m, random := &Memory{}, seeded(1)
	play(m, always(Up), roundsKept, 1, &tally{})
	saved, _ := json.Marshal(m)
	for b.Loop() {
		var loaded Memory
		if err := json.Unmarshal(saved, &loaded); err != nil {
			b.Fatal(err)
		}
		loaded.Learn(loaded.Plan(random), rules.Rock)
		if _, err := json.Marshal(loaded); err != nil {
			b.Fatal(err)
		}
	}
}
