package gametest

import (
	"bytes"
	"encoding/json"
	"slices"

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
	loaded, err := games.All.Load(Save(t, m), slices.Clone(m.Players()))
	if err != nil {
		t.Fatalf("loading %s: %v", Save(t, m), err)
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
	changed, err := games.All.Load(bytes.Replace(Save(t, m), Rules(t, m), rules, 1), slices.Clone(m.Players()))
	if err != nil {
		t.Fatalf("loading a match with %s: %v", rules, err)
	}
	return changed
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
