package console

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"parlor/cmd/internal/localdiscord"
)

// maxShownFile is the size of the largest text file that is shown in full.
const maxShownFile = 32 << 10

// A renderer turns what Discord would draw into text.
type renderer struct {
	discord *localdiscord.Server
	now     time.Time
	colour  bool
}

func (c *Console) renderer(colour bool) renderer { return renderer{c.discord, c.opts.Now(), colour} }

// A style is the pair of SGR codes that turn it on and off.
type style struct{ on, off int }

var (
	bold      = style{1, 22}
	faint     = style{2, 22}
	italic    = style{3, 23}
	underline = style{4, 24}
	struck    = style{9, 29}
	red       = style{31, 39}
	green     = style{32, 39}
	blue      = style{34, 39}
	magenta   = style{35, 39}
	cyan      = style{36, 39}
)

func (r renderer) paint(s style, text string) string {
	if !r.colour || text == "" {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[%dm", s.on, text, s.off)
}

// printable drops the characters with which text could steer a terminal. The marks
// around a right-to-left name stay, as they keep its line in order there too.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) && r != '\u2068' && r != '\u2069' {
			return -1
		}
		return r
	}, text)
}

// shorten cuts typed text down to what is worth quoting back.
func shorten(text string) string { return truncate(text, 60) }

func truncate(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}

func (r renderer) message(m *localdiscord.Message) string {
	lines := []string{r.header(m), r.markdown(m.Content)}
	if m.Thinking {
		lines = append(lines, r.paint(faint, "is thinking..."))
	}
	if !m.IsV2() {
		for _, a := range m.Attachments {
			lines = append(lines, r.attachment(a.File)...)
		}
	}
	lines = append(lines, r.components(m, m.Components)...)
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (r renderer) header(m *localdiscord.Message) string {
	var notes []string
	if m.PrivateTo != nil {
		notes = append(notes, "private")
	}
	if to := m.Channel.Message(m.ReplyTo); to != nil {
		notes = append(notes, fmt.Sprintf("reply to #%d", to.Number))
	}
	if !m.Edited.IsZero() {
		notes = append(notes, "edited")
	}
	if m.Pings.Any() {
		notes = append(notes, "pings "+r.pinged(m.Pings))
	}
	header := r.paint(magenta, r.paint(bold, fmt.Sprintf("#%d %s", m.Number, printable(m.Author.Name))))
	if len(notes) > 0 {
		header += r.paint(faint, printable(" ("+strings.Join(notes, ", ")+")"))
	}
	return header
}

func (r renderer) pinged(p localdiscord.Pings) string {
	var names []string
	if p.Everyone {
		names = append(names, "@everyone")
	}
	for _, id := range p.Roles {
		names = append(names, r.roleName(id))
	}
	for _, u := range p.Users {
		names = append(names, "@"+u.Name)
	}
	return strings.Join(names, " ")
}

// choices lists what a menu offers, and ticks what it shows as picked. Of roles and
// channels it lists the picked ones only.
func (r renderer) choices(menu localdiscord.Component) string {
	const tick = "✓"
	var labels []string
	for _, o := range menu.Options {
		if o.Default {
			o.Label = tick + o.Label
		}
		labels = append(labels, o.Label)
	}
	name, others := r.roleName, "@..."
	if menu.Type == localdiscord.ChannelMenu {
		name, others = r.channelName, "#..."
	}
	for _, picked := range menu.DefaultValues {
		labels = append(labels, tick+name(picked.ID))
	}
	if slices.ContainsFunc(labels, func(label string) bool { return strings.Contains(label, " ") }) {
		return strings.Join(labels, ", ")
	}
	return cmp.Or(strings.Join(labels, " "), others)
}

func (r renderer) attachment(f localdiscord.File) []string {
	lines := []string{r.paint(cyan, "File: "+printable(f.Name)) + r.paint(faint, " (:save keeps it)")}
	if len(f.Data) <= maxShownFile && utf8.Valid(f.Data) && !bytes.Contains(f.Data, []byte{0}) {
		lines = append(lines, strings.TrimRight(printable(strings.TrimPrefix(string(f.Data), "\uFEFF")), "\n"))
	}
	return lines
}

func (r renderer) modal(m *localdiscord.Modal) string {
	lines := []string{r.paint(magenta, r.paint(bold, "Form: "+printable(m.Title)))}
	for _, c := range m.Components {
		if field, ok := c.Field(); ok {
			lines = append(lines, r.field(field))
		} else {
			lines = append(lines, r.markdown(c.Content))
		}
	}
	tip := "Type your answer."
	if len(m.Fields()) > 1 {
		tip = "Type your answers on one line, with | between them."
	}
	return strings.Join(append(lines, r.paint(faint, tip)), "\n")
}

func (r renderer) field(f localdiscord.Component) string {
	label, value := "  "+f.Label, cmp.Or(f.Value, f.Placeholder, "...")
	if f.Optional() {
		label += " (optional)"
	}
	if f.IsMenu() {
		value = r.choices(f)
	} else if f.Style == localdiscord.Paragraph {
		label += ` (\n starts a new line)`
	}
	if f.Description != "" {
		value += "\n" + f.Description
	}
	return printable(label+": ") + r.paint(faint, printable(strings.ReplaceAll(value, "\n", "\n    ")))
}

func suggestions(choices []localdiscord.Choice) string {
	if len(choices) == 0 {
		return "No suggestions."
	}
	lines := []string{"Suggestions:"}
	for _, c := range choices {
		if strings.EqualFold(c.Name, c.Text()) {
			lines = append(lines, c.Name)
		} else {
			lines = append(lines, c.Name+" ("+c.Text()+")")
		}
	}
	return printable(strings.Join(lines, "\n  "))
}
