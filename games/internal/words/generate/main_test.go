package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sources is a tiny SCOWL, WordNet and review in one directory, by file name.
type sources map[string]string

func (s sources) addSense(word string, part partOfSpeech, rank, uses int, gloss string) {
	digit := map[partOfSpeech]int{noun: 1, verb: 2, adjective: 3, adverb: 4}[part]
	data := "data." + string(part)
	offset := len(s[data])
	s[data] += fmt.Sprintf("%08d 00 x 01 %s 0 000 | %s  \n", offset, word, gloss)
	s["index.sense"] += fmt.Sprintf("%s%%%d:00:00:: %08d %d %d\n", strings.ToLower(word), digit, offset, rank, uses)
}

func newSources() sources {
	s := sources{
		"data.adj":     "",
		"block.txt":    "# Weapons\nsword\n",
		"omit.txt":     "hint\n",
		"allow.tsv":    "\ufeffgiraffe\tan animal with a long neck\r\n\r\n",
		"override.tsv": "tiger\ta big striped cat\n",
		"themes.tsv":   "stripes\ttiger\nanimals\tgiraffe tiger\n",
	}
	for _, level := range []int{10, 20, 35, 40, 50} {
		s[fmt.Sprintf("english-words.%d", level)] = ""
		s[fmt.Sprintf("american-words.%d", level)] = ""
	}
	s["english-words.10"] = "cat\nhint\nparis\nsheath\nslowly\nsword\ntiger\nwalk\nwalking\n"
	s["american-words.35"] = "harbor\npyre\n"

	s.addSense("cat", noun, 1, 9, "too short to play")
	s.addSense("hint", noun, 1, 9, "an omitted word")
	s.addSense("Paris", noun, 1, 9, "a proper name")
	s.addSense("sheath", noun, 1, 9, "a cover for swords")
	s.addSense("slowly", adverb, 1, 9, "without speed")
	s.addSense("sword", noun, 1, 9, "a blocked word")
	s.addSense("tiger", noun, 1, 1, "a fierce person")
	s.addSense("walk", noun, 1, 3, "a stroll")
	s.addSense("walk", verb, 2, 5, "accompany someone")
	s.addSense("walk", verb, 1, 50, "go on foot")
	s.addSense("walking", noun, 1, 9, "an inflected form")
	s.addSense("harbor", noun, 1, 2, "a sheltered port")
	s.addSense("pyre", noun, 1, 1, "too rare to play")
	return s
}

func (s sources) generate(t *testing.T) (string, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range s {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out := filepath.Join(dir, "words.tsv")
	runErr := run(dir, dir, dir, out)
	table, _ := os.ReadFile(out) // a failed run leaves none
	return string(table), runErr
}

func TestGenerate(t *testing.T) {
	got, err := newSources().generate(t)
	if err != nil {
		t.Fatal(err)
	}
	want := "giraffe\tan animal with a long neck\tmedium\tanimals\n" +
		"harbor\ta sheltered port\tmedium\n" +
		"tiger\ta big striped cat\teasy\tanimals,stripes\n" +
		"walk\tto go on foot\thard\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("words.tsv (-want +got):\n%s", diff)
	}
}

func TestGenerateRefusesBadInput(t *testing.T) {
	for _, tc := range []struct {
		changed sources
		want    string
	}{
		{sources{"block.txt": "sword\nAxe,\n"}, `block.txt:2: "Axe," is not lower-case`},
		{sources{"allow.tsv": "giraffe a tall animal"}, "allow.tsv:1: want a word"},
		{sources{"override.tsv": "tiger\ta cat\ntiger\ta big cat"}, `override.tsv:2: "tiger" is listed twice`},
		{sources{"override.tsv": "tiger\ta tigerish cat"}, `override.tsv: tiger: "tigerish" in the meaning gives it away`},
		{sources{"override.tsv": "tiger\ta cat with swords"}, `"swords" in the meaning is blocked`},
		{sources{"override.tsv": "zebra\ta striped horse"}, "zebra: the filters leave it out"},
		{sources{"allow.tsv": "walk\tto go on foot"}, "walk: it is in the list already"},
		{sources{"allow.tsv": "swords\tlong blades"}, "swords: it is also blocked or omitted"},
		{sources{"themes.tsv": "animals\tzebra"}, "themes.tsv: zebra: it is not in the list"},
		{sources{"themes.tsv": "animals\ttiger tiger"}, `"tiger" is listed twice in animals`},
		{sources{"index.sense": "tiger%1:05:00:: 99999999 1 1\n"}, "index.sense: bad line"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			s := newSources()
			maps.Copy(s, tc.changed)
			table, err := s.generate(t)
			if err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("error %v, want one containing %q", err, tc.want)
			}
			if table != "" {
				t.Errorf("a failed run wrote %q", table)
			}
		})
	}
}
