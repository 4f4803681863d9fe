package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// packedRow is the width of a row in base 36: a guess times clues, plus its clue.
const packedRow = 3

// Pack writes a game's public history as a short text, so that a button can
// carry it after the game is gone.
func Pack(level Level, rows []Row) string {
	var packed strings.Builder
	packed.WriteString(strconv.Itoa(int(level)))
	for _, row := range rows {
		fmt.Fprintf(&packed, "%0*s", packedRow, strconv.FormatInt(int64(row.Guess*clues+int(row.Clue)), 36))
	}
	return packed.String()
}

// Unpack reads what Pack wrote.
func Unpack(packed string) (level Level, rows []Row, ok bool) {
	if len(packed)%packedRow != 1 {
		return 0, nil, false
	}
	level = Level(packed[0] - '0')
	for text := range slices.Chunk([]byte(packed[1:]), packedRow) {
		n, err := strconv.ParseUint(string(text), 36, 16)
		row := Row{Guess: int(n / clues), Clue: Clue(n % clues)}
		if err != nil || !level.allows(row.Guess) {
			return 0, nil, false
		}
		rows = append(rows, row)
	}
	return level, rows, level.Valid() && len(rows) <= level.Guesses()
}
