package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// keysInLine is how many keys of a keyboard are drawn side by side.
const keysInLine = 10

var (
	buttonColours = map[localdiscord.Style]style{localdiscord.Primary: blue, localdiscord.Success: green, localdiscord.Danger: red}
	keyMarks      = map[localdiscord.Style]string{localdiscord.Success: "✓", localdiscord.Danger: "✗"}
)

// components renders some of m's components, in one or more lines each.
func (r renderer) components(m *localdiscord.Message, components []localdiscord.Component) (lines []string) {
	var keys []string // Rows of keys run together, so that a keyboard takes few lines.
	endKeyboard := func() {
		for line := range slices.Chunk(keys, keysInLine) {
			lines = append(lines, strings.Join(line, " "))
		}
		keys = nil
	}
	for _, c := range components {
		if c.Type == localdiscord.Row {
			for ; len(c.Components) > 0 && isKey(c.Components[0]); c.Components = c.Components[1:] {
				keys = append(keys, r.key(c.Components[0]))
			}
			if len(c.Components) == 0 {
				continue
			}
		}
		endKeyboard()
		lines = append(lines, r.component(m, c)...)
	}
	endKeyboard()
	return lines
}

func (r renderer) component(m *localdiscord.Message, c localdiscord.Component) (lines []string) {
	switch c.Type {
	case localdiscord.Container:
		return r.accented(c.Accent, r.components(m, c.Components))
	case localdiscord.Section:
		return append(r.components(m, c.Components), r.component(m, *c.Accessory)...)
	case localdiscord.TextDisplay:
		return []string{r.markdown(c.Content)}
	case localdiscord.Separator:
		if c.Divider == nil || *c.Divider {
			return []string{r.paint(faint, "---")}
		}
	case localdiscord.Button:
		return []string{r.control(c)}
	case localdiscord.Row:
		var controls []string
		for _, control := range c.Components {
			controls = append(controls, r.control(control))
		}
		return []string{strings.Join(controls, " ")}
	}
	for _, media := range c.Shows() {
		a, _ := m.Attached(media) // The local Discord takes no other media.
		lines = append(lines, r.attachment(a.File)...)
	}
	return lines
}

// accented draws a container's accent as a bar. Without colour it would say nothing.
func (r renderer) accented(rgb *int, lines []string) []string {
	if !r.colour || rgb == nil {
		return lines
	}
	bar := fmt.Sprintf("\x1b[38;2;%d;%d;%dm▌\x1b[39m ", *rgb>>16, *rgb>>8&0xFF, *rgb&0xFF)
	return []string{bar + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n"+bar)}
}

// isKey reports whether c is a button for one letter or digit.
func isKey(c localdiscord.Component) bool {
	return localdiscord.IsLetter(c.Label) || len(c.Label) == 1 && c.Label >= "0" && c.Label <= "9"
}

// key marks a key that is green with ✓, one that is red with ✗, and any other that is disabled with ·.
func (r renderer) key(c localdiscord.Component) string {
	mark := keyMarks[c.Style]
	if c.Disabled {
		mark = cmp.Or(mark, "·")
	}
	if r.colour {
		mark = cmp.Or(mark, " ") // At a terminal, each key keeps its column.
	}
	return r.paintControl(c, "["+printable(c.Label)+"]"+mark)
}

func (r renderer) control(c localdiscord.Component) string {
	if isKey(c) {
		return r.key(c)
	}
	text := c.Label
	if c.IsMenu() {
		text = menuName(c) + ": " + r.choices(c)
	}
	if text == "" || r.colour {
		text = strings.TrimSpace(c.Emoji.Name + " " + text)
	}
	if c.URL != "" {
		text += ": " + c.URL
	}
	if c.Disabled {
		text += " (disabled)"
	}
	return r.paintControl(c, "["+printable(text)+"]")
}

func (r renderer) paintControl(c localdiscord.Component, text string) string {
	if colour, ok := buttonColours[c.Style]; ok {
		return r.paint(colour, text)
	}
	if c.Disabled {
		return r.paint(faint, text)
	}
	return r.paint(bold, text)
}
