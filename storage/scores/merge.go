package scores

import (
	"slices"
	"time"

	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

// mostMerged is the most players whose scores one transaction moves to another season.
const mostMerged = 2000

// UndoSeason goes back to the season before the one that an admin started, and moves
// there all that was scored since. It returns audit.ErrMovedOn if the new season has
// ended, or the old one would have, or too many have played.
func (s *Store) UndoSeason(w kv.Writer, guild uint64, start audit.SeasonStart, now time.Time) error {
	c, err := s.loadCalendar(w, guild)
	if err != nil {
		return err
	}
	if c.Current.Number != start.Number || !c.Current.Start.Equal(start.At) || len(c.Past) == 0 || c.rollsOver(now) {
		return audit.ErrMovedOn
	}
	c.dropJobs(w, guild)
	mistake, last := c.Current.Period(), len(c.Past)-1
	c.Current, c.Past = c.Past[last], c.Past[:last]
	c.Current.End, c.Current.Unannounced = time.Time{}, false
	if c.Rollover.Equal(start.Rollover) { // Otherwise an admin has chosen afresh since.
		c.Rollover, c.Channel = start.FormerRollover, start.FormerChannel
	}
	if c.rollsOver(now) {
		return audit.ErrMovedOn
	}
	if err := s.moveScores(w, guild, mistake, c.Current.Period()); err != nil {
		return err
	}
	// A move that was made just before the season began may have been saved after.
	if err := moveEntries(w, guild, Week(start.At.Add(-records.Day)), mistake, c.Current.Period()); err != nil {
		return err
	}
	if err := s.queueCrown(w, guild, now); err != nil {
		return err
	}
	return saveCalendar(w, guild, c)
}

// moveScores empties one period, and adds its scores to another's.
func (s *Store) moveScores(w kv.Writer, guild uint64, from, to Period) error {
	pairs, err := w.Scan(periodsOf(scoreKeys, guild, from, from+1), mostMerged+1)
	if err != nil {
		return err
	}
	if len(pairs) > mostMerged {
		return audit.ErrMovedOn
	}
	for _, pair := range pairs {
		player := records.Key(pair.Key).LastField(0)
		both, err := s.loadScores(w, guild, player, []Period{from, to})
		if err != nil {
			return err
		}
		var profile players.StoredProfile
		if profile, _, err = s.players.LoadProfile(w, guild, player); err != nil {
			return err
		}
		if err := addScores(w, both[1:], both[0].byGame, profile.Listed()); err != nil {
			return err
		}
		w.Delete(pair.Key)
	}
	return records.Scanner(w.Scan).Each(periodsOf(rankKeys, guild, from, from+1), func(pair kv.Pair) error { return records.Delete(w, pair) })
}

// moveEntries has the histories, from a week on, name the period that their scores moved to.
func moveEntries(w kv.Writer, guild uint64, since, from, to Period) error {
	return records.Scanner(w.Scan).Each(periodsOf(historyKeys, guild, since, firstDay), func(pair kv.Pair) error {
		e, _ := records.Decode[Entry](pair.Value) // A damaged entry has no periods.
		i := slices.Index(e.Periods, from)
		if i < 0 {
			return nil
		}
		e.Periods[i] = to
		return records.Save(w, pair.Key, e)
	})
}
