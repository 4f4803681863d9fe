package practice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/report"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// membersListed and hardestListed fit one message together.
const membersListed, hardestListed = 25, 5

// A tally adds up the cards of one member, or of one word.
type tally struct {
	cards, known, right, missed int
}

func (t *tally) add(card model.Card) {
	t.cards++
	t.known += min(card.Level, 1)
	t.right += card.Right
	t.missed += card.Missed
}

type member struct {
	model.Player
	tally
	last time.Time
	// weak holds the words that they missed when last asked.
	weak []string
}

type hardWord struct {
	entry model.Word
	tally
}

// survey adds up everybody's cards, best member and hardest word first. It passes over
// words that have left the pack.
func (d deck) survey(env engine.Env) (members []member, hardest []hardWord) {
	places := make(map[string]int, len(d.words))
	for i, entry := range d.words {
		places[cardWord(entry)], hardest = i, append(hardest, hardWord{entry: entry})
	}
	env.Stored.Cards(d.name, 0, func(card model.Card) {
		i, inPack := places[card.Word]
		if !inPack {
			return
		}
		if len(members) == 0 || members[len(members)-1].ID != card.Player.ID {
			members = append(members, member{Player: card.Player})
		}
		m := &members[len(members)-1]
		m.add(card)
		hardest[i].add(card)
		if card.Last.After(m.last) {
			m.last = card.Last
		}
		if card.Level == 0 {
			m.weak = append(m.weak, d.words[i].Text)
		}
	})
	hardest = slices.DeleteFunc(hardest, func(word hardWord) bool { return word.missed == 0 })
	slices.SortStableFunc(hardest, func(a, b hardWord) int { return cmp.Or((b.cards-b.known)-(a.cards-a.known), b.missed-a.missed) })
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Or(b.known-a.known, cmp.Compare(a.Name, b.Name)) })
	return members, hardest
}

// turnToMembers shows a manager each member's progress and the hardest words.
func turnToMembers(t *engine.Turn, move engine.Move) error {
	if !t.Manager {
		return text.New("practice.managers_only").Err()
	}
	d, err := openDeck(t.Env, move.Arg)
	if err != nil {
		return err
	}
	members, hardest := d.survey(t.Env)
	c := newPanel(t, packLabel(d.name), text.New("report.players").Count(len(members)))
	if len(members) == 0 {
		c.Line(text.New("practice.nobody_yet").With("Name", d.name))
	} else {
		d.drawMembers(c, members[:min(len(members), membersListed)])
		drawHardest(c, hardest[:min(len(hardest), hardestListed)])
	}
	state, change := text.New("practice.accents_optional"), panelButton(c, text.New("practice.require_accents"), setAccents, d.name)
	if requiresAccents(t.Env, d.name) {
		state, change.Label = text.New("practice.accents_required"), c.Say(text.New("practice.ignore_accents"))
	} else {
		change.Round = 1
	}
	c.Add(screen.Divider{})
	c.Line(state)
	if len(members) > 0 {
		c.Small(text.New("practice.about_sheet"))
		t.Outcome.Sheet = d.sheet(t, members)
	}
	c.Buttons(change, panelButton(c, text.New("panel.back"), showOwn, d.name))
	t.Show(c, true)
	return nil
}

func (d deck) drawMembers(c *engine.Canvas, members []member) {
	players := make([]model.Player, len(members))
	for i, m := range members {
		players[i] = m.Player
	}
	c.Subhead(c.Say(text.New("practice.words_known")))
	for i, name := range c.BoldNames(players...) {
		known := members[i].known
		c.Line(c.Marked(report.Gauge(known, len(d.words)), text.New("practice.member").With("Name", name).Int("Known", known).Int("Of", len(d.words))))
	}
}

func drawHardest(c *engine.Canvas, hardest []hardWord) {
	if len(hardest) > 0 {
		c.Subhead(c.Say(text.New("practice.hardest")))
	}
	for _, word := range hardest {
		c.Line(pair(word.entry))
		c.Small(text.New("practice.hard_word").Count(word.missed).Int("Known", word.known).Int("Of", word.cards))
	}
}

// sheet has a row for each member.
func (d deck) sheet(t *engine.Turn, members []member) *engine.Sheet {
	rows := [][]string{{
		t.Say(text.New("sheet.player")), t.Say(text.New("practice.column_words")), t.Say(text.New("practice.column_practised")),
		t.Say(text.New("practice.column_known")), t.Say(text.New("practice.column_right")), t.Say(text.New("sheet.misses")),
		t.Say(text.New("practice.column_last")), t.Say(text.New("practice.column_weak")),
	}}
	zoneOffset := t.Today.Sub(t.DayBegan)
	for _, m := range members {
		rows = append(rows, []string{
			m.Name, strconv.Itoa(len(d.words)), strconv.Itoa(m.cards), strconv.Itoa(m.known), strconv.Itoa(m.right), strconv.Itoa(m.missed),
			engine.Date(m.last.Add(zoneOffset)), strings.Join(m.weak, "; "), // An entry may hold a comma.
		})
	}
	return &engine.Sheet{Name: "practice-report", Pack: d.name, Rows: rows, TextColumns: []int{0, len(rows[0]) - 1}}
}

func changeAccents(t *engine.Turn, move engine.Move) error {
	accented, packs := recallAccented(t.Env), t.Stored.PackNames()
	accented.Value = slices.DeleteFunc(accented.Value, func(pack string) bool { return pack == move.Arg || !slices.Contains(packs, pack) })
	state := "optional"
	if move.Round == 1 {
		accented.Value, state = append(accented.Value, move.Arg), "required"
	}
	t.Outcome.Logged = &engine.LogEntry{Command: "practice", Options: [][2]string{{"pack", move.Arg}, {"accents", state}}}
	accented.Keep(t, time.Time{})
	return turnToMembers(t, move) // Its refusal of anybody but a manager undoes the change.
}
