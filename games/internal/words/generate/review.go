package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// review is the outcome of reading the list. Each file says what belongs in it.
type review struct {
	block    blockList           // block.txt
	omit     wordSet             // omit.txt
	allow    map[string]string   // allow.tsv: meaning by word
	override map[string]string   // override.tsv: meaning by word
	themes   map[string][]string // themes.tsv: sorted theme names by word
}

type wordSet map[string]bool

// blockList holds the words that may be neither drawn nor used in a meaning.
type blockList wordSet

// has reports whether word is blocked, or is an inflection of one that is.
func (b blockList) has(word string) bool {
	return b[word] || slices.ContainsFunc(baseForms(word), func(base string) bool { return b[base] })
}

func readReview(dir fs.FS) (review, error) {
	block, blockErr := readWords(dir, "block.txt")
	omit, omitErr := readWords(dir, "omit.txt")
	allow, allowErr := readMeanings(dir, "allow.tsv")
	override, overrideErr := readMeanings(dir, "override.tsv")
	themes, themesErr := readThemes(dir, "themes.tsv")
	return review{blockList(block), omit, allow, override, themes},
		errors.Join(blockErr, omitErr, allowErr, overrideErr, themesErr)
}

// readWords reads words separated by white space.
func readWords(dir fs.FS, name string) (wordSet, error) {
	set := make(wordSet)
	return set, eachLine(dir, name, func(line string) error {
		for word := range strings.FieldsSeq(line) {
			// Anything else would match no word, and so let one through unnoticed.
			if !slices.Equal(tokens(word), []string{word}) {
				return fmt.Errorf("%q is not lower-case a to z", word)
			}
			set[word] = true
		}
		return nil
	})
}

// readMeanings reads lines of a word, a tab and its meaning.
func readMeanings(dir fs.FS, name string) (map[string]string, error) {
	meanings := make(map[string]string)
	return meanings, eachLine(dir, name, func(line string) error {
		word, meaning, ok := strings.Cut(line, "\t")
		if !ok || !playable.MatchString(word) {
			return errors.New("want a word of four or more letters a to z, a tab and a meaning")
		}
		if _, seen := meanings[word]; seen {
			return fmt.Errorf("%q is listed twice", word)
		}
		meanings[word] = meaning
		return nil
	})
}

// readThemes reads lines of a theme, a tab and some of its words.
func readThemes(dir fs.FS, name string) (map[string][]string, error) {
	themes := make(map[string][]string)
	return themes, eachLine(dir, name, func(line string) error {
		theme, members, ok := strings.Cut(line, "\t")
		if !ok || !playable.MatchString(theme) {
			return errors.New("want a theme of four or more letters a to z, a tab and its words")
		}
		for word := range strings.FieldsSeq(members) {
			at, seen := slices.BinarySearch(themes[word], theme)
			if seen {
				return fmt.Errorf("%q is listed twice in %s", word, theme)
			}
			themes[word] = slices.Insert(themes[word], at, theme)
		}
		return nil
	})
}

// eachLine calls read for every line that is neither blank nor a # comment,
// and reports all their errors.
func eachLine(dir fs.FS, name string, read func(line string) error) error {
	data, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	var errs []error
	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if err := read(line); err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", name, i+1, err))
		}
	}
	return errors.Join(errs...)
}
