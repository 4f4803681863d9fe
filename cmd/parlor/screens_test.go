package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// An album keeps what the bot shows in a transcript, for a tool that draws messages.
// It keeps nothing without a folder.
type album struct {
	folder, transcript string
	steps              int
	saved              map[*localdiscord.Message]bool
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// save writes the bot's messages that a typed line added or changed, as an array of message bodies.
func (a *album) save(line string, seat localdiscord.Seat) error {
	if a.folder == "" {
		return nil
	}
	type body struct {
		Content    string                   `json:"content,omitempty"`
		Components []localdiscord.Component `json:"components,omitempty"`
	}
	var bodies []body
	for _, m := range seat.Messages() {
		if m.Author.Bot && !a.saved[m] {
			a.saved[m] = true
			bodies = append(bodies, body{m.Content, m.Components})
		}
	}
	if a.steps++; len(bodies) == 0 {
		return nil
	}
	data, err := json.MarshalIndent(bodies, "", "\t")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(a.folder, 0o750); err != nil {
		return err
	}
	typed := strings.Trim(notInFileName.ReplaceAllString(strings.ToLower(line), "-"), "-")
	return os.WriteFile(filepath.Join(a.folder, fmt.Sprintf("%s-%03d-%.30s.json", a.transcript, a.steps, typed)), data, 0o600)
}
