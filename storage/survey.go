package storage

import (
	"context"
	"errors"
	"io/fs"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A Use says what has run on a database. It is empty where only an earlier release has.
type Use string

// The uses are part of the stored format.
const (
	UsedOnDiscord  Use = "discord"
	UsedInTerminal Use = "terminal"
)

// MarkUse notes what runs on the database, for Survey.
func (s *Store) MarkUse(ctx context.Context, use Use) error {
	// Zero is the owner of what belongs to no server.
	return s.db.UpdateAlone(ctx, 0, func(w kv.Writer) error {
		head, err := loadHeader(w, s.db.DB, migrations)
		if err != nil || head.Use == use {
			return err
		}
		head.Use = use
		records.Save(w, headerKeys.Key(), head)
		return nil
	})
}

// IsEmpty reports whether location holds no database, or one that nothing has run
// on. It creates nothing.
func IsEmpty(ctx context.Context, location string) (bool, error) {
	err := readable(ctx, location)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrEmpty) {
		return true, nil
	}
	return false, err
}

// Contents tell whose data a database holds.
type Contents struct {
	Use Use
	// Players is filled only if Use is empty. It has an entry for every server, and
	// for zero, which is outside servers. Some players have no name.
	Players map[ID][]model.Player
}

// Survey reads the database at location, and changes nothing, not even its format.
func Survey(ctx context.Context, location string) (Contents, error) {
	contents := Contents{Players: map[ID][]model.Player{}}
	err := inspect(ctx, location, Options{}, func(s *Store, head header) error {
		if contents.Use = head.Use; head.Use != "" {
			return nil
		}
		err := s.Servers.EachRecord(ctx, func(guild ID, _ kv.Pair) error {
			contents.Players[guild] = nil
			return nil
		})
		return errors.Join(err, s.eachPlayer(ctx, func(guild ID, player model.Player) {
			contents.Players[guild] = append(contents.Players[guild], player)
		}))
	})
	return contents, err
}
