package scores

import (
	"context"
	"math"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

const (
	// KeptWeeks is how many whole weeks a history reaches back.
	KeptWeeks = 10
	// keptUnearned is how many of a player's games in a day are kept although they earned
	// nothing. The daily limit bounds the others, and no amount of play pushes one out.
	keptUnearned = 50
)

// An Entry of a player's history says what one game or adjustment added, and where.
// Scores change only by way of an entry, so that voiding one is exact.
type Entry struct {
	// ID is At in milliseconds, or a little more so that the player's entries stay in order.
	ID   uint64    `json:"-"`
	At   time.Time `json:"at"`
	Kind EntryKind `json:"kind,omitempty"`

	// These are as in the model.Result.
	Game   string `json:"game,omitempty"`
	Record string `json:"record,omitempty"`
	Won    bool   `json:"won,omitempty"`
	Tied   bool   `json:"tied,omitempty"`
	Tag    string `json:"tag,omitempty"`

	// Of two players in one Contest, the one with more Merit did better.
	Contest model.Contest `json:"contest,omitzero"`
	Merit   int           `json:"merit,omitempty"`
	// Averaged tells that the Merit was for an average, even if a newcomer's was withheld.
	Averaged bool `json:"averaged,omitempty"`

	// Added went to the leaderboards that it names, in each of Periods.
	Added    byGame    `json:"added,omitempty"`
	Periods  []Period  `json:"periods,omitempty"`
	Placings []Placing `json:"placings,omitempty"`
	// Gain, if any, went to the player's career.
	Gain *model.Gain `json:"gain,omitempty"`

	// Unkept are the Record's games since its last entry, and Before its streaks after those.
	Unkept players.Stretch `json:"unkept,omitzero"`
	Before players.Streaks `json:"streaks_before,omitzero"`

	Voided bool `json:"voided,omitempty"`
}

// An EntryKind says what caused an Entry. The names are stored.
type EntryKind string

const (
	// Played is a game that counts in a Record.
	Played EntryKind = ""
	// Placed is a game that counts only in a day's rankings, such as a daily from a pack.
	Placed EntryKind = "placed"
	// Trophy is a whole event that was won, such as a game night.
	Trophy EntryKind = "trophy"
	// Adjusted is an admin's adjustment.
	Adjusted EntryKind = "adjusted"
)

// A Placing is a player's points on a ranking of a day, and the points that they replaced.
type Placing struct {
	Day     time.Time `json:"day"`
	Ranking string    `json:"ranking"`
	Points  int       `json:"points"`
	Was     int       `json:"was,omitempty"`
}

// Points returns what the entry added to the overall leaderboard.
func (e *Entry) Points() int { return e.Added[overall].Points }

func (e *Entry) result() model.Result {
	return model.Result{Record: e.Record, Won: e.Won, Tied: e.Tied, Tag: e.Tag}
}

// historyKey starts with the week, so that old entries are one range to prune.
func historyKey(guild, player, id uint64) records.Key {
	return historyKeys.Key(guild, uint64(weekOfEntry(id)), player, id)
}

func weekOfEntry(id uint64) Period { return Week(records.FromMillis(id)) }

// enter adds an entry to a player's scores and record, and keeps it in their history.
func (s *Store) enter(w kv.Writer, guild, player uint64, profile *players.StoredProfile, e *Entry) {
	addScores(w, s.loadScores(w, guild, player, e.Periods...), e.Added, profile.Listed())
	for i, placing := range e.Placings {
		e.Placings[i].Was = s.place(w, guild, player, placing, profile.Listed())
	}
	if e.Kind == Played && !countGame(profile, e) || e.Kind == Placed && len(e.Placings) == 0 {
		return
	}
	e.ID = max(profile.History.LastID+1, records.Millis(e.At))
	profile.History.LastID = e.ID
	records.Save(w, historyKey(guild, player, e.ID), e)
}

// countGame adds a game to its Record, and reports whether its entry is to be kept.
func countGame(profile *players.StoredProfile, e *Entry) bool {
	history := &profile.History
	e.Unkept, e.Before = history.Unkept[e.Record], profile.Streaks(e.Record)
	profile.Count(e.result())
	if e.Points() == 0 && len(e.Placings) == 0 {
		if history.UnearnedToday++; history.UnearnedToday > keptUnearned {
			if history.Unkept == nil {
				history.Unkept = map[string]players.Stretch{}
			}
			history.Unkept[e.Record] = e.Unkept.With(e.result())
			return false
		}
	}
	delete(history.Unkept, e.Record)
	return true
}

// History returns a player's games, newest first, with those that are void.
func (s *Store) History(ctx context.Context, guild, player uint64) ([]Entry, error) {
	entries, err := records.View(ctx, s.db, func(r kv.Reader) []Entry { return s.loadHistory(r, guild, player, 0) })
	slices.Reverse(entries)
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Kind == Adjusted }), err
}

// loadHistory returns a player's entries from an id on, oldest first, without damaged ones.
func (s *Store) loadHistory(r kv.Reader, guild, player, from uint64) (entries []Entry) {
	for _, pair := range scanHistory(r, guild, player, from) {
		if e, found := records.Optional[Entry](s.db, pair); found {
			e.ID = records.Key(pair.Key).LastField(0)
			entries = append(entries, e)
		}
	}
	return entries
}

func scanHistory(r kv.Reader, guild, player, from uint64) []kv.Pair {
	var ranges []kv.Range
	for _, week := range filledPeriods(r, historyKeys, guild, weekOfEntry(from), math.MaxUint64) {
		theirs := historyKeys.Key(guild, uint64(week), player)
		ranges = append(ranges, kv.Range{From: theirs.Number(from), To: theirs.All().To})
	}
	return slices.Concat(r.ScanAll(ranges, math.MaxInt32)...)
}

// An exportedEntry has its periods in words.
type exportedEntry struct {
	Entry
	Periods []string `json:"periods,omitempty"`
}

func (s *Store) exportHistory(r kv.Reader, guild, player uint64) (history []exportedEntry) {
	for _, e := range s.loadHistory(r, guild, player, 0) {
		exported := exportedEntry{Entry: e}
		exported.Added.nameOverall()
		for _, period := range e.Periods {
			exported.Periods = append(exported.Periods, period.String())
		}
		history = append(history, exported)
	}
	return history
}

func forgetHistory(w kv.Writer, guild, player uint64) {
	for _, pair := range scanHistory(w, guild, player, 0) {
		w.Delete(pair.Key)
	}
}

func pruneHistory(_ kv.Reader, guild uint64, now time.Time) []records.Revision {
	return []records.Revision{records.Deleting(periodsOf(historyKeys, guild, 0, Week(now)-KeptWeeks))}
}
