package daily

import (
	"testing"
	"time"
)

func march(n int) time.Time { return time.Date(2026, time.March, n, 0, 0, 0, 0, time.UTC) }

// play takes steps. Each is a day in March: solved if positive, and lost if negative.
func play(steps []int, excused excuses) (s streak) {
	for _, step := range steps {
		if step > 0 {
			s.solve(march(step), excused)
		} else {
			s.fail(march(-step), excused)
		}
	}
	return s
}

func TestStreaks(t *testing.T) {
	for _, c := range []struct {
		steps             []int
		on, current, best int
	}{
		{[]int{1, 2, 3}, 3, 3, 3},
		{[]int{1, 2, 3}, 4, 3, 3},
		{[]int{1, 2, 3}, 5, 0, 3},
		{[]int{1, 2, 4}, 4, 1, 2},
		{[]int{1, 2, -3}, 3, 0, 2},
		{[]int{1, 2, -3, 4}, 4, 1, 2},
		{[]int{-1}, 1, 0, 0},
		{[]int{2, 1}, 2, 2, 2},
		{[]int{1, 2, 4, 3}, 4, 4, 4},
		{[]int{1, 4, 3}, 4, 2, 2},
		{[]int{1, 2, 4, -3}, 4, 1, 2},
		{[]int{1, 2, -4, 3}, 4, 0, 3},
	} {
		s := play(c.steps, nil)
		if got := s.current(march(c.on), nil); got != c.current || s.Best != c.best {
			t.Errorf("%+v: got %d, best %d", c, got, s.Best)
		}
	}
}

func TestExcusedDaysEndNoStreak(t *testing.T) {
	excused := excuses{march(3), march(4)}
	for _, c := range []struct {
		steps       []int
		on, current int
	}{
		{[]int{1, 2}, 5, 2},
		{[]int{1, 2}, 6, 0},
		{[]int{1, 2, 5}, 5, 3},
		{[]int{1, 2, 3, 5, 6}, 7, 5},
		{[]int{1, 2, -3}, 4, 2},
		{[]int{1, 2, -5}, 5, 0},
		{[]int{1, 5}, 5, 1},
		{[]int{1, 2, 5, 4}, 5, 4},
		{[]int{1, 5, 2}, 5, 3},
	} {
		if s := play(c.steps, excused); s.current(march(c.on), excused) != c.current {
			t.Errorf("%+v: got %+v", c, s)
		}
	}

	s := play([]int{1, 2, 5}, excused)
	if s.solve(march(6), nil); s.current(march(6), nil) != 4 {
		t.Errorf("once the excuses have gone, the streak is %+v", s)
	}
}
