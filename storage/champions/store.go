// Package champions keeps who holds each server's champion role.
package champions

import (
	"context"
	"slices"
	"strconv"

	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/schedules"
)

const championKeys records.Space = 'C' // guild → Title

// A Store holds the servers' titles.
type Store struct {
	db        *records.DB
	players   *players.Store
	schedules *schedules.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, players.New(db), schedules.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{
		{Space: championKeys, Scope: records.InServer, Export: s.export, Blank: blankPlayer, Lasts: "until the role next changes hands"},
	}
}

func (s *Store) export(ctx context.Context, guild, player uint64, to *records.Export) error {
	title, err := s.Get(ctx, guild)
	if title.Role == 0 || !slices.Contains(title.Holders, player) {
		return err
	}
	return records.AddField(to, "champion_role", strconv.FormatUint(title.Role, 10))
}

func blankPlayer(guild, player uint64) records.Revision {
	return records.Editing(championKeys.Key(guild).All(), func(title *Title) bool {
		held := slices.Contains(title.Holders, player)
		title.Holders = records.Without(title.Holders, []uint64{player})
		return held
	})
}
