package gametest

import (
	"slices"
	"time"

	"parlor/games/model"
)

func (s *Server) rankOnDay(result model.Result) {
	s.DayResults = slices.DeleteFunc(s.DayResults, func(old model.Result) bool {
		return old.Player.ID == result.Player.ID && old.Game == result.Game && old.Day.Equal(result.Day)
	})
	if result.Points > 0 {
		s.DayResults = append(s.DayResults, result)
	}
}

// Leaders implements engine.Reader.
func (s *Server) Leaders(ranking string, day time.Time) []model.Result {
	leaders := slices.DeleteFunc(slices.Clone(s.DayResults), func(t model.Result) bool { return t.Game != ranking || !t.Day.Equal(day) })
	slices.SortStableFunc(leaders, func(a, b model.Result) int { return b.Points - a.Points })
	return leaders
}
