package tournament

import (
	"fmt"
	"slices"
	"strings"

	"parlor/games/internal/engine"
	"parlor/games/internal/layout"
	"parlor/games/text"
)

const (
	// treeField is the largest field whose tree fits a phone.
	treeField = 8
	// pairingsShown is how many of a larger round's pairings are listed.
	pairingsShown = 16
	// pairingsSpoken is the same, for the Text look.
	pairingsSpoken = 8
)

// draw adds the bracket: as a tree from the last eight on, and until then as a list.
func (b bracket) draw(c *engine.Canvas) {
	switch first := slices.IndexFunc(b[:b.number()], func(field []int) bool { return len(field) <= treeField }); {
	case c.Look == layout.Text:
		for _, i := range b.listed(pairingsSpoken) {
			c.Line(b.spoken(c, i))
		}
	case first >= 0:
		c.Block("", b[first:].tree(c))
	default:
		var lines []string
		for _, i := range b.listed(pairingsShown) {
			lines = append(lines, b.row(c, i))
		}
		c.Block("", lines)
	}
}

// listed returns the round's pairings of two players, those being played first.
func (b bracket) listed(most int) []int {
	pairings := b.undecided()
	for i, winner := range b.winners() {
		if pair := b.pair(b.number(), i); winner != pending && !slices.Contains(pair[:], nobody) {
			pairings = append(pairings, i)
		}
	}
	return pairings[:min(len(pairings), most)]
}

func (b bracket) spoken(c *engine.Canvas, i int) text.Message {
	switch pair, winner := b.pair(b.number(), i), b.winners()[i]; winner {
	case pending:
		return text.New("tournament.plays").Nest("First", c.NameAt(pair[0])).Nest("Second", c.NameAt(pair[1]))
	case nobody:
		return text.New("tournament.both_out").Nest("First", c.NameAt(pair[0])).Nest("Second", c.NameAt(pair[1]))
	default:
		return text.New("tournament.beat").Nest("Winner", c.NameAt(winner)).Nest("Loser", c.NameAt(pair[0]+pair[1]-winner))
	}
}

// row puts "v" between two who are playing, and ">" after a winner.
func (b bracket) row(c *engine.Canvas, i int) string {
	const width = (layout.BlockWidth - len(" v ")) / 2
	pair, sign := b.pair(b.number(), i), ">"
	switch b.winners()[i] {
	case pending:
		sign = "v"
	case nobody:
		sign = "x"
	case pair[1]:
		pair[0], pair[1] = pair[1], pair[0]
	}
	return fmt.Sprintf("%*s %s %s", width, layout.Clip(label(c, pair[0]), width), sign, layout.Clip(label(c, pair[1]), width))
}

// tree gives each place a line of its own, between those of the two that feed it:
//
//	Ann ---.
//	       +-Ann ---.
//	Bob ---'        |
func (b bracket) tree(c *engine.Canvas) []string {
	var depth int
	for size := len(b[0]); size > 1; size /= 2 {
		depth++
	}
	width := (layout.BlockWidth - len("+-*")) / depth

	var branch func(level, i int) []string
	branch = func(level, i int) []string {
		own := b.entry(c, level, i, width, level == depth)
		if level == 0 {
			return []string{own}
		}
		joint := level * width
		above, below := branch(level-1, 2*i), branch(level-1, 2*i+1)
		for row := range len(above) / 2 {
			above[len(above)-1-row] = fmt.Sprintf("%-*s|", joint, above[len(above)-1-row])
			below[row] = fmt.Sprintf("%-*s|", joint, below[row])
		}
		above[len(above)/2] = dashed(above[len(above)/2], joint) + "."
		below[len(below)/2] = dashed(below[len(below)/2], joint) + "'"
		return slices.Concat(above, []string{strings.Repeat(" ", joint) + "+" + own}, below)
	}
	return branch(depth, 0)
}

// entry is what stands at one place of the tree. The root has room only for a star.
func (b bracket) entry(c *engine.Canvas, level, i, width int, isRoot bool) string {
	seat := pending
	if level < len(b) {
		seat = b[level][i]
	}
	switch {
	case isRoot && seat >= 0:
		return "-*"
	case isRoot:
		return "-?"
	case seat == pending:
		return ""
	case seat == nobody:
		return layout.Clip(c.Say(text.New("tournament.bye")), width-2) + " "
	}
	return layout.Clip(label(c, seat), width-2) + " "
}

func dashed(line string, width int) string {
	return line + strings.Repeat("-", max(0, width-layout.Columns(line)))
}
