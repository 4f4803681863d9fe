package storage

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/packs"
)

var (
	fish  = []model.Word{{Text: "pike"}}
	trees = []model.Word{{Text: "oak"}, {Text: "ash"}, {Text: "elm"}}
)

func digestOf(entries []model.Word) string {
	encoded, _ := json.Marshal(entries)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:8])
}

// upload saves home's pack named "words", and returns its digest.
func (s *rig) upload(entries []model.Word) string {
	s.t.Helper()
	must(s.t, s.Packs.Put(s.t.Context(), home, "words", "", entries))
	return got(s.Packs.List(s.t.Context(), home))(s.t)[0].Digest
}

func (s *rig) undo(digest string) (bool, error) {
	return s.Packs.Undo(s.t.Context(), home, "words", digest)
}

func TestADigestFollowsTheEntries(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		first := s.upload(fish)
		equal(t, len(first), 16)
		equal(t, s.upload([]model.Word{{Text: "pike", Hint: "Toothy"}}) == first, false)
		equal(t, s.upload(fish), first)
	})
}

func TestAPutPackIsUndoneOnce(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		added := s.upload(fish)
		equal(t, got(s.undo(added))(t), false)
		s.wantEmpty(packKeys, packEntryKeys, packUndoKeys)
		wantErr(t, errOf(s.undo(added)), ErrConflict)

		first, second, third := s.upload(fish), s.upload(birds), s.upload(trees)
		wantErr(t, errOf(s.undo(second)), ErrConflict)
		equal(t, got(s.undo(third))(t), true)
		for _, digest := range []string{first, second, third, ""} {
			wantErr(t, errOf(s.undo(digest)), ErrConflict)
		}
		equal(t, got(s.Packs.Words(t.Context(), home, "words"))(t), birds)
		equal(t, got(s.Packs.List(t.Context(), home))(t), []packs.Info{{Name: "words", Entries: len(birds), Digest: second}})
		s.wantEmpty(packUndoKeys)
	})
}

func TestAReplacedPackIsNotKeptForLong(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.upload(fish)
		digest := s.upload(birds)
		s.tidy(noon, inEveryServer)
		s.tidy(noon.Add(records.Day-time.Second), inEveryServer)
		equal(t, len(s.scan(packUndoKeys.Key().All())), 1)
		s.tidy(noon.Add(records.Day), inEveryServer)
		s.wantEmpty(packUndoKeys)
		wantErr(t, errOf(s.undo(digest)), ErrConflict)
		equal(t, got(s.Packs.Words(t.Context(), home, "words"))(t), birds)

		s.upload(trees)
		must(t, s.Packs.Remove(t.Context(), home, "words"))
		s.wantEmpty(packUndoKeys)

		s.upload(fish)
		s.upload(birds)
		must(t, s.Servers.Removed(t.Context(), home, noon))
		s.tidy(noon.Add(keptServer), inNoServer)
		equal(t, len(s.dump()), 1) // the header
	})
}

func TestUndoNeverRestoresDamage(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.upload(fish)
		digest := s.upload(birds)
		s.damage(packUndoKeys.Key(home).Text("words"))
		wantErr(t, errOf(s.undo(digest)), ErrDamaged)
		equal(t, got(s.Packs.Words(t.Context(), home, "words"))(t), birds)

		s.damage(packEntryKeys.Key(home).Text("words"))
		equal(t, got(s.undo(s.upload(trees)))(t), false)
		s.wantEmpty(packKeys, packEntryKeys, packUndoKeys)
	})
}

func TestAPacksLanguageIsKeptAndUndone(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		wantErr(t, errOf(s.Packs.Info(t.Context(), home, "words")), ErrNotFound)
		must(t, s.Packs.Put(t.Context(), home, "words", "pl", fish))
		polish := got(s.Packs.Info(t.Context(), home, "words"))(t)
		equal(t, polish.Language, "pl")

		plain := s.upload(fish)
		equal(t, got(s.Packs.Info(t.Context(), home, "words"))(t).Language, "")
		wantErr(t, errOf(s.undo(polish.Digest)), ErrConflict)
		equal(t, got(s.undo(plain))(t), true)
		equal(t, got(s.Packs.List(t.Context(), home))(t), []packs.Info{polish})
	})
}
