package storage

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"parlor/storage/internal/records"
	"parlor/storage/players"
)

var writeFixture = flag.Bool("write-fixture", false, "add a fixture of the current format to testdata")

// newestReleasedFormat goes up in the commit that adds that format's fixture.
const newestReleasedFormat = 3

// fixtureKeyspaces are those that hold records in each format's fixture, once it is upgraded.
var fixtureKeyspaces = map[int]string{
	1: "abcdeghiklmoprsuwx",
	2: "ACSabcdefghiklmnopqrsuvwxyz",
	3: "ACDHPRSabcdefghiklmnopqrsuvwxyz",
}

func fixturePath(format int) string {
	return filepath.Join("testdata", fmt.Sprintf("format%d.db.gz", format))
}

// Each fixture holds the sample of its format, and the removal of away at noon. It
// is written once, by the release that brought in its format, and never again.
func TestEveryFormatOpensWhole(t *testing.T) {
	if *writeFixture {
		addFixture(t, fixturePath(len(migrations)+1))
	}
	for format := 1; format <= newestReleasedFormat; format++ {
		wantFixture(t, fixturePath(format), format, fixtureKeyspaces[format])
	}
}

func TestANewFixtureWouldHoldEveryKeyspace(t *testing.T) {
	path, format := filepath.Join(t.TempDir(), "fixture.db.gz"), len(migrations)+1
	addFixture(t, path)

	var declared []byte
	for _, policy := range newStore(Options{}).policies {
		declared = append(declared, byte(policy.Space))
	}
	// Nobody is forgotten in the sample.
	declared = slices.DeleteFunc(declared, func(t byte) bool { return records.Space(t) == forgottenKeys })
	slices.Sort(declared)
	wantFixture(t, path, format, string(declared))
}

func wantFixture(t *testing.T, fixture string, format int, wantKeyspaces string) {
	path, packed := newPath(t), got(os.ReadFile(fixture))(t)
	must(t, os.WriteFile(path, got(io.ReadAll(got(gzip.NewReader(bytes.NewReader(packed)))(t)))(t), 0o600))
	equal(t, got(Check(t.Context(), path, nil, nil))(t).Format, format)

	s := openRig(t, path)
	var keyspaces []byte
	for _, pair := range s.dump() {
		keyspaces = append(keyspaces, pair.Key[0])
	}
	equal(t, string(slices.Compact(keyspaces)), wantKeyspaces)
	wantSample(s, home)
	if format >= 2 {
		wantFormat2(s)
	}

	// The remaining records show only in what they make happen.
	must(t, s.Forget(t.Context(), cyd.ID))
	equal(t, got(s.Players.Profile(t.Context(), home, cyd.ID))(t), players.Profile{Excluded: true})
	servers := len(s.scan(serverKeys.Key().All()))
	s.tidy(noon.Add(keptServer), inNoServer)
	equal(t, len(s.scan(serverKeys.Key().All())), servers-1)
	equal(t, s.keeps(home), true)
}

func addFixture(t *testing.T, path string) {
	s := openRig(t, newPath(t))
	populateEverything(s)
	must(t, s.Servers.Removed(t.Context(), away, noon))
	s.close()
	_, _, err := Compact(t.Context(), s.location, nil)
	must(t, err)

	file := got(os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))(t)
	packer := gzip.NewWriter(file)
	got(packer.Write(got(os.ReadFile(s.location))(t)))(t)
	must(t, errors.Join(packer.Close(), file.Close()))
}
