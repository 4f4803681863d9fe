// Package players keeps each player's profiles and preferences, and the exclusions and
// bans that outlast them.
package players

import (
	"context"
	"errors"

	"parlor/games/model"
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
		{Space: banKeys, Scope: records.InServer, Export: s.exportBan, Privacy: stays, Lasts: "until an admin lifts it", Salvage: []byte{}},
		{
			Space: preferenceKeys, Scope: records.Global, Export: s.exportPreferences, Forget: forgetPreferences, Named: namedByPreferences,
			Lasts: "until the player resets them",
		},
	}
}

func (s *Store) exportProfile(ctx context.Context, guild, player uint64, to *records.Export) error {
	return s.db.BackgroundView(ctx, func(r kv.Reader) error {
		profile, _, err := s.LoadProfile(r, guild, player)
		to.Found = to.Found || len(profile.Records) > 0
		return errors.Join(err, records.AddFields(to, profile))
	})
}

func (s *Store) exportBan(ctx context.Context, guild, player uint64, to *records.Export) error {
	return s.db.BackgroundView(ctx, func(r kv.Reader) error {
		banned, err := records.Exists(r, s.BanKey(guild, player))
		return errors.Join(err, records.AddField(to, "banned", banned))
	})
}

func (s *Store) exportPreferences(ctx context.Context, _, player uint64, to *records.Export) error {
	preferences, err := s.Preferences(ctx, player)
	return errors.Join(err, records.AddField(to, "preferences", preferences))
}

func forgetProfile(w kv.Writer, guild, player uint64) error {
	w.Delete(playerServerKeys.Key(player, guild))
	w.Delete(ProfileKey(guild, player))
	return nil
}

func dropProfile(w kv.Writer, profile kv.Pair) error {
	k := records.Key(profile.Key)
	return forgetProfile(w, k.Field(0), k.Field(1))
}

func forgetPreferences(w kv.Writer, _, player uint64) error {
	w.Delete(PreferencesKey(player))
	return nil
}

func namedByPreferences(pair kv.Pair) []model.Player {
	return []model.Player{{ID: records.Key(pair.Key).Field(0)}}
}
