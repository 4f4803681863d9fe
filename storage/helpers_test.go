package storage

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	bolt "go.etcd.io/bbolt"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/kv/kvtest"
	"parlor/storage/internal/records"
	"parlor/storage/scores"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

func TestMain(m *testing.M) {
	kvtest.SeedProperties(20)
	m.Run()
}

const (
	home, away ID = 100, 200 // servers
	lobby, den ID = 11, 12   // channels
)

var (
	// noon is on a Wednesday.
	noon = time.Date(2026, time.March, 11, 12, 0, 0, 0, time.UTC)

	ada = model.Player{ID: 731902846517283941, Name: "Ada Lovelace"}
	bob = model.Player{ID: 842013957628394052, Name: "Bob Frankston"}
	cyd = model.Player{ID: 953124068739405163, Name: "Cyd Charisse"}

	hangmanSlot = model.Name{Channel: lobby, Label: "hangman"}
	allTime     = scores.Leaderboard{Guild: home, Period: scores.AllTime}
)

func everywhere(ID) bool { return true }

func only(guild ID) func(ID) bool { return func(g ID) bool { return g == guild } }

func inEveryServer(ID) (member, known bool) { return true, true }

// engines make an empty database of each kind, and return its location.
var engines = []struct {
	name   string
	create func(testing.TB) string
}{
	{"bbolt", newPath},
	{"postgres", kvtest.Postgres},
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "parlor.db") }

// contract runs a test on each kind of database.
func contract(t *testing.T, test func(*testing.T, *rig)) {
	t.Parallel()
	for _, engine := range engines {
		t.Run(engine.name, func(t *testing.T) { test(t, openRig(t, engine.create(t))) })
	}
}

// A rig is a store under test. Its own methods fail the test on any error.
type rig struct {
	*Store
	t        testing.TB
	location string
	log      bytes.Buffer
}

func openRig(t testing.TB, location string) *rig {
	t.Helper()
	s := &rig{t: t, location: location}
	s.open()
	t.Cleanup(s.close)
	return s
}

func (s *rig) open() {
	s.t.Helper()
	store, err := Open(s.t.Context(), s.location, Options{Log: slog.New(slog.NewTextHandler(&s.log, nil))})
	must(s.t, err)
	s.Store = store
}

func (s *rig) close() { must(s.t, s.Close()) }

// damage spoils the checksum of stored records, behind the store's back.
func (s *rig) damage(keys ...records.Key) {
	s.t.Helper()
	for _, k := range keys {
		if len(s.scan(k.All())) == 0 {
			s.t.Fatalf("there is no record at %x to damage", k)
		}
	}
	if !s.db.IsFile() {
		for _, k := range keys {
			kvtest.Exec(s.t, s.location, fmt.Sprintf(`UPDATE parlor_records SET value = 'spoilt' WHERE key = '\x%x'`, k))
		}
		return
	}
	s.close()
	file, err := bolt.Open(s.location, 0o600, nil)
	must(s.t, err)
	for _, k := range keys {
		must(s.t, file.Update(func(tx *bolt.Tx) error { return tx.Bucket(k[:1]).Put(k, []byte("spoilt")) }))
	}
	must(s.t, file.Close())
	s.open()
}

// scan returns raw records, once the deferred writes are in.
func (s *rig) scan(keys kv.Range) []kv.Pair {
	s.t.Helper()
	must(s.t, s.db.Flush(s.t.Context()))
	return got(s.db.Scanner(s.t.Context())(keys, math.MaxInt32))(s.t)
}

// dump returns every raw record.
func (s *rig) dump() (pairs []kv.Pair) {
	s.t.Helper()
	must(s.t, s.db.Flush(s.t.Context()))
	got(s.db.Check(s.t.Context(), func(pair kv.Pair) error {
		pairs = append(pairs, pair)
		return nil
	}, nil))(s.t)
	return pairs
}

// wantEmpty fails if any of the keyspaces holds a record.
func (s *rig) wantEmpty(keyspaces ...records.Space) {
	s.t.Helper()
	for _, t := range keyspaces {
		for _, pair := range s.scan(t.Key().All()) {
			s.t.Errorf("keyspace %c still holds %x", t, pair.Key)
		}
	}
}

