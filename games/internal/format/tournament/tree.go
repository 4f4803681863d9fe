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
	// treeWidth is the widest code block that fits a card on a phone.
	treeWidth = 28
	// pairingsShown is how many pairings are listed where there is no tree.
	pairingsShown = 8
	// legendRoom leaves enough of a message for the lines under the legend.
	legendRoom = 1000
)

// draw adds the bracket: as a tree from the last eight on, and until then as a list.
func (b bracket) draw(c *engine.Canvas) {
	first := slices.IndexFunc(b[:b.number()], func(field []int) bool { return len(field) <= treeField })
	if first >= 0 && c.Look != layout.Text {
		b[first:].drawTree(c)
		return
	}
	for _, i := range b.listed() {
		c.Line(b.describe(c, i))
	}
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

// listed returns the round's pairings of two players, those being played first.
func (b bracket) listed() []int {
	pairings := b.undecided()
	for i, winner := range b.winners() {
		if pair := b.pair(b.number(), i); winner != pending && !slices.Contains(pair[:], nobody) {
			pairings = append(pairings, i)
		}
	}
	return pairings[:min(len(pairings), pairingsShown)]
}

func (b bracket) describe(c *engine.Canvas, i int) text.Message {
	switch pair, winner := b.pair(b.number(), i), b.winners()[i]; winner {
	case pending:
		return c.Marked("⏳", text.New("tournament.plays").Nest("First", c.NameAt(pair[0])).Nest("Second", c.NameAt(pair[1])))
	case nobody:
		return c.Marked("💤", text.New("tournament.both_out").Nest("First", c.NameAt(pair[0])).Nest("Second", c.NameAt(pair[1])))
	default:
		return c.Marked("✅", text.New("tournament.beat").Nest("Winner", c.NameAt(winner)).Nest("Loser", c.NameAt(pair[0]+pair[1]-winner)))
	}
}

// drawTree gives each place a line of its own, between those of the two that feed it:
//
//	Ann ---.
//	       +Ann ----.
//	Bob ---'        |
func (b bracket) drawTree(c *engine.Canvas) {
	var depth int
	for size := len(b[0]); size > 1; size /= 2 {
		depth++
	}
	width := (treeWidth - len("*")) / depth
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
		return slices.Concat(above, []string{strings.Repeat(" ", joint) + own}, below)
	}
	c.Block(branch(depth, 0))
	if !c.Discreet {
		c.List(legend, legendRoom, func(list text.Message) text.Message { return list })
	}
}

// entry is what stands at one place of the tree. The root has room only for a star.
func (b bracket) entry(labels map[int]string, level, i int, isRoot bool) string {
	seat := pending
	if level < len(b) {
		seat = b[level][i]
	}
	switch {
	case isRoot && seat >= 0:
		return "*"
	case isRoot:
		return "?"
	case seat == pending:
		return "+"
	case level == 0:
		return labels[seat] + " "
	}
	return "+" + labels[seat] + " "
}

func dashed(line string, width int) string {
	return line + strings.Repeat("-", max(0, width-layout.Columns(line)))
}
