package scores

import (
	"errors"
	"slices"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

// UpgradeToFormat2 turns calendars' reminders into jobs, and counts the large leaderboards.
func UpgradeToFormat2(w kv.Writer) error {
	scan := records.Scanner(w.Scan)
	return errors.Join(
		scan.Each(calendarKeys.Key().All(), func(pair kv.Pair) error { return upgradeCalendar(w, pair) }),
		scan.Each(format1SeasonKeys.Key().All(), func(pair kv.Pair) error { return records.Delete(w, pair) }),
		addHistograms(w),
	)
}

// format1SeasonKeys held, by time and server, when a calendar needed attention.
const format1SeasonKeys records.Space = 't'

// upgradeCalendar tells the names that format 1 made up from those that an admin
// chose, and queues the calendar's jobs.
func upgradeCalendar(w kv.Writer, pair kv.Pair) error {
	c, err := records.Decode[Calendar](pair.Value)
	if err != nil {
		return nil
	}
	c = c.mapSeasons(func(season Season) Season {
		numbered, monthly := season, season
		monthly.Month = season.Start.Equal(servers.Settings{}.MonthOf(season.Start))
		kinds := []Season{numbered, monthly}
		if i := slices.IndexFunc(kinds, func(kind Season) bool { return kind.named().Name == season.Name }); i >= 0 {
			return kinds[i]
		}
		season.Custom = true
		return season
	})
	return saveCalendar(w, records.Key(pair.Key).Field(0), c)
}

// addHistograms counts the large leaderboards. A small one is quick to rank as it is,
// and gets its histogram with its next points.
func addHistograms(w kv.Writer) error {
	var leaderboard Leaderboard
	var counts histogram
	players := 0
	finishLeaderboard := func() {
		if players >= records.Chunk {
			counts.save(w, leaderboard)
		}
	}
	err := records.Scanner(w.Scan).Each(rankKeys.Key().All(), func(pair kv.Pair) error {
		next, entry := parseRankKey(pair.Key)
		if next != leaderboard {
			finishLeaderboard()
			leaderboard, counts, players = next, nil, 0
		}
		if entry != nil {
			counts.add(entry.points(), 1)
			players++
		}
		return nil
	})
	finishLeaderboard()
	return err
}
