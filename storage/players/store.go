// Package players keeps each player's profiles and preferences, and the exclusions and
// bans that outlast them.
package players

import (
	"context"
	"errors"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

const (
	profileKeys      records.Space = 'p' // guild, player → StoredProfile
	playerServerKeys records.Space = 'u' // player, guild → nothing
	exclusionKeys    records.Space = 'b' // guild, pseudonym → nothing
	banKeys          records.Space = 'n' // guild, pseudonym → nothing
	preferenceKeys   records.Space = 'f' // player → Preferences
)

// A Store holds the players.
type Store struct {
	db *records.DB
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	const stays = "stays under a pseudonym, so that being forgotten does not lift it"
	return []records.Policy{
		{
			Space: profileKeys, Scope: records.InServer, Export: s.exportProfile, Forget: forgetProfile, Drop: dropProfile,
			Lasts: "as long as its server, and outside servers until PruneUnused ends it",
		},
		{
			Space: playerServerKeys, Scope: records.Global,
			Privacy: "an index of the profiles, and forgotten with them", Lasts: "as long as its profile",
		},
		{Space: exclusionKeys, Scope: records.InServer, Privacy: stays, Lasts: "until an admin lifts it", Salvage: []byte{}},
		{
			Space: banKeys, Scope: records.InServer, Export: records.Exporting(s.db, "banned", s.isBanned),
			Privacy: stays, Lasts: "until an admin lifts it", Salvage: []byte{},
		},
		records.OnePerPlayer[Preferences](s.db, "preferences", records.Policy{Space: preferenceKeys, Lasts: "until the player resets them"}),
	}
}

func (s *Store) exportProfile(ctx context.Context, guild, player uint64, to *records.Export) error {
	var profile StoredProfile
	err := s.db.BackgroundView(ctx, func(r kv.Reader) { profile = *s.LoadProfile(r, guild, player) })
	to.Found = to.Found || len(profile.Records) > 0
	return errors.Join(err, records.AddFields(to, profile))
}

func (s *Store) isBanned(r kv.Reader, guild, player uint64) bool {
	return r.Get(s.BanKey(guild, player)).Present()
}

func forgetProfile(w kv.Writer, guild, player uint64) {
	w.Delete(playerServerKeys.Key(player, guild))
	w.Delete(ProfileKey(guild, player))
}

func dropProfile(w kv.Writer, profile kv.Pair) {
	k := records.Key(profile.Key)
	forgetProfile(w, k.Field(0), k.Field(1))
}
