package storage

import (
	"math"
	"time"

	"parlor/storage/internal/records"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// The tests spell out the stored layout and the limits for themselves, so that a
// subject cannot change one unnoticed.
const (
	serverKeys       records.Space = 'g'
	settingsKeys     records.Space = 'o'
	calendarKeys     records.Space = 'c'
	sessionKeys      records.Space = 's'
	lagKeys          records.Space = 'l'
	slotKeys         records.Space = 'x'
	memoKeys         records.Space = 'm'
	profileKeys      records.Space = 'p'
	banKeys          records.Space = 'n'
	scoreKeys        records.Space = 'r'
	rankKeys         records.Space = 'i'
	activityKeys     records.Space = 'a'
	packKeys         records.Space = 'k'
	packEntryKeys    records.Space = 'w'
	packUndoKeys     records.Space = 'v'
	sessionMemoKeys  records.Space = 'q'
	scheduleKeys     records.Space = 'S'
	eventKeys        records.Space = 'e'
	jobKeys          records.Space = 'd'
	playerServerKeys records.Space = 'u'
	preferenceKeys   records.Space = 'f'
)

const (
	keptActions, keptAdjustments, keptSeasons = 50, 50, 60
	keptServer, keptExcuses                   = 30 * records.Day, 35 * records.Day
	betweenSessions, retryContinuous          = 5 * time.Second, 5 * time.Minute
	streamedRows, keptPastWeeks               = 500, 2

	firstSeason, firstWeek scores.Period = 1 << 32, 2 << 32
)

var lostSettings = servers.Settings{Damaged: true, AdminStandings: true}

func allTimeKey(player ID) records.Key {
	return scoreKeys.Key(home, uint64(scores.AllTime), player)
}

func indexOf(board scores.Leaderboard) records.Key {
	return rankKeys.Key(board.Guild, uint64(board.Period)).Text(board.Game)
}

func entryKey(board scores.Leaderboard, points int, player ID) records.Key {
	return indexOf(board).Number(math.MaxUint64 - uint64(points)).Number(player)
}

func snowflakeAt(t time.Time) ID { return ID(t.UnixMilli()-1420070400000) << 22 }
