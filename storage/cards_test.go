package storage

import (
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/records"
)

func cardOf(player model.Player, pack, word string, last time.Time) model.Card {
	return model.Card{Player: player, Pack: pack, Word: word, Level: 1, Right: 1, Last: last, Due: last}
}

func (s *rig) cards(pack string, player ID) (cards []model.Card) {
	must(s.t, s.Cards.Each(s.t.Context(), home, pack, player, func(card model.Card) { cards = append(cards, card) }))
	return cards
}

func TestCardsAreReadByPackAndPlayerUntilForgottenOrUnused(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		adas, bobs, older := cardOf(ada, "aves", "búho", april), cardOf(bob, "aves", "búho", april), cardOf(bob, "aves 2", "loro", april.Add(-records.KeptUnused))
		s.apply(Change{Guild: home, At: april, Cards: []model.Card{adas, bobs, older}})
		equal(t, s.cards("aves", 0), []model.Card{adas, bobs})
		equal(t, s.cards("aves", bob.ID), []model.Card{bobs})
		equal(t, s.cards("aves 2", 0), []model.Card{older})

		must(t, s.Forget(t.Context(), ada.ID))
		s.tidy(april, inNoServer)
		equal(t, s.cards("aves", 0), []model.Card{bobs})
		equal(t, len(s.cards("aves 2", 0)), 0)
	})
}
