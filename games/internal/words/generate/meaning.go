package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const maxMeaning = 100

var (
	// plainText leaves out every character that Discord's markdown acts on.
	plainText = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9 ,;'-]*$`)
	aside     = regexp.MustCompile(`\s*\([^)]*\)`)
	// examples matches a trailing list, which is long and seldom helps.
	examples = regexp.MustCompile(`,? (e\.g\.|i\.e\.).*|:.*|,? etc\.?$| ?--.*`)
)

// meaningOf turns a sense's gloss into a hint: its first clause that is fit to
// be one.
func meaningOf(word string, s sense, block blockList) (string, bool) {
	definition, _, _ := strings.Cut(s.gloss, `"`)
	for clause := range strings.SplitSeq(aside.ReplaceAllString(definition, ""), ";") {
		clause = strings.Join(strings.Fields(examples.ReplaceAllString(clause, "")), " ")
		clause = strings.Trim(clause, " ,.")
		if s.part == verb && !strings.HasPrefix(clause, "to ") {
			clause = "to " + clause
		}
		if checkMeaning(word, clause, block) == nil {
			return clause, true
		}
		// A noun's later clauses are remarks ("found in Asia"), not definitions.
		if s.part == noun {
			break
		}
	}
	return "", false
}

// checkMeaning holds every hint, from WordNet or the review, to the same rules.
func checkMeaning(word, meaning string, block blockList) error {
	switch {
	case len(meaning) > maxMeaning:
		return fmt.Errorf("meaning is longer than %d characters", maxMeaning)
	case !plainText.MatchString(meaning):
		return errors.New("meaning is not plain text")
	case len(tokens(meaning)) < 2:
		return errors.New("meaning is a single word")
	}
	if token, found := leak(word, meaning); found {
		return fmt.Errorf("%q in the meaning gives it away", token)
	}
	for _, token := range tokens(meaning) {
		if block.has(token) {
			return fmt.Errorf("%q in the meaning is blocked", token)
		}
	}
	return nil
}
