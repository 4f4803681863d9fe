package daily

import (
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
)

// KeepStreaks returns the observer that counts each daily toward its player's streak
// and the server's.
func KeepStreaks(puzzles round.Puzzles) engine.Observer {
	return func(t *engine.Turn, finishes []engine.Finish) {
		for _, finish := range finishes {
			if !finish.DailyOf.IsZero() {
				keepStreaks(t, finish, puzzles)
			}
		}
	}
}

func keepStreaks(t *engine.Turn, finish engine.Finish, puzzles round.Puzzles) {
	day, excused := finish.DailyOf, t.Stored.Excused()
	own := recallStreak(t.Env, finish.Player.ID, finish.Game)
	own.Value.mark(day, finish.Won, excused)
	before := own.Value.play(day, finish.Won, excused)
	keepStreak(t, own, finish.Player.ID, finish.Game)
	if !t.Ranked {
		return
	}
	rankStreaks(t, finish.Player, puzzles, excused)
	if finish.Won {
		rankMilestone(t, finish, before, own.Value.Latest)
	}

	// Only the day's first solve counts for the server. Its streak is read before the
	// turnout, so that if two solves both seem to be first, one of them is played again.
	isSolved := func(puzzle *round.Puzzle) bool { return edition{puzzle.Name, day}.turnout(t.Env).Value.Solved > 0 }
	if server := recallServerStreak(t.Env); finish.Won && !slices.ContainsFunc(puzzles, isSolved) {
		server.Value.solve(day, excused)
		server.Keep(t, time.Time{})
	}
}

// excuses are the dates that end no streak.
type excuses []time.Time

func (e excuses) cover(day time.Time) bool { return slices.ContainsFunc(e, day.Equal) }

// after and before return the nearest other date that is not excused.
func (e excuses) after(day time.Time) time.Time  { return e.step(day, engine.Day) }
func (e excuses) before(day time.Time) time.Time { return e.step(day, -engine.Day) }

func (e excuses) step(day time.Time, by time.Duration) time.Time {
	for day = day.Add(by); e.cover(day); {
		day = day.Add(by)
	}
	return day
}

// A run is days solved, with none between them but excused, frozen or voided ones.
type run struct {
	Last time.Time `json:"last"`
	Days int       `json:"days"`
	// Skipped counts those other days, since excuses are not kept for long.
	Skipped int `json:"skipped,omitempty"`
}

func (r run) first() time.Time { return r.Last.AddDate(0, 0, 1-r.Days-r.Skipped) }

// reaches reports whether a day is in the run, or would add to it.
func (r run) reaches(day time.Time, excused excuses) bool {
	return r.Days > 0 && !day.Before(excused.before(r.first())) && !day.After(excused.after(r.Last))
}

// A streak keeps the two runs that were last added to, because yesterday's puzzle
// can be finished after today's, and so join them.
type streak struct {
	Latest  run `json:"latest,omitzero"`
	Earlier run `json:"earlier,omitzero"`
	Best    int `json:"best"`
	// Failed is the last day that was played and lost.
	Failed time.Time `json:"failed,omitzero"`
	// Freezes are held as of the last game, and Frozen are the recent days that others
	// saved. Earned is the last day that earned one. A server's streak has none of these.
	Freezes int       `json:"freezes,omitempty"`
	Frozen  excuses   `json:"frozen,omitempty"`
	Earned  time.Time `json:"freeze_earned,omitzero"`
	// NoneTaken tells that a void left a week unfinished, and found no freeze of it to take.
	NoneTaken bool `json:"none_taken,omitempty"`
	// Calendar is kept only for a player.
	Calendar calendar `json:"calendar,omitzero"`
}

// recallStreak reads a streak, less the solves that an admin has voided since it was saved.
func recallStreak(env engine.Env, player uint64, puzzle string) *engine.Recalled[streak] {
	own := engine.Recall(env, model.Name{Player: player, Label: "daily " + puzzle + " streak"}, streak{})
	for _, correction := range recallCorrections(env, player).Value {
		if day, isAbout := correctedDay(correction, puzzle); isAbout {
			own.Value.correct(day, correction.Voided)
		}
	}
	return own
}

// recallServerStreak holds the days on which somebody solved any of the puzzles.
func recallServerStreak(env engine.Env) *engine.Recalled[streak] {
	return engine.Recall(env, model.Name{Label: "daily streak of the server"}, streak{})
}

func (s *streak) runs() []run { return []run{s.Latest, s.Earlier} }

func (s *streak) solve(on time.Time, excused excuses) {
	first, last, solved := on, on, 1
	var earlier run
	for _, r := range s.runs() {
		switch {
		case r.reaches(on, excused):
			first = slices.MinFunc([]time.Time{first, r.first()}, time.Time.Compare)
			last = slices.MaxFunc([]time.Time{last, r.Last}, time.Time.Compare)
			solved += r.Days
		case r.Last.After(earlier.Last):
			earlier = r
		}
	}
	span := int(last.Sub(first)/engine.Day) + 1
	s.Latest, s.Earlier = run{Last: last, Days: solved, Skipped: span - solved}, earlier
	s.Best = max(s.Best, s.Latest.Days)
}

func (s *streak) fail(on time.Time, excused excuses) {
	if lostTheNextToo := s.Failed.Equal(excused.after(on)); !lostTheNextToo && !excused.cover(on) {
		s.Failed = on
	}
}

// current returns the streak on a day. It stands until the next day that is not
// excused or frozen is lost or over.
func (s *streak) current(on time.Time, excused excuses) int {
	excused = s.asOf(on, excused).spared(excused)
	for _, r := range s.runs() {
		if r.reaches(on, excused) && !on.Before(r.first()) && !s.Failed.Equal(excused.after(r.Last)) {
			return r.Days
		}
	}
	return 0
}
