package daily

import (
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/text"
)

// daysForFreeze is how many days of a streak earn a freeze.
const daysForFreeze = 7

// keptFrozen is how long a streak remembers a day that a freeze saved.
const keptFrozen = 35 * engine.Day

// asOf returns a copy of the streak as it stands on a day, with a freeze spent on each day that
// was missed before it. Nothing is written when a day is missed, so whatever reads a
// streak must go through this.
func (s *streak) asOf(day time.Time, excused excuses) *streak {
	s = new(*s)
	s.Frozen = slices.Clone(s.Frozen)
	if isLost := s.Failed.After(s.Latest.Last); isLost {
		return s
	}
	for s.Freezes > 0 {
		missed := s.spared(excused).after(s.Latest.Last)
		if !missed.Before(day) {
			break
		}
		s.Freezes, s.Frozen = s.Freezes-1, append(s.Frozen, missed)
	}
	return s
}

// spared returns the days that do not end this streak.
func (s *streak) spared(excused excuses) excuses { return slices.Concat(excused, s.Frozen) }

// play counts a player's daily. It returns the length of the longest run that a solve added to.
func (s *streak) play(day time.Time, won bool, excused excuses) (before int) {
	*s = *s.asOf(day, excused)
	s.Frozen = slices.DeleteFunc(s.Frozen, func(frozen time.Time) bool { return day.Sub(frozen) > keptFrozen })
	if !won {
		s.fail(day, s.spared(excused))
		return 0
	}
	// Yesterday's puzzle can be solved after today's, which took it for missed.
	if i := slices.IndexFunc(s.Frozen, day.Equal); i >= 0 {
		s.Freezes, s.Frozen = s.Freezes+1, slices.Delete(s.Frozen, i, i+1)
	}
	spared, weeksPaid := s.spared(excused), 0
	for _, r := range s.runs() {
		if r.reaches(day, spared) {
			before, weeksPaid = max(before, r.Days), weeksPaid+r.Days/daysForFreeze
		}
	}
	s.solve(day, spared)
	if s.Latest.Days/daysForFreeze > weeksPaid && s.Freezes < model.MostFreezes {
		s.Freezes, s.Earned, s.NoneTaken = s.Freezes+1, day, false
	}
	s.Freezes = min(s.Freezes, model.MostFreezes)
	return before
}

// correctFreezes takes back the freeze for a run's last week when a void leaves that a day
// short, unless it is spent. Undoing the void gives back only what it took.
func (s *streak) correctFreezes(r run, by int) {
	switch weeks := (r.Days+by)/daysForFreeze - r.Days/daysForFreeze; {
	case s.Earned.After(r.Last): // The last freeze is a later run's.
	case weeks < 0 && s.Freezes > 0 && r.Last.Sub(s.Earned) < daysForFreeze*engine.Day:
		s.Freezes, s.Earned, s.NoneTaken = s.Freezes-1, time.Time{}, false
	case weeks < 0:
		s.NoneTaken = true
	case weeks > 0 && s.NoneTaken:
		s.NoneTaken = false
	case weeks > 0 && s.Freezes < model.MostFreezes:
		s.Freezes, s.Earned = s.Freezes+1, r.Last
	}
}

// A freezeNews is what there is to tell of a streak's freezes on one day. Its JSON is a stored format.
type freezeNews struct {
	Held int `json:"held,omitempty"`
	// Used is how many saved the days just before, and Earned tells that the day earned one.
	Used   int  `json:"used,omitempty"`
	Earned bool `json:"earned,omitempty"`
}

func (s *streak) freezesOn(day time.Time, excused excuses) freezeNews {
	s = s.asOf(day, excused)
	news := freezeNews{Held: s.Freezes, Earned: s.Earned.Equal(day)}
	if s.current(day, excused) == 0 {
		return news
	}
	for missed := excused.before(day); s.Frozen.cover(missed); missed = excused.before(missed) {
		news.Used++
	}
	return news
}

// message is zero if there is nothing to tell.
func (n freezeNews) message() text.Message {
	held := text.New("freeze.held").Count(n.Held)
	if n.Held == 0 {
		held = text.New("freeze.none_left")
	}
	switch {
	case n.Used > 0 && n.Earned:
		return text.New("freeze.used").Count(n.Used).Nest("Rest", text.New("freeze.earned").Nest("Rest", held))
	case n.Used > 0:
		return text.New("freeze.used").Count(n.Used).Nest("Rest", held)
	case n.Earned:
		return text.New("freeze.earned").Nest("Rest", held)
	case n.Held > 0:
		return held
	}
	return text.Message{}
}

// draw adds news as a line, and a mere count as small print.
func (n freezeNews) draw(c *engine.Canvas) {
	if line := c.Marked("🧊", n.message()); n.Used > 0 || n.Earned {
		c.Line(line)
	} else {
		c.Small(line)
	}
}
