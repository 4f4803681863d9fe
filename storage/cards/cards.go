// Package cards keeps how well each player knows the words that they have practised.
package cards

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

const cardKeys records.Space = 'P' // guild, digest of the pack's name, player, word → model.Card

// A Store holds the cards.
type Store struct {
	db      *records.DB
	players *players.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, players.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{{Space: cardKeys, Scope: records.InServer, Export: s.export, Blank: forget, Prune: prune}}
}

func packKey(guild uint64, pack string) records.Key {
	digest := sha256.Sum256([]byte(pack))
	return cardKeys.Key(guild, binary.BigEndian.Uint64(digest[:]))
}

func playerOf(pair kv.Pair) uint64 { return records.Key(pair.Key).Field(2) }

// Save writes a card. Each is a record of its own, so an answer costs the same in a pack of any size.
func (s *Store) Save(w kv.Writer, guild uint64, card model.Card) error {
	if err := s.players.Register(w, guild, card.Player); err != nil {
		return err
	}
	return records.Save(w, packKey(guild, card.Pack).Number(card.Player.ID).Text(card.Word), card)
}

// Each visits a player's cards of a pack. With player zero it visits everybody's, player by player.
func (s *Store) Each(ctx context.Context, guild uint64, pack string, player uint64, visit func(model.Card)) error {
	prefix := packKey(guild, pack)
	if player != 0 {
		prefix = prefix.Number(player)
	}
	var owner model.Player
	return s.db.Scanner(ctx).Each(prefix.All(), func(pair kv.Pair) error {
		if id := playerOf(pair); id != owner.ID {
			profile, err := s.players.Profile(ctx, guild, id)
			if err != nil {
				return err
			}
			owner = model.Player{ID: id, Name: profile.Name}
		}
		if card := records.DecodeOrSkip[model.Card](s.db, pair); card.Word != "" {
			card.Player = owner
			visit(card)
		}
		return nil
	})
}

func (s *Store) export(ctx context.Context, guild, player uint64, to *records.Export) error {
	var theirs []model.Card
	err := s.db.BackgroundScanner(ctx).Each(cardKeys.Key(guild).All(), func(pair kv.Pair) error {
		if playerOf(pair) == player && !pair.Damaged {
			theirs = append(theirs, records.DecodeOrSkip[model.Card](s.db, pair))
		}
		return nil
	})
	return errors.Join(err, records.AddField(to, "practice", theirs))
}

// forget works in steps, because a player may have thousands of cards.
func forget(guild, player uint64) records.Revision {
	isTheirs := func(pair kv.Pair) bool { return playerOf(pair) == player }
	return records.Revision{Keys: cardKeys.Key(guild).All(), Match: isTheirs, Change: records.Delete}
}

func prune(_ kv.Reader, guild uint64, now time.Time) ([]records.Revision, error) {
	unused := func(pair kv.Pair) bool {
		card, _ := records.Decode[model.Card](pair.Value) // A damaged one has no time, and goes.
		return now.Sub(card.Last) >= records.KeptUnused
	}
	return []records.Revision{{Keys: cardKeys.Key(guild).All(), Match: unused, Change: records.Delete}}, nil
}
