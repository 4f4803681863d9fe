package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parlor/games/model"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/storage"
)

// wantPlay plays on a file, which must not change by a byte if it is refused.
func wantPlay(t *testing.T, path string, allowed bool) {
	t.Helper()
	before, err := os.ReadFile(path)
	must(t, err)
	err = playCommand{DB: path}.Run(&process{ctx: t.Context(), stdin: strings.NewReader(""), stdout: io.Discard, stderr: io.Discard})
	if allowed {
		must(t, err)
		return
	}
	if err == nil || !strings.Contains(err.Error(), "belongs to a bot on Discord") {
		t.Errorf("got %v, want a refusal", err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) || len(setAsideCopies(path)) > 0 {
		t.Error("the file was changed or upgraded")
	}
}

func TestPlayOpensOnlyWhatTheTerminalWrote(t *testing.T) {
	t.Parallel()
	const realServer = 613425648685547541
	ada, bob := model.Player{ID: 731902846517283941, Name: "Ada"}, model.Player{ID: uint64(localdiscord.UserID("bob")), Name: "Bob"}
	localServer := uint64(localdiscord.GuildID("Club"))
	for name, c := range map[string]struct {
		use     storage.Use
		players map[storage.ID]model.Player
		allowed bool
	}{
		"nobody":                  {"", nil, true},
		"the terminal's":          {"", map[storage.ID]model.Player{localServer: bob, 0: bob}, true},
		"marked by the terminal":  {storage.UsedInTerminal, map[storage.ID]model.Player{localServer: {}}, true},
		"a real server":           {"", map[storage.ID]model.Player{realServer: ada}, false},
		"a server with no player": {"", map[storage.ID]model.Player{realServer: {}}, false},
		"only direct messages":    {"", map[storage.ID]model.Player{0: ada}, false},
		"both":                    {"", map[storage.ID]model.Player{localServer: bob, realServer: ada}, false},
		"marked by a bot":         {storage.UsedOnDiscord, nil, false},
	} {
		t.Run(name, func(t *testing.T) {
			path := testdb.File(t)
			store, err := storage.Open(t.Context(), path, storage.Options{})
			must(t, err)
			for guild, player := range c.players {
				_, err := store.Apply(t.Context(), storage.Change{Guild: guild, At: time.Now(), Personal: guild == 0, Results: []model.Result{{Player: player, Game: "hangman"}}})
				must(t, err)
			}
			must(t, store.MarkUse(t.Context(), c.use))
			must(t, store.Close())
			wantPlay(t, path, c.allowed)
		})
	}
}

// The upgrade tests' files were played on the local Discord, as the terminal's are.
func TestPlayTellsTheFilesOfEarlierReleasesApart(t *testing.T) {
	t.Parallel()
	for fixture, allowed := range map[string]bool{
		"storage/testdata/format1.db.gz":                       false,
		"storage/testdata/format2.db.gz":                       false,
		"cmd/internal/endurance/testdata/e013709/parlor.db.gz": true,
		"cmd/internal/endurance/testdata/0720b48/parlor.db.gz": true,
	} {
		t.Run(fixture, func(t *testing.T) {
			packed, err := os.ReadFile(filepath.Join(root, fixture))
			must(t, err)
			unpacker, err := gzip.NewReader(bytes.NewReader(packed))
			must(t, err)
			data, err := io.ReadAll(unpacker)
			must(t, err)
			path := testdb.File(t)
			must(t, os.WriteFile(path, data, 0o600))
			wantPlay(t, path, allowed)
		})
	}
}
