package scores

import (
	"slices"
	"time"

	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// mostMerged is the most players whose scores one transaction moves to another season.
const mostMerged = 2000

// UndoSeason goes back to the season before the one that an admin started, and moves
// there all that was scored since. It returns audit.ErrMovedOn if the new season has
// ended, or the old one would have, or too many have played.
func (s *Store) UndoSeason(w kv.Writer, guild uint64, start audit.SeasonStart, now time.Time) error {
	c := s.loadCalendar(w, guild)
	if c.Current.Number != start.Number || !c.Current.Start.Equal(start.At) || len(c.Past) == 0 || c.rollsOver(now) {
		return audit.ErrMovedOn
	}
	jobs, mistake, last := c.jobs(guild), c.Current.Period(), len(c.Past)-1
	c.Current, c.Past = c.Past[last], c.Past[:last]
	c.Current.End, c.Current.Unannounced = time.Time{}, false
	if c.Rollover.Equal(start.Rollover) { // Otherwise an admin has chosen afresh since.
		c.Rollover, c.Channel = start.FormerRollover, start.FormerChannel
	}
	scored := w.Scan(periodsOf(scoreKeys, guild, mistake, mistake+1), mostMerged+1)
	if c.rollsOver(now) || len(scored) > mostMerged {
		return audit.ErrMovedOn
	}
	for _, pair := range scored {
		player := records.Key(pair.Key).LastField(0)
		both := s.loadScores(w, guild, player, mistake, c.Current.Period())
		addScores(w, both[1:], both[0].byGame, s.players.LoadProfile(w, guild, player).Listed())
		w.Delete(pair.Key)
	}
	records.Deleting(periodsOf(rankKeys, guild, mistake, mistake+1)).Run(w)
	// A move that was made just before the season began may have been saved after.
	moveEntries(w, guild, Week(start.At.Add(-records.Day)), mistake, c.Current.Period())
	s.queueCrown(w, guild, now)
	saveCalendar(w, guild, jobs, c)
	return nil
}

// moveEntries has the histories, from a week on, name the period that their scores moved to.
func moveEntries(w kv.Writer, guild uint64, since, from, to Period) {
	records.Editing(periodsOf(historyKeys, guild, since, firstDay), func(e *Entry) bool {
		i := slices.Index(e.Periods, from)
		if i >= 0 {
			e.Periods[i] = to
		}
		return i >= 0
	}).Run(w)
}
