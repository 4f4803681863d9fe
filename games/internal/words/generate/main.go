// Generate builds words.tsv from SCOWL, which says how familiar a word is,
// WordNet, which says what it means, and the review files beside this program,
// which have the last word. The same inputs always give the same bytes.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"parlor/games/internal/words"
)

func main() {
	scowlDir := flag.String("scowl", "/usr/share/dict/scowl", "`directory` of SCOWL's word lists")
	wordnetDir := flag.String("wordnet", "", "`directory` of WordNet 3.1's index.sense and data files (required)")
	reviewDir := flag.String("review", ".", "`directory` of the review files")
	out := flag.String("out", "../words.tsv", "`file` to write")
	flag.Parse()

	if err := run(*scowlDir, *wordnetDir, *reviewDir, *out); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run(scowlDir, wordnetDir, reviewDir, out string) error {
	if wordnetDir == "" {
		return errors.New("-wordnet must name the directory of WordNet's data files")
	}
	levels, err := readSCOWL(os.DirFS(scowlDir))
	if err != nil {
		return fmt.Errorf("SCOWL in %s: %w", scowlDir, err)
	}
	senses, err := readWordNet(os.DirFS(wordnetDir))
	if err != nil {
		return fmt.Errorf("WordNet in %s: %w", wordnetDir, err)
	}
	rev, err := readReview(os.DirFS(reviewDir))
	if err != nil {
		return fmt.Errorf("review files in %s: %w", reviewDir, err)
	}
	entries, err := build(levels, senses, rev)
	if err != nil {
		return err
	}
	return os.WriteFile(out, []byte(format(entries)), 0o644)
}

// format writes the table that package words reads.
func format(entries []words.Entry) string {
	var table strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&table, "%s\t%s\t%s", e.Word, e.Meaning, e.Difficulty)
		if len(e.Themes) > 0 {
			fmt.Fprintf(&table, "\t%s", strings.Join(e.Themes, ","))
		}
		table.WriteByte('\n')
	}
	return table.String()
}
