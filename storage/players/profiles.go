package players

import (
	"cmp"
	"context"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// An Adjustment is an admin's correction of a player's points.
type Adjustment struct {
	At     time.Time `json:"at"`
	Points int       `json:"points"`
	// Game is empty when only the overall points change.
	Game   string `json:"game,omitempty"`
	Reason string `json:"reason"`
}

// A Profile is what one server keeps about a player, apart from points.
type Profile struct {
	Name string `json:"name"`
	// Excluded keeps the player off the standings. Their points are kept.
	Excluded bool `json:"excluded,omitempty"`
	// Joined is when the player joined the server. It is noted only of a newcomer.
	Joined time.Time `json:"joined,omitzero"`
	// LastDay is the label of the last Date on which the player finished a game.
	LastDay time.Time `json:"last_day,omitzero"`
	// Records are keyed by Result.Record.
	Records     map[string]model.Record `json:"records,omitempty"`
	Adjustments []Adjustment            `json:"adjustments,omitempty"`
	// PeriodsWon are the weeks and seasons that the player won, once their leaderboards are gone.
	PeriodsWon []uint64 `json:"weeks_and_seasons_won,omitempty"`
}

// A StoredProfile is a Profile with what only storage needs.
type StoredProfile struct {
	Profile
	// Left says that the player is no longer in the server.
	Left bool `json:"left,omitempty"`
	// Idle is set by Tidy, under guild zero, and cleared by the next use.
	Idle time.Time `json:"idle_since,omitzero"`
	// History is kept by package scores.
	History HistoryState `json:"history_state,omitzero"`

	isNew bool
}

// A HistoryState is what the next entry of a player's history needs to know.
type HistoryState struct {
	LastID uint64 `json:"last_id,omitempty"`
	// UnearnedToday counts the games on LastDay that earned nothing.
	UnearnedToday int `json:"unearned_today,omitempty"`
	// Unkept are each Record's games since its last entry.
	Unkept map[string]Stretch `json:"unkept,omitempty"`
}

// Listed reports whether leaderboards show the player.
func (p *StoredProfile) Listed() bool { return !p.Excluded && !p.Left }

// Profile returns a player's profile, which is zero if they never played. Guild
// zero has their own, of Personal results.
func (s *Store) Profile(ctx context.Context, guild, player uint64) (Profile, error) {
	return records.View(ctx, s.db, func(r kv.Reader) Profile { return s.LoadProfile(r, guild, player).Profile })
}

// ExclusionKey gives an exclusion a record of its own, so that Forget cannot lift it.
func (s *Store) ExclusionKey(guild, player uint64) records.Key {
	return exclusionKeys.Key(guild, s.db.Pseudonym(guild, player))
}

// BanKey is that of the record which, by its presence, bars a player from playing.
func (s *Store) BanKey(guild, player uint64) records.Key {
	return banKeys.Key(guild, s.db.Pseudonym(guild, player))
}

// LoadProfile reads a profile within a transaction. It keeps the exclusion of a player
// whose profile is gone or damaged.
func (s *Store) LoadProfile(r kv.Reader, guild, player uint64) *StoredProfile {
	profile, found := records.Optional[StoredProfile](s.db, r.Get(ProfileKey(guild, player)))
	if !found {
		profile.isNew, profile.Excluded = true, r.Get(s.ExclusionKey(guild, player)).Present()
	}
	return &profile
}

// ChangeProfile saves what change makes of a profile, which it creates if need be.
func (s *Store) ChangeProfile(w kv.Writer, guild uint64, player model.Player, change func(*StoredProfile)) {
	profile := s.LoadProfile(w, guild, player.ID)
	if profile.isNew && guild != 0 {
		w.Put(playerServerKeys.Key(player.ID, guild), []byte{})
	}
	profile.Idle, profile.Name = time.Time{}, cmp.Or(player.Name, profile.Name)
	change(profile)
	records.Save(w, ProfileKey(guild, player.ID), profile)
}

// Register keeps players' names fresh, and lets Forget find the server.
func (s *Store) Register(w kv.Writer, guild uint64, players ...model.Player) {
	if guild == 0 {
		return
	}
	var keys [][]byte
	players = slices.DeleteFunc(slices.Clone(players), func(player model.Player) bool { return player.ID == 0 })
	for _, player := range players {
		keys = append(keys, ProfileKey(guild, player.ID))
	}
	for i, pair := range w.GetAll(keys...) {
		known, unread := records.Require[Summary](pair)
		if name := players[i].Name; unread != nil || name != "" && name != known.Name {
			s.ChangeProfile(w, guild, players[i], func(*StoredProfile) {})
		}
	}
}

// Count adds a result to its Record.
func (p *Profile) Count(result model.Result) {
	p.Recount(result, 1, p.Streaks(result.Record).After(result))
}

// Recount adds a result to its Record so many times, which is -1 to take it out, and
// sets the Record's streaks.
func (p *Profile) Recount(result model.Result, times int, streaks Streaks) {
	record := p.Records[result.Record]
	record.Played += times
	record.Streak, record.BestStreak = streaks.Current, streaks.Best
	if result.Won {
		record.Won += times
	} else if result.Tied {
		record.Tied += times
	}
	if result.Tag != "" {
		if record.Tags == nil {
			record.Tags = map[string]int{}
		}
		if record.Tags[result.Tag] += times; record.Tags[result.Tag] <= 0 {
			delete(record.Tags, result.Tag)
		}
	}
	if p.Records == nil {
		p.Records = map[string]model.Record{}
	}
	if p.Records[result.Record] = record; record.Played <= 0 {
		delete(p.Records, result.Record)
	}
}

// A Summary is the part of a Profile that a leaderboard's row needs. Decoding the rest
// would be most of the cost of a page.
type Summary struct {
	Name     string `json:"name"`
	Excluded bool   `json:"excluded"`
	Left     bool   `json:"left"`
}

// ProfileKey lets a profile be read in one round trip with other records.
func ProfileKey(guild, player uint64) records.Key { return profileKeys.Key(guild, player) }

// EveryProfile is the revision that calls change for each player of a server.
func EveryProfile(guild uint64, change func(w kv.Writer, player uint64)) records.Revision {
	return records.Revision{Keys: profileKeys.Key(guild).All(), Match: kv.Pair.Present, Change: func(w kv.Writer, pair kv.Pair) {
		change(w, records.Key(pair.Key).Field(1))
	}}
}

// Each visits the player of every profile in every server.
func (s *Store) Each(ctx context.Context, visit func(guild uint64, player model.Player)) error {
	return s.db.Scanner(ctx).Each(profileKeys.Key().All(), func(pair kv.Pair) error {
		k := records.Key(pair.Key)
		visit(k.Field(0), model.Player{ID: k.Field(1), Name: records.OrZero[Summary](s.db, pair).Name})
		return nil
	})
}

// ServersOf returns the servers that know a player, after the zero of direct messages.
func (s *Store) ServersOf(ctx context.Context, player uint64) ([]uint64, error) {
	guilds := []uint64{0}
	err := s.db.Scanner(ctx).Each(playerServerKeys.Key(player).All(), func(pair kv.Pair) error {
		guilds = append(guilds, records.Key(pair.Key).Field(1))
		return nil
	})
	return guilds, err
}
