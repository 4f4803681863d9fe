package scores

import (
	"bytes"
	"fmt"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

// format1SeasonKeys held, by time and server, when a calendar needed attention.
const format1SeasonKeys records.Space = 't'

// UpgradeToFormat2 queues the calendars' jobs, and drops the names that format 1 made up for seasons.
func UpgradeToFormat2(w kv.Writer) {
	for pair := range records.All(w, calendarKeys.Key().All()) {
		if c, err := records.Decode[Calendar](pair.Value); err == nil {
			dropMadeUpName(&c.Current)
			for i := range c.Past {
				dropMadeUpName(&c.Past[i])
			}
			saveCalendar(w, records.Key(pair.Key).Field(0), nil, c)
		}
	}
	records.Deleting(format1SeasonKeys.Key().All()).Run(w)
}

func dropMadeUpName(season *Season) {
	startsMonth := season.Start.Equal(servers.Settings{}.MonthOf(season.Start))
	season.Month = startsMonth && season.Name == season.Start.Format("January 2006")
	if season.Month || season.Name == fmt.Sprint("Season ", season.Number) {
		season.Name = ""
	}
}

// UpgradeToFormat3 deletes the counts that format 2 kept at each leaderboard's own key.
func UpgradeToFormat3(w kv.Writer) {
	isCount := func(pair kv.Pair) bool { return bytes.Equal(pair.Key, leaderboardOf(pair.Key).key()) }
	records.Revision{Keys: rankKeys.Key().All(), Match: isCount, Change: records.Delete}.Run(w)
}
