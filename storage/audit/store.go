// Package audit keeps each server's log of what its admins did.
package audit

import (
	"context"

	"parlor/storage/internal/records"
	"parlor/storage/players"
)

const actionKeys records.Space = 'A' // guild → actionLog

// A Store holds the servers' logs.
type Store struct {
	db      *records.DB
	players *players.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, players.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{
		{Space: actionKeys, Scope: records.InServer, Export: s.export, Blank: blankPlayer, Lasts: "until newer actions push it out"},
	}
}

func (s *Store) export(ctx context.Context, guild, player uint64, to *records.Export) error {
	log, err := s.List(ctx, guild)
	if theirs := actionLog(log).naming(player); len(theirs) > 0 {
		return records.AddField(to, "admin_log", theirs)
	}
	return err
}

func blankPlayer(guild, player uint64) records.Revision {
	return records.Editing(actionKeys.Key(guild).All(), func(log *actionLog) bool {
		return log.blank(func(id uint64) bool { return id == player })
	})
}
