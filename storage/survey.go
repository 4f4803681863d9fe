package storage

import (
	"context"
	"errors"
	"io/fs"

	"parlor/games/model"

	"parlor/storage/internal/kv"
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
		head, err := loadHeader(w, s.db, migrations)
		if err != nil || head.Use == use {
			return err
		}
		head.Use = use
		return save(w, headerKeys.key(), head)
	})
}

// IsEmpty reports whether location holds no database, or one that nothing has run
// on. It creates nothing.
func IsEmpty(ctx context.Context, location string) (bool, error) {
	err := inspect(ctx, location, func(*kv.DB, header) error { return nil })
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
	err := inspectStore(ctx, location, Options{}, func(s *Store, head header) error {
		if contents.Use = head.Use; head.Use != "" {
			return nil
		}
		err := s.scanner(ctx).each(serverKeys.key().all(), func(pair kv.Pair) error {
			contents.Players[key(pair.Key).field(0)] = nil
			return nil
		})
		return errors.Join(err, s.eachPlayer(ctx, func(guild ID, player model.Player) {
			contents.Players[guild] = append(contents.Players[guild], player)
		}))
	})
	return contents, err
}

// eachPlayer visits everybody whose id is kept, some of them more than once. In a
// server they all have a profile. Outside, they may be only in a game or its report.
func (s *Store) eachPlayer(ctx context.Context, visit func(guild ID, player model.Player)) error {
	scan := func(keys key, playersOf func(kv.Pair) (guild ID, players []model.Player)) error {
		return s.scanner(ctx).each(keys.all(), func(pair kv.Pair) error {
			guild, players := playersOf(pair)
			for _, player := range players {
				if player.ID != 0 {
					visit(guild, player)
				}
			}
			return nil
		})
	}
	return errors.Join(
		scan(profileKeys.key(), func(pair kv.Pair) (ID, []model.Player) {
			return key(pair.Key).field(0), []model.Player{{ID: key(pair.Key).field(1), Name: decodeOrSkip[profileSummary](s, pair).Name}}
		}),
		scan(preferenceKeys.key(), func(pair kv.Pair) (ID, []model.Player) {
			return 0, []model.Player{{ID: key(pair.Key).field(0)}}
		}),
		scan(sessionKeys.key(0), func(pair kv.Pair) (_ ID, players []model.Player) {
			if stored, err := decodeSession(keyOf(pair), pair.Value); err == nil {
				players = stored.Players
				for _, slot := range stored.Slots {
					players = append(players, model.Player{ID: slot.Player}, model.Player{ID: slot.Other})
				}
			}
			return 0, players
		}),
		scan(recapKeys.key(0), func(pair kv.Pair) (_ ID, players []model.Player) {
			for _, entry := range decodeOrSkip[model.Recap](s, pair).Entries {
				players = append(players, entry.Player)
			}
			return 0, players
		}),
	)
}
