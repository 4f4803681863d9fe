package daily

import (
	"encoding/json"
	"testing"
)

// playAfter solves so many days from the first of March, and then takes steps as play does.
func playAfter(days int, steps []int, excused excuses) (s streak) {
	for day := 1; day <= days; day++ {
		s.play(march(day), true, excused)
	}
	for _, step := range steps {
		s.play(march(max(step, -step)), step > 0, excused)
	}
	return s
}

func TestFreezes(t *testing.T) {
	for name, c := range map[string]struct {
		days        int
		steps       []int
		excused     excuses
		on, current int
		news        freezeNews
	}{
		"six days earn none":            {6, nil, nil, 8, 0, freezeNews{}},
		"a week earns one":              {7, nil, nil, 7, 7, freezeNews{Held: 1, Earned: true}},
		"it saves a missed day":         {7, nil, nil, 9, 7, freezeNews{Used: 1}},
		"the streak goes on":            {7, []int{9}, nil, 9, 8, freezeNews{Used: 1}},
		"it saves only one":             {7, nil, nil, 10, 0, freezeNews{}},
		"two are the most":              {21, nil, nil, 21, 21, freezeNews{Held: 2}},
		"two save two days":             {14, []int{17}, nil, 17, 15, freezeNews{Used: 2}},
		"a longer gap spends them":      {14, []int{18}, nil, 18, 1, freezeNews{}},
		"a loss is not saved":           {7, []int{-8}, nil, 9, 0, freezeNews{Held: 1}},
		"nor revived by later losses":   {7, []int{-8, -10}, nil, 11, 0, freezeNews{Held: 1}},
		"one is kept for the next":      {7, []int{-8, 12, 14}, nil, 14, 2, freezeNews{Used: 1}},
		"a loss after a missed day":     {7, []int{-9}, nil, 9, 0, freezeNews{}},
		"an excused day costs none":     {7, []int{9}, excuses{march(8)}, 9, 8, freezeNews{Held: 1}},
		"overtime gives one back":       {7, []int{9, 8}, nil, 9, 9, freezeNews{Held: 1}},
		"overtime can complete a week":  {5, []int{7, 6}, nil, 8, 7, freezeNews{Held: 1}},
		"one is used and another comes": {13, []int{15}, nil, 15, 14, freezeNews{Held: 1, Used: 1, Earned: true}},
	} {
		s := playAfter(c.days, c.steps, c.excused)
		if got, news := s.current(march(c.on), c.excused), s.freezesOn(march(c.on), c.excused); got != c.current || news != c.news {
			t.Errorf("%s: the streak is %d, with %+v", name, got, news)
		}
	}
}

func TestAVoidTakesBackTheFreezeThatItsDayEarned(t *testing.T) {
	for days, want := range map[int]int{6: 0, 7: 0, 8: 1, 14: 1, 21: 2} {
		s := playAfter(days, nil, nil)
		before := s.freezesOn(march(days), nil)
		s.correct(march(3), true)
		if news := s.freezesOn(march(days), nil); news != (freezeNews{Held: want}) {
			t.Errorf("after %d days and a void: got %+v, want %d held", days, news, want)
		}
		undone := s
		if undone.correct(march(3), false); undone.freezesOn(march(days), nil) != before {
			t.Errorf("after %d days, an undone void leaves %+v, want %+v", days, undone.freezesOn(march(days), nil), before)
		}
		if s.play(march(days+1), true, nil); s.Freezes != before.Held {
			t.Errorf("after %d days, a void and another day: got %d freezes, want %d", days, s.Freezes, before.Held)
		}
	}
}

func TestUndoingAVoidGivesBackNoFreezeThatWasSpent(t *testing.T) {
	s := playAfter(7, []int{12}, nil)
	s.correct(march(3), true)
	if s.correct(march(3), false); s.Freezes != 0 {
		t.Errorf("got %d freezes, want none", s.Freezes)
	}
}

func TestAReleasedStreakCarriesOn(t *testing.T) {
	var s streak
	if err := json.Unmarshal([]byte(`{"latest":{"last":"2026-03-20T00:00:00Z","days":13},"best":13}`), &s); err != nil {
		t.Fatal(err)
	}
	if s.play(march(21), true, nil); s.current(march(23), nil) != 14 {
		t.Errorf("got %+v", s)
	}
}
