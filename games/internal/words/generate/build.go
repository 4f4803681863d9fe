package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"parlor/games/internal/words"
)

// minUses is how often WordNet must have seen a word above levelCommon for it
// to count as familiar.
const minUses = 2

// build makes the dictionary, in alphabetical order.
func build(levels map[string]int, senses map[string][]sense, rev review) ([]words.Entry, error) {
	meanings := make(map[string]string)
	for word, level := range levels {
		if rev.block.has(word) || rev.omit[word] || !familiar(level, senses[word]) || inflected(word, senses) {
			continue
		}
		// WordNet defines most adverbs by their adjective, which is no hint.
		if s := everydaySense(senses[word]); s.part != adverb {
			if meaning, ok := meaningOf(word, s, rev.block); ok {
				meanings[word] = meaning
			}
		}
	}
	if err := applyReview(meanings, rev); err != nil {
		return nil, err
	}

	chosen := slices.Sorted(maps.Keys(meanings))
	misses := solverMisses(slices.AppendSeq(slices.Clone(chosen), maps.Keys(levels)))
	entries := make([]words.Entry, len(chosen))
	for i, word := range chosen {
		level, listed := levels[word]
		if !listed {
			level = levelLarge
		}
		entries[i] = words.Entry{
			Word:       word,
			Meaning:    meanings[word],
			Difficulty: difficulty(misses[word], naiveMisses(word), level),
			Themes:     rev.themes[word],
		}
	}
	return entries, nil
}

func familiar(level int, senses []sense) bool {
	return len(senses) > 0 && (level <= levelCommon || level <= levelKnown && totalUses(senses) >= minUses)
}

func inflected(word string, senses map[string][]sense) bool {
	return slices.ContainsFunc(baseForms(word), func(base string) bool { return len(senses[base]) > 0 })
}

// applyReview puts the review's own meanings into those that the filters chose.
// It reports every line that breaks a rule or no longer does what its file says.
func applyReview(meanings map[string]string, rev review) error {
	var errs []error
	apply := func(file string, own map[string]string, wantChosen bool, otherwise string) {
		for _, word := range slices.Sorted(maps.Keys(own)) {
			err := checkMeaning(word, own[word], rev.block)
			if _, chosen := meanings[word]; rev.block.has(word) || rev.omit[word] {
				err = errors.New("it is also blocked or omitted")
			} else if err == nil && chosen != wantChosen {
				err = errors.New(otherwise)
			}
			if err != nil {
				errs = append(errs, fmt.Errorf("%s: %s: %w", file, word, err))
			}
			meanings[word] = own[word]
		}
	}
	apply("override.tsv", rev.override, true, "the filters leave it out; move it to allow.tsv")
	apply("allow.tsv", rev.allow, false, "it is in the list already; move it to override.tsv")

	for _, word := range slices.Sorted(maps.Keys(rev.themes)) {
		if _, chosen := meanings[word]; !chosen {
			errs = append(errs, fmt.Errorf("themes.tsv: %s: it is not in the list; add it to allow.tsv", word))
		}
	}
	return errors.Join(errs...)
}
