package gametest

import (
	"maps"
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/text"
)

// Memo implements engine.Reader.
func (s *Server) Memo(name model.Name) model.Memo {
	if memo := s.Memos[name]; memo.Expires.IsZero() || memo.Expires.After(s.Now) {
		return memo
	}
	return model.Memo{}
}

// Pack implements engine.Reader.
func (s *Server) Pack(name string) ([]model.Word, text.Language) {
	return s.Packs[name], s.PackLanguage
}

// PackNames implements engine.Reader.
func (s *Server) PackNames() []string { return slices.Sorted(maps.Keys(s.Packs)) }

// Cards implements engine.Reader.
func (s *Server) Cards(pack string, player uint64, visit func(model.Card)) {
	for _, key := range slices.Sorted(maps.Keys(s.cards)) {
		if card := s.cards[key]; card.Pack == pack && (player == 0 || card.Player.ID == player) {
			visit(card)
		}
	}
}

// Running implements engine.Reader.
func (s *Server) Running(meant func(*engine.Match) bool) *engine.Match {
	if s.newest == nil || s.newest.Over() || !meant(s.newest.Match) {
		return nil
	}
	return Reload(s.T, s.newest.Match)
}

// Excused implements engine.Reader.
func (s *Server) Excused() []time.Time { return s.ExcusedDays }

// Records implements engine.Reader.
func (s *Server) Records(player uint64) map[string]model.Record { return s.OldRecords[player] }

// Scheduled implements engine.Reader.
func (s *Server) Scheduled(string) engine.Options { return s.ScheduledOptions }

// WithRunning returns a Reader whose running match is the one that load returns.
func WithRunning(stored engine.Reader, load func() *engine.Match) engine.Reader {
	return withRunning{stored, load}
}

type withRunning struct {
	engine.Reader
	load func() *engine.Match
}

func (w withRunning) Running(func(*engine.Match) bool) *engine.Match { return w.load() }
