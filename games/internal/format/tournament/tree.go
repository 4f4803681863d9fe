package tournament

import (
	"fmt"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/text"
)

const (
	// treeField is the largest field whose tree fits a phone.
	treeField = 8
	// pairingsShown is how many of a larger round's pairings are listed.
	pairingsShown = 16
	// pairingsSpoken is the same, for the Text look.
	pairingsSpoken = 8
	// rowWidth is the room for each of a listed pairing's names.
	rowWidth = (layout.BlockWidth - len(" v ")) / 2
	// legendRoom leaves enough of a message for the lines under the legend.
	legendRoom = 1000
)

// draw adds the bracket: as a tree from the last eight on, and until then as a list.
func (b bracket) draw(c *engine.Canvas) {
	switch first := slices.IndexFunc(b[:b.number()], func(field []int) bool { return len(field) <= treeField }); {
	case c.Look == layout.Text:
		for _, i := range b.listed(pairingsSpoken) {
			c.Line(b.spoken(c, i))
		}
	case first >= 0:
		b[first:].drawTree(c)
	default:
		b.drawRows(c)
	}
}

func (b bracket) drawRows(c *engine.Canvas) {
	pairings := b.listed(pairingsShown)
	var seats []int
	for _, i := range pairings {
		pair := b.pair(b.number(), i)
		seats = append(seats, pair[:]...)
	}
	labels, legend := labelSeats(c, seats, rowWidth)
	var lines []string
	for _, i := range pairings {
		lines = append(lines, b.row(labels, i))
	}
	c.Block(lines)
	drawLegend(c, legend)
}

// labelSeats returns what stands for each seat in a code block. Where a name cannot,
// the seat's number does, and the legend says whose it is.
func labelSeats(c *engine.Canvas, seats []int, width int) (labels map[int]string, legend []string) {
	labels = map[int]string{nobody: layout.Clip(c.Say(text.New("tournament.bye")), width)}
	seats = slices.DeleteFunc(slices.Sorted(slices.Values(seats)), func(seat int) bool { return seat < 0 })
	numbers := make([]string, len(seats))
	for i, seat := range seats {
		numbers[i] = seatNumber(c, seat)
	}
	for i, label := range c.Labels(seats, width) {
		if label == "" || slices.Contains(numbers, label) { // A player may call themselves "No. 2".
			label = numbers[i]
			legend = append(legend, label+" "+c.Say(c.NameAt(seats[i])))
		}
		labels[seats[i]] = label
	}
	return labels, legend
}

func seatNumber(c *engine.Canvas, seat int) string {
	return c.Say(text.New("tournament.player").Int("Number", seat+1))
}

func drawLegend(c *engine.Canvas, legend []string) {
	if !c.Discreet {
		c.List(legend, legendRoom, func(list text.Message) text.Message { return list })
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
func (b bracket) row(labels map[int]string, i int) string {
	pair, sign := b.pair(b.number(), i), ">"
	switch b.winners()[i] {
	case pending:
		sign = "v"
	case nobody:
		sign = "x"
	case pair[1]:
		pair[0], pair[1] = pair[1], pair[0]
	}
	return fmt.Sprintf("%*s %s %s", rowWidth, labels[pair[0]], sign, labels[pair[1]])
}

// drawTree gives each place a line of its own, between those of the two that feed it:
//
//	Ann ---.
//	       +-Ann ---.
//	Bob ---'        |
func (b bracket) drawTree(c *engine.Canvas) {
	var depth int
	for size := len(b[0]); size > 1; size /= 2 {
		depth++
	}
	width := (layout.BlockWidth - len("+-*")) / depth
	labels, legend := labelSeats(c, b[0], width-len(" -"))

	var branch func(level, i int) []string
	branch = func(level, i int) []string {
		own := b.entry(labels, level, i, level == depth)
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
	c.Block(branch(depth, 0))
	drawLegend(c, legend)
}

// entry is what stands at one place of the tree. The root has room only for a star.
func (b bracket) entry(labels map[int]string, level, i int, isRoot bool) string {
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
	}
	return labels[seat] + " "
}

func dashed(line string, width int) string {
	return line + strings.Repeat("-", max(0, width-layout.Columns(line)))
}
