package games

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parlor/games/internal/bagels"
)

const bagelsName = "bagels"

var bagelsKind = kind{
	name:  bagelsName,
	title: "Bagels",
	ranks: true,
	help: "**`/bagels`** Find a number from clues. Level 1 is 1 to 99, too low or too high. Level 2 is three different digits, " +
		"with a clue for each: Fermi is the right place, Pico the wrong place, Bagels absent. For 431, the guess `541` gets " +
		"Bagels Pico Fermi. Level 3 doesn't say which digit a clue is for.",
	options: []string{"level", "solo"},
	slots:   channelSlot,
	start:   startBagels,
	blank:   blankShared,
	stats:   bagelsStats,
	lasting: map[Verb]func(*turn, Move) error{review: reviewBagels},
}

// bagelsWording holds what each level says of its secret, and its legend.
var bagelsWording = map[bagels.Level]struct{ secret, legend string }{
	bagels.HighLow:   {"a number from 1 to 99", "Each clue says too low or too high."},
	bagels.InOrder:   {"three different digits, like 052", "Fermi: right place. Pico: wrong place. Bagels: absent."},
	bagels.Unordered: {"three different digits, like 052", "In no order. Fermi: right place. Pico: wrong place. Bagels: none."},
}

func startBagels(t *turn, setup Setup) (game, error) {
	n, err := setup.Options.number("level", int(bagels.InOrder), int(bagels.HighLow), int(bagels.Unordered))
	if err != nil {
		return nil, err
	}
	level := bagels.Level(n)
	rules := fmt.Sprintf("Guess %s: reply to the board, press Guess, or type `/guess`.\nThere are %d guesses. %s",
		bagelsWording[level].secret, level.Guesses(), bagelsWording[level].legend)
	return startShared(t, newBagelsRound(t, level), Options{"level": strconv.Itoa(n), "solo": setup.Options["solo"]}, rules), nil
}

func newBagelsRound(t *turn, level bagels.Level) round {
	return round{Bagels: &bagelsPuzzle{bagels.New(level, t.Random)}}
}

// A bagelsPuzzle words the rules of package bagels.
type bagelsPuzzle struct {
	Game *bagels.Game `json:"rules"`
}

func (p *bagelsPuzzle) name() string        { return bagelsName }
func (p *bagelsPuzzle) abandon()            { p.Game.Abandon() }
func (p *bagelsPuzzle) over() bool          { return p.Game.Over() }
func (p *bagelsPuzzle) won() bool           { return p.Game.Won() }
func (p *bagelsPuzzle) points(seat int) int { return p.Game.Points(seat) }

func (p *bagelsPuzzle) hint() error { return refuse("Bagels has no hints, only its clues.") }

func (p *bagelsPuzzle) parse(_ *turn, text string) (func(int) verdict, error) {
	level := p.Game.View().Level
	number, err := p.Game.Parse(text)
	advice := "Guess " + bagelsWording[level].secret + ". That cost nothing."
	switch {
	case errors.Is(err, bagels.ErrRepeat):
		return nil, refuse("%s was already tried.", level.Format(number))
	case errors.Is(err, bagels.ErrRepeatedDigit):
		return nil, refuse("The three digits must all be different. That cost nothing.")
	case errors.Is(err, bagels.ErrRange):
		return nil, refuse("%s", advice)
	case err != nil:
		return nil, refuseAsChat(advice)
	}
	return func(seat int) verdict {
		p.Game.Play(seat, number)
		if p.won() {
			return verdict{text: "solved it!"}
		}
		rows := p.Game.View().Rows
		return verdict{miss: true, text: "tried " + level.Format(number) + ": " + clueText(level, rows[len(rows)-1].Clue) + "."}
	}, nil
}

func clueText(level bagels.Level, clue bagels.Clue) string {
	var words []string
	for _, mark := range level.Marks(clue) {
		words = append(words, mark.String())
	}
	return strings.Join(words, " ")
}

func (p *bagelsPuzzle) draw(c *canvas) []Button {
	view := p.Game.View()
	var rows []string
	for _, row := range view.Rows {
		format := "%-3s  %s"
		if c.Look == Text {
			format = "Guess %s: %s."
		}
		rows = append(rows, fmt.Sprintf(format, view.Level.Format(row.Guess), clueText(view.Level, row.Clue)))
	}
	switch {
	case len(rows) == 0 && view.Over:
	case len(rows) == 0 && c.Look == Text:
		c.line("Guess " + bagelsWording[view.Level].secret + ".")
	case len(rows) == 0:
		c.block("", wrap("Guess "+bagelsWording[view.Level].secret+"."))
	case c.Look == Text:
		c.line(strings.Join(rows, "\n"))
	default:
		c.block("", rows)
	}

	switch {
	case view.Won:
		c.line("You got it!")
	case view.Over:
		c.line("The answer was " + view.Answer)
	default:
		c.small(bagelsWording[view.Level].legend)
		c.line(count(view.Level.Guesses()-len(view.Rows), "guess", "guesses") + " left")
	}
	return bagelsButtons(c, view)
}

func bagelsButtons(c *canvas, view bagels.View) []Button {
	switch {
	case !view.Over:
		return []Button{{Control: c.control(ask, bagelsName), Label: "Guess", Primary: true}}
	case len(view.Rows) > 0:
		return []Button{{Control: Control{Game: bagelsName, Verb: review, Arg: bagels.Pack(view.Level, view.Rows), Lasting: true}, Label: "Review"}}
	}
	return nil
}

func (p *bagelsPuzzle) tag() string {
	view := p.Game.View()
	return guessesTag(view.Level, len(view.Rows))
}

func guessesTag(level bagels.Level, guesses int) string {
	return fmt.Sprintf("level %d in %d", level, guesses)
}

// grid sorts each row's marks, so that it says nothing of which digit was right.
func (p *bagelsPuzzle) grid() string {
	squares := map[bagels.Mark]string{bagels.Fermi: "🟩", bagels.Pico: "🟨", bagels.Bagels: "⬛"}
	view := p.Game.View()
	var grid strings.Builder
	grid.WriteString(count(len(view.Rows), "guess", "guesses"))
	for _, row := range view.Rows {
		grid.WriteString("\n")
		for _, mark := range slices.Backward(slices.Sorted(slices.Values(view.Level.Marks(row.Clue)))) {
			grid.WriteString(squares[mark])
		}
	}
	return grid.String()
}
