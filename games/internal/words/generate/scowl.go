package main

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

// SCOWL sorts words into levels: the higher, the rarer.
const (
	levelCommon   = 20
	levelFamiliar = 35
	levelKnown    = 40
	levelLarge    = 50
)

// playable matches the spellings that the dictionary may hold.
var playable = regexp.MustCompile(`^[a-z]{4,}$`)

// readSCOWL returns the level of each playable American English word up to
// levelLarge.
func readSCOWL(dir fs.FS) (map[string]int, error) {
	levels := make(map[string]int)
	for _, level := range []int{10, levelCommon, levelFamiliar, levelKnown, levelLarge} {
		for _, list := range []string{"english", "american"} {
			data, err := fs.ReadFile(dir, fmt.Sprintf("%s-words.%d", list, level))
			if err != nil {
				return nil, err
			}
			for word := range strings.FieldsSeq(string(data)) {
				if _, seen := levels[word]; !seen && playable.MatchString(word) {
					levels[word] = level
				}
			}
		}
	}
	return levels, nil
}
