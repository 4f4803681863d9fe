package gametest

import (
	"slices"
	"time"

	"parlor/games/model"
)

func (s *Server) setTally(tally model.Tally) {
	s.Tallies = slices.DeleteFunc(s.Tallies, func(old model.Tally) bool {
		return old.Player.ID == tally.Player.ID && old.Ranking == tally.Ranking && old.Day.Equal(tally.Day)
	})
	if tally.Points > 0 {
		s.Tallies = append(s.Tallies, tally)
	}
}

// Leaders implements engine.Reader.
func (s *Server) Leaders(ranking string, day time.Time) []model.Tally {
	leaders := slices.DeleteFunc(slices.Clone(s.Tallies), func(t model.Tally) bool { return t.Ranking != ranking || !t.Day.Equal(day) })
	slices.SortStableFunc(leaders, func(a, b model.Tally) int { return b.Points - a.Points })
	return leaders
}
