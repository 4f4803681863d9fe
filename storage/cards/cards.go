// Package cards keeps how well each player knows the words that they have practised.
//
// Each card is a record of its own, filed by the word's spelling and written with the
// answer. So a move costs the same in any pack, and editing a pack loses nothing.
package cards

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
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
	export := records.ExportingEach(s.db, "practice", cardKeys, s.ownCard)
	return []records.Policy{{Space: cardKeys, Scope: records.InServer, Export: export, Blank: forget, Prune: prune}}
}

func packKey(guild uint64, pack string) records.Key {
	digest := sha256.Sum256([]byte(pack))
	return cardKeys.Key(guild, binary.BigEndian.Uint64(digest[:]))
}

func playerOf(pair kv.Pair) uint64 { return records.Key(pair.Key).Field(2) }

// Save writes a card. Each is a record of its own, so an answer costs the same in a pack of any size.
func (s *Store) Save(w kv.Writer, guild uint64, card model.Card) {
	s.players.Register(w, guild, card.Player)
	records.Save(w, packKey(guild, card.Pack).Number(card.Player.ID).Text(card.Word), card)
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
		if card := records.OrZero[model.Card](s.db, pair); card.Word != "" {
			card.Player = owner
			visit(card)
		}
		return nil
	})
}

// forget works in steps, because a player may have thousands of cards.
func forget(guild, player uint64) records.Revision {
	isTheirs := func(pair kv.Pair) bool { return playerOf(pair) == player }
	return records.Revision{Keys: cardKeys.Key(guild).All(), Match: isTheirs, Change: records.Delete}
}

func prune(_ kv.Reader, guild uint64, now time.Time) []records.Revision {
	isUnused := func(card model.Card) bool { return now.Sub(card.Last) >= records.KeptUnused }
	return []records.Revision{records.DeletingIf(cardKeys.Key(guild).All(), isUnused)}
}

func (s *Store) ownCard(pair kv.Pair, player uint64) []model.Card {
	if playerOf(pair) != player || pair.Damaged {
		return nil
	}
	return []model.Card{records.OrZero[model.Card](s.db, pair)}
}
