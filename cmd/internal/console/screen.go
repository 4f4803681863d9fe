package console

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"parlor/cmd/internal/localdiscord"
)

// shownHere holds the version last shown of each message in the current channel.
func (c *Console) shownHere() map[localdiscord.ID]*localdiscord.Message {
	if c.shown[c.seat.Channel] == nil {
		c.shown[c.seat.Channel] = map[localdiscord.ID]*localdiscord.Message{}
	}
	return c.shown[c.seat.Channel]
}

// news renders what has changed in the current channel since it was last shown.
func (c *Console) news(r renderer) string {
	var parts []string
	channel, shown := c.seat.Channel, c.shownHere()
	byNumber := func(a, b *localdiscord.Message) int { return cmp.Compare(a.Number, b.Number) }
	for _, m := range slices.SortedFunc(maps.Values(shown), byNumber) {
		if channel.Message(m.ID) != nil {
			continue
		}
		delete(shown, m.ID)
		if channel.WasDeleted(m.ID) && (m.PrivateTo == nil || m.PrivateTo == c.seat.User) {
			parts = append(parts, r.paint(faint, fmt.Sprintf("#%d was deleted.", m.Number)))
		}
	}
	for _, m := range c.seat.Messages() {
		if !looksSame(shown[m.ID], m) {
			parts = append(parts, r.message(m))
		}
		shown[m.ID] = m
	}
	return paragraphs(parts...)
}

// looksSame reports whether an edit, if there was one, left everything as it was.
func looksSame(old, m *localdiscord.Message) bool {
	return old == m || old != nil && old.Content == m.Content && reflect.DeepEqual(old.Components, m.Components) &&
		reflect.DeepEqual(old.Attachments, m.Attachments)
}

// redraw renders all that the player sees in the current channel.
func (c *Console) redraw(r renderer) string {
	clear(c.shownHere())
	screen := c.news(r)
	if modal := c.modals[c.seat]; modal != nil {
		screen = paragraphs(screen, r.modal(modal))
	}
	return cmp.Or(screen, "Nothing has been said here.\n")
}
