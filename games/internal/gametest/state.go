package gametest

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"parlor/games/model"

	"parlor/games/engine"

	"parlor/games"
)

// Save returns a match's state.
func Save(t Tester, m *engine.Match) []byte {
	t.Helper()
	state, err := m.Save()
	if err != nil {
		t.Fatalf("saving: %v", err)
	}
	return state
}

// Reload returns a copy of a match, made by saving and loading it.
func Reload(t Tester, m *engine.Match) *engine.Match {
	t.Helper()
	return load(t, Save(t, m), m)
}

// load returns the match that state holds, with the players of another.
func load(t Tester, state []byte, other *engine.Match) *engine.Match {
	t.Helper()
	loaded, err := games.All.Load(state, slices.Clone(other.Players()))
	if err != nil {
		t.Fatalf("loading %s: %v", state, err)
	}
	return loaded
}

// Rules returns the part of a saved match that holds its secrets, which every
// game keeps under the key "rules". It is nil for a game that has none.
func Rules(t Tester, m *engine.Match) json.RawMessage {
	_, rest, found := bytes.Cut(Save(t, m), []byte(`"rules":`))
	if !found {
		return nil
	}
	var rules json.RawMessage
	if err := json.NewDecoder(bytes.NewReader(rest)).Decode(&rules); err != nil {
		t.Fatalf("%s: %v", rest, err)
	}
	return rules
}

// WithRules returns a copy of a match that has other Rules.
func WithRules(t Tester, m *engine.Match, rules json.RawMessage) *engine.Match {
	return load(t, bytes.Replace(Save(t, m), Rules(t, m), rules, 1), m)
}

// Decode reads JSON that must be well formed.
func Decode[T any](t Tester, data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return value
}

// Encode writes a value as JSON.
func Encode[T any](t Tester, value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatalf("%v: %v", value, err)
	}
	return data
}

// SecretOf returns the secret that a player of a duel or a tournament has, by letting a
// copy of the match run out and reading their board.
func (g *Game) SecretOf(player model.Player) string {
	g.T.Helper()
	server := *g.Server
	server.Memos, server.Random, server.Results, server.Practice = maps.Clone(g.Memos), Seeded(1), nil, nil
	copied := &Game{Server: &server, Match: Reload(g.T, g.Match)}
	server.Stored, server.newest = &server, copied
	play := copied.Button("Play")
	copied.Expire()
	return answerOn(server.Use(player, play).Reply.Text())
}