func (s *rig) wantNoSessions() {
	s.t.Helper()
	s.wantEmpty(sessionKeys, lagKeys, slotKeys, jobKeys)
}

// newSession returns an unsaved game of Ada's in the lobby, due a minute after noon.
func newSession(guild, id ID, slots ...model.Name) *sessions.Session {
	return &sessions.Session{
		Address: sessions.Address{Guild: guild, Session: id}, Channel: lobby, Deadline: noon.Add(time.Minute),
		Slots: slots, Players: []model.Player{ada}, State: []byte("first\nstate \x00\xff"),
	}
}

func (s *rig) apply(change Change) *sessions.Session {
	s.t.Helper()
	return got(s.Apply(s.t.Context(), change))(s.t)
}

func (s *rig) put(session *sessions.Session) *sessions.Session {
	s.t.Helper()
	return s.apply(Change{Guild: session.Guild, At: noon, Session: session})
}

// until saves a session with another deadline.
func (s *rig) until(session *sessions.Session, deadline time.Time) *sessions.Session {
	s.t.Helper()
	next := *session
	next.Deadline = deadline
	return s.put(&next)
}

func (s *rig) end(session *sessions.Session) *sessions.Session {
	s.t.Helper()
	return s.until(session, time.Time{})
}

func won(player model.Player, points int) model.Result {
	return model.Result{Player: player, Game: "hangman", Record: "hangman", Won: true, Points: points}
}

func (s *rig) finish(guild ID, at time.Time, results ...model.Result) {
	s.t.Helper()
	s.apply(Change{Guild: guild, At: at, Results: results})
}

func (s *rig) page(board scores.Leaderboard) []scores.Standing {
	s.t.Helper()
	return got(s.Scores.Standings(s.t.Context(), board, 0, 10))(s.t)
}

func (s *rig) due(now time.Time) []sessions.Ref {
	s.t.Helper()
	return s.deadlines(now, everywhere, math.MaxInt)
}

func (s *rig) unpainted() []sessions.Ref {
	s.t.Helper()
	return got(s.Sessions.Unpainted(s.t.Context(), everywhere))(s.t)
}

func (s *rig) recall(guild ID, name model.Name, at time.Time) string {
	s.t.Helper()
	return string(got(s.Memos.Get(s.t.Context(), guild, name, at))(s.t).Value)
}

func (s *rig) tidy(now time.Time, membership func(ID) (member, known bool)) {
	s.t.Helper()
	must(s.t, s.Tidy(s.t.Context(), now, membership))
}

func refs(games ...*sessions.Session) (all []sessions.Ref) {
	for _, session := range games {
		all = append(all, sessions.Ref{Address: session.Address, Channel: session.Channel})
	}
	return all
}

func season(guild ID, number int) scores.Leaderboard {
	return scores.Leaderboard{Guild: guild, Period: scores.Season{Number: number}.Period()}
}

// A failer is what testing.TB and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// got unwraps a call that must succeed: got(os.ReadFile(path))(t).
func got[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		t.Helper()
		must(t, err)
		return value
	}
}

// errOf unwraps a call that is expected to fail.
func errOf[T any](_ T, err error) error { return err }

func equal[T any](t failer, actual, want T) {
	t.Helper()
	if diff := cmp.Diff(want, actual, cmpopts.EquateEmpty(), cmp.AllowUnexported(servers.Settings{})); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func wantErr(t failer, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func wantErrText(t failer, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one that says %q", err, want)
	}
}

// unchanged fails if do alters a byte of the file at path.
func unchanged(t *testing.T, path string, do func()) {
	t.Helper()
	before := got(os.ReadFile(path))(t)
	do()
	if !slices.Equal(before, got(os.ReadFile(path))(t)) {
		t.Fatalf("%s was changed", path)
	}
}

func (s *rig) rollOverAll(now time.Time) {
	s.t.Helper()
	s.podiumsDue(now, everywhere)
}

func (s *rig) calendar() scores.Calendar {
	s.t.Helper()
	return got(s.Scores.Calendar(s.t.Context(), home))(s.t)
}
