package practice

import (
	"cmp"
	"slices"
	"strconv"

	"parlor/games/engine"
	"parlor/games/internal/report"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// The verbs of the panels, which are private and change in place. Their Arg is the pack.
const (
	showPacks   screen.Verb = "packs"
	showOwn     screen.Verb = "own"
	showMembers screen.Verb = "members"
	// setAccents has a Round of 1 to require them, and of 0 not to.
	setAccents screen.Verb = "accents"
)

const weakListed = 10

func panelButton(c *engine.Canvas, label text.Message, verb screen.Verb, pack string) screen.Button {
	return screen.Control{Game: name, Verb: verb, Arg: pack, Lasting: true}.Button(c.Say(label), screen.Plain)
}

func newPanel(t *engine.Turn, details ...text.Message) *engine.Canvas {
	c := t.Canvas()
	c.Heading(c.Title(), details...)
	c.Accent = screen.Neutral
	return c
}

func turnToPacks(t *engine.Turn, _ engine.Move) error { return offerPacks(t, true) }

func offerPacks(t *engine.Turn, inPlace bool) error {
	packs := t.Stored.PackNames()
	if len(packs) == 0 {
		return text.New("practice.no_packs").Err()
	}
	c := newPanel(t)
	c.Line(text.New("practice.which_pack"))
	for some := range slices.Chunk(packs, screen.MaxChoices) {
		menu := screen.Menu{Control: c.Control(showOwn, strconv.Itoa(len(c.Rows))), Placeholder: c.Say(text.New("practice.pick_pack")), Choices: screen.Choices(some)}
		if len(some) < len(packs) {
			menu.Placeholder = some[0] + " … " + some[len(some)-1]
		}
		c.Menu(menu)
	}
	t.Show(c, inPlace)
	return nil
}

// turnToOwn shows the mover how far they are with a pack, and their weak words.
func turnToOwn(t *engine.Turn, move engine.Move) error {
	d, err := openDeck(t.Env, cmp.Or(move.Text, move.Arg))
	if err != nil {
		return err
	}
	questions := d.questions(t.Env)
	slices.SortStableFunc(questions, func(a, b question) int { return b.Card.Missed - a.Card.Missed })
	var weak []model.Word
	known := 0
	for _, q := range questions {
		if q.isKnown() {
			known++
		} else if q.isWeak() && len(weak) < weakListed {
			weak = append(weak, q.Entry)
		}
	}

	c := newPanel(t, packLabel(d.name))
	c.Verdict(text.New("practice.known").Int("Known", known).Count(len(questions)))
	c.Line(c.Marked(report.Gauge(known, len(questions)), text.New("practice.percent").Int("Percent", 100*known/len(questions))))
	drawPairs(c, text.New("practice.weak"), weak)
	c.Small(text.New("practice.managers_see"))
	starts := []screen.Button{c.Primary(text.New("practice.start_words"), t.Again(engine.Options{packOption: d.name}))}
	if slices.ContainsFunc(d.words, func(entry model.Word) bool { return len(answersTo(entry, true)) > 0 }) {
		meanings := t.Again(engine.Options{packOption: d.name, directionOption: toMeaning})
		starts = append(starts, meanings.Button(c.Say(text.New("practice.start_meanings")), screen.Plain))
	}
	c.Buttons(starts...)
	doors := []screen.Button{panelButton(c, text.New("practice.other_packs"), showPacks, "")}
	if t.Manager {
		doors = append(doors, panelButton(c, text.New("report.button"), showMembers, d.name))
	}
	c.Buttons(doors...)
	t.Show(c, true)
	return nil
}

// recallAccented returns the names of the packs that require their accents. They are kept
// apart from the packs, so that replacing one keeps its choice.
func recallAccented(env engine.Env) *engine.Recalled[[]string] {
	return engine.Recall(env, model.Name{Label: "packs that require accents"}, []string(nil))
}

func requiresAccents(env engine.Env, pack string) bool {
	return slices.Contains(recallAccented(env).Value, pack)
}
