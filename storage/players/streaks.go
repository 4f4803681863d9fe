package players

import "parlor/games/model"

// Streaks are a Record's wins in a row: so far, and at best.
type Streaks struct {
	Current int `json:"current,omitempty"`
	Best    int `json:"best,omitempty"`
}

// After returns the streaks once a result has been counted. A tie keeps them.
func (s Streaks) After(result model.Result) Streaks {
	switch {
	case result.Won:
		return Streaks{s.Current + 1, max(s.Best, s.Current+1)}
	case result.Tied:
		return s
	}
	return Streaks{Best: s.Best}
}

// Across returns the streaks once a whole stretch of results has been counted.
func (s Streaks) Across(stretch Stretch) Streaks {
	s.Current += stretch.FirstWins
	s.Best = max(s.Best, s.Current, stretch.Rest.Best)
	if stretch.Lost {
		s.Current = stretch.Rest.Current
	}
	return s
}

// A Stretch sums up any number of results in a row, as far as they bear on streaks.
type Stretch struct {
	// FirstWins came before the first loss, and Rest counts from that loss on.
	FirstWins int     `json:"first_wins,omitempty"`
	Lost      bool    `json:"lost,omitempty"`
	Rest      Streaks `json:"rest,omitzero"`
}

// With returns the stretch with one more result at its end.
func (s Stretch) With(result model.Result) Stretch {
	switch {
	case s.Lost:
		s.Rest = s.Rest.After(result)
	case result.Won:
		s.FirstWins++
	case !result.Tied:
		s.Lost = true
	}
	return s
}

// Streaks returns those of one of the profile's Records.
func (p *Profile) Streaks(record string) Streaks {
	return Streaks{p.Records[record].Streak, p.Records[record].BestStreak}
}
