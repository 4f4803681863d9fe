package servers

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// A Change is one setting's stored value before and after. A default is empty.
type Change struct {
	Name   string          `json:"name"`
	Was    json.RawMessage `json:"was,omitempty"`
	Became json.RawMessage `json:"became,omitempty"`
}

// A Snapshot holds settings by their stored names, so that every one can be compared
// and put back without being listed here.
type Snapshot map[string]json.RawMessage

// Snapshot returns the settings as they are at the moment.
func (s Settings) Snapshot() (snapshot Snapshot) {
	data, _ := json.Marshal(s) // Settings are plain data, so neither call can fail.
	_ = json.Unmarshal(data, &snapshot)
	return snapshot
}

// ChangesTo returns how later settings differ.
func (before Snapshot) ChangesTo(after Snapshot) (changes []Change) {
	either := maps.Clone(before)
	maps.Copy(either, after)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if !bytes.Equal(before[name], after[name]) {
			changes = append(changes, Change{name, before[name], after[name]})
		}
	}
	return changes
}

// Without returns the settings with some changes taken back. It reports false if one of
// those settings has changed again since.
func (s Settings) Without(changes []Change) (Settings, bool) {
	snapshot := s.Snapshot()
	for _, change := range changes {
		if !bytes.Equal(snapshot[change.Name], change.Became) {
			return s, false
		}
		snapshot[change.Name] = change.Was
	}
	former := Settings{change: s.change}
	data, err := json.Marshal(snapshot)
	if err != nil || json.Unmarshal(data, &former) != nil {
		return s, false
	}
	return former, true
}
