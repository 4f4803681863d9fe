package storage

import (
	"errors"
	"slices"

	"parlor/storage/internal/kv"
)

// format1SeasonKeys held, by time and server, when a calendar needed attention.
const format1SeasonKeys keyspace = 't'

// toFormat2 leaves damaged records as they are. The deadlines of format 1 are
// valid jobs already, so the only sessions that it rewrites are those that lag.
func toFormat2(w kv.Writer) error {
	scan, later := scanner(w.Scan), &sortedWriter{Reader: w}
	err := errors.Join(
		scan.each(calendarKeys.key().all(), func(pair kv.Pair) error { return upgradeCalendar(later, pair) }),
		scan.each(format1SeasonKeys.key().all(), func(pair kv.Pair) error { return deleteRecord(later, pair) }),
		scan.each(packKeys.key().all(), func(pair kv.Pair) error { return upgradePack(later, pair) }),
		scan.chunks(lagKeys.key().all(), func(pairs []kv.Pair) error { return upgradeLags(later, pairs) }),
		addHistograms(later),
	)
	later.flush(w)
	return err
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
		monthly.Month = season.Start.Equal(Settings{}.monthOf(season.Start))
		kinds := []Season{numbered, monthly}
		if i := slices.IndexFunc(kinds, func(kind Season) bool { return kind.named().Name == season.Name }); i >= 0 {
			return kinds[i]
		}
		season.Custom = true
		return season
	})
	return saveCalendar(w, key(pair.Key).field(0), c)
}

func upgradePack(w kv.Writer, pair kv.Pair) error {
	info, infoErr := decode[PackInfo](pair.Value)
	entries, err := w.Get(packNameOf(pair.Key).in(packEntryKeys))
	if infoErr != nil || errors.Is(err, ErrDamaged) {
		return nil
	}
	if entries == nil {
		return err
	}
	info.Digest = packDigest(entries, info.Language)
	return save(w, pair.Key, storedPack{PackInfo: info})
}

// upgradeLags marks the running games among those that lag as Moving, because
// format 1 did not note whether a new board was being posted.
func upgradeLags(w kv.Writer, lags []kv.Pair) error {
	keys := make([][]byte, len(lags))
	for i, pair := range lags {
		keys[i] = keyOf(pair).in(sessionKeys)
	}
	sessions, err := w.GetAll(keys)
	if err != nil {
		return err
	}
	for _, pair := range sessions {
		stored, err := decodeSession(keyOf(pair), pair.Value)
		if err != nil || stored.Over() {
			continue
		}
		stored.Screen.Moving = true
		lagOf(&stored.Session, stored.Version).save(w, stored.Key)
		if err := saveSession(w, stored); err != nil {
			return err
		}
	}
	return nil
}

// addHistograms counts the large boards. A small one is quick to rank as it is,
// and gets its histogram with its next points.
func addHistograms(w kv.Writer) error {
	var board Board
	var counts histogram
	players := 0
	finishBoard := func() {
		if players >= chunk {
			counts.save(w, board)
		}
	}
	err := scanner(w.Scan).each(rankKeys.key().all(), func(pair kv.Pair) error {
		next, entry := parseRankKey(pair.Key)
		if next != board {
			finishBoard()
			board, counts, players = next, nil, 0
		}
		if entry != nil {
			counts.add(entry.points(), 1)
			players++
		}
		return nil
	})
	finishBoard()
	return err
}
