package storage

import (
	"slices"

	"parlor/storage/internal/kv"
)

// format1SeasonKeys held, by time and server, when a calendar needed attention.
const format1SeasonKeys keyspace = 't'

// toFormat2 leaves damaged records as they are. The deadlines of format 1 are
// valid jobs already, so the only sessions that it rewrites are those that lag.
func toFormat2(w kv.Writer) error {
	for _, step := range []struct {
		records keyspace
		upgrade func(kv.Writer, kv.Pair) error
	}{
		{calendarKeys, upgradeCalendar},
		{lagKeys, upgradeLag},
		{format1SeasonKeys, func(w kv.Writer, pair kv.Pair) error {
			w.Delete(pair.Key)
			return nil
		}},
	} {
		err := scanner(w.Scan).each(step.records.key().all(), func(pair kv.Pair) error { return step.upgrade(w, pair) })
		if err != nil {
			return err
		}
	}
	return nil
}

// upgradeCalendar tells the names that format 1 made up from those that an admin
// chose, and queues the calendar's jobs.
func upgradeCalendar(w kv.Writer, pair kv.Pair) error {
	c, err := decode[Calendar](pair.Value)
	if err != nil {
		return nil
	}
	c = c.mapSeasons(func(season Season) Season {
		numbered, monthly := season, season
		monthly.Month = season.Start.Equal(monthOf(season.Start))
		kinds := []Season{numbered, monthly}
		if i := slices.IndexFunc(kinds, func(kind Season) bool { return kind.named().Name == season.Name }); i >= 0 {
			return kinds[i]
		}
		season.Custom = true
		return season
	})
	return saveCalendar(w, key(pair.Key).field(0), c)
}

// upgradeLag marks a lagging game as Moving, because format 1 did not note
// whether a new board was being posted.
func upgradeLag(w kv.Writer, pair kv.Pair) error {
	stored, err := loadSession(w, keyOf(pair))
	if isLost(err) || err == nil && stored.Over() {
		return nil
	}
	if err != nil {
		return err
	}
	stored.Screen.Moving = true
	return saveUnseen(w, stored)
}
