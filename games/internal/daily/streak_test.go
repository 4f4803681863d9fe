package daily

import (
	"testing"
	"time"
)

func TestStreaks(t *testing.T) {
	// A step is a day in March: solved if positive, and lost if negative.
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
		// The clock is a year ahead for a while.
		{[]int{1, 2, 368}, 3, 2, 2},
		{[]int{1, 2, 368, 369, 500, 3, 4}, 4, 4, 4},
		{[]int{1, 2, -368, 3}, 3, 3, 3},
		{[]int{1, 2, -368, -3}, 3, 0, 2},
		{[]int{1, 2, 368}, 5, 0, 2},
		// It is a year behind.
		{[]int{401, 402, 38, 403}, 403, 3, 3},
	} {
		march := func(n int) time.Time { return time.Date(2026, time.March, n, 0, 0, 0, 0, time.UTC) }
		var s streak
		for _, step := range c.steps {
			if step > 0 {
				s.solve(march(step))
			} else {
				s.fail(march(-step))
			}
		}
		if got := s.current(march(c.on)); got != c.current || s.Best != c.best {
			t.Errorf("%+v: got %d, best %d", c, got, s.Best)
		}
	}
}
