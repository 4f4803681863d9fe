package rules

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
)

//go:generate go test -run TestTheBook -rebuild

// bookFile has the plans for the large sets that a game's first three guesses can leave,
// which are too slow to search for in a review.
// A row is a level, a fingerprint, a guess and a total.
//
//go:embed book.tsv
var bookFile string

const bookRow = "%d\t%016x\t%03d\t%d\n"

var books = sync.OnceValue(func() map[Level]map[uint64]plan {
	byLevel := map[Level]map[uint64]plan{InOrder: {}, Unordered: {}}
	for row := range strings.Lines(bookFile) {
		var level Level
		var key uint64
		var p plan
		if _, err := fmt.Sscanf(row, bookRow, &level, &key, &p.guess, &p.total); err != nil {
			panic(err) // The file is compiled in, so only a broken build gets here.
		}
		byLevel[level][key] = p
	}
	return byLevel
})
