package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

func TestEveryKeyspaceHasOnePolicy(t *testing.T) {
	var declared, covered []string
	must(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		// An upgrade may name a keyspace that it deletes.
		if err != nil || !strings.HasSuffix(path, ".go") || regexp.MustCompile(`(_test|upgrade)\.go$`).MatchString(path) {
			return err
		}
		for _, found := range regexp.MustCompile(`Space(?: += |\(|: +)'(.)'`).FindAllSubmatch(got(os.ReadFile(path))(t), -1) {
			declared = append(declared, string(found[1]))
		}
		return nil
	}))
	for _, policy := range newStore(Options{}).policies {
		covered = append(covered, string(rune(policy.Space)))
	}
	slices.Sort(declared)
	slices.Sort(covered)
	equal(t, covered, declared)
	equal(t, slices.Compact(declared), covered) // No two subjects share a letter.
}

func TestEveryPolicySaysWhatBecomesOfItsRecords(t *testing.T) {
	for _, p := range newStore(Options{}).policies {
		exported, forgotten := p.Export != nil, p.Forget != nil || p.Blank != nil
		if p.Privacy == "" && (!exported || !forgotten) {
			t.Errorf("keyspace %c needs Export and Forget or Blank, or else a reason in Privacy", p.Space)
		}
		if p.Prune == nil && p.Lasts == "" {
			t.Errorf("keyspace %c needs Prune, or else to say how long it Lasts", p.Space)
		}
		if p.Scope == 0 {
			t.Errorf("keyspace %c needs a Scope, which says whether it is deleted with its server", p.Space)
		}
	}
}

// The sample fills every keyspace, so this holds each Scope to its word.
func TestADeletedServerLeavesNoRecordInAnyKeyspace(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		populate(s, home)
		populateFormat2(s, home)
		must(t, s.Servers.Removed(t.Context(), home, noon))
		s.tidy(noon.Add(keptServer), inNoServer)
		for _, pair := range s.dump() {
			equal(t, records.Space(pair.Key[0]), headerKeys)
		}
	})
}

// Ada has a record of every personal kind in the sample, so this holds each policy to its word.
func TestEveryPolicyDoesWhatItSays(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		populate(s, home)
		populateFormat2(s, home)
		populateOutsideServers(s)
		must(t, s.SetBanned(t.Context(), home, bob, true))
		for _, p := range s.policies {
			namesAda := slices.ContainsFunc(s.scan(p.Space.Key().All()), func(pair kv.Pair) bool {
				return traces(append(pair.Key, pair.Value...), ada) > 0
			})
			if namesAda && p.Privacy == records.NamesNobody {
				t.Errorf("keyspace %c names a player, and says that it does not", p.Space)
			}
			if p.Export == nil {
				continue
			}
			guild, export := home, &records.Export{}
			if p.Scope == records.Global {
				guild = 0
			}
			must(t, errors.Join(p.Export(t.Context(), guild, ada.ID, export), p.Export(t.Context(), guild, bob.ID, export)))
			if !export.Found {
				t.Errorf("keyspace %c exports nothing of the sample", p.Space)
			}
		}
	})
}

func TestDamageIsLoggedWithItsServerButNeverItsPlayer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		populate(s, home)
		populateOutsideServers(s)
		s.damage(preferenceKeys.Key(ada.ID), profileKeys.Key(home, ada.ID))
		got(s.Requester(t.Context(), home, ada.ID))(t)
		equal(t, strings.Count(s.log.String(), "damaged record"), 2)
		equal(t, strings.Count(s.log.String(), "guild=100"), 1)
		equal(t, traces(s.log.Bytes(), ada), 0)
	})
}
