package localdiscord

import (
	"slices"
	"strings"
)

// The limits of a message with Components V2, over all that is nested in it.
const (
	maxComponents = 40
	maxText       = 4000
)

// What may stand where.
var (
	inRow       = []ComponentType{Button, Menu, RoleMenu, ChannelMenu}
	inContainer = []ComponentType{Row, Section, TextDisplay, Gallery, FileDisplay, Separator}
	inMessage   = append([]ComponentType{Container}, inContainer...)
	inModal     = []ComponentType{Row, Label, TextDisplay}
	inLabel     = []ComponentType{TextInput, Menu, RoleMenu, ChannelMenu}
)

// walk visits components and all that they hold in reading order, until visit returns false.
func walk(components []Component, visit func(*Component) bool) bool {
	for i := range components {
		if !components[i].walk(visit) {
			return false
		}
	}
	return true
}

func (c *Component) walk(visit func(*Component) bool) bool {
	return visit(c) && walk(c.Components, visit) &&
		(c.Accessory == nil || c.Accessory.walk(visit)) && (c.Input == nil || c.Input.walk(visit))
}

// A layout checks the components of one message or modal.
type layout struct {
	*form
	modal            bool
	components, text int
	customIDs        map[string]bool
}

// checkLayout checks components whose top level may hold the given types, and
// numbers them.
func checkLayout(f *form, components []Component, top []ComponentType) {
	l := layout{form: f, modal: slices.Contains(top, Label), customIDs: make(map[string]bool, maxComponents)}
	l.list(components, top...)
	f.count("components", l.components, 0, maxComponents)
	f.require(l.text <= maxText, "components", "hold more than 4000 characters")
}

func (l *layout) list(components []Component, allowed ...ComponentType) {
	each(l.form, "components", components, func(c *Component) { l.check(c, allowed) })
}

// only checks a field that holds a single component.
func (l *layout) only(field string, c *Component, allowed ...ComponentType) {
	if l.require(c != nil, field, "is required"); l.err == nil {
		l.check(c, allowed)
		l.nest(field)
	}
}

func (l *layout) check(c *Component, allowed []ComponentType) {
	l.components++
	l.require(slices.Contains(allowed, c.Type), "type", "is not allowed here")
	l.require(c.Components == nil || c.Type == Row || c.Type == Section || c.Type == Container, "components", "are not allowed here")
	l.require(c.Accessory == nil || c.Type == Section, "accessory", "belongs only to a section")
	l.require(c.Input == nil || c.Type == Label, "component", "belongs only to a label")
	l.require(!c.Disabled || !l.modal, "disabled", "is not allowed in a modal")
	l.require(c.ID == 0, "id", "is left to Discord here")
	c.ID = int32(l.components)
	if c.Type == TextInput || c.IsMenu() || c.Type == Button && c.Style != Link {
		l.length("custom_id", c.CustomID, 1, 100)
		l.require(!l.customIDs[c.CustomID], "custom_id", "cannot be duplicated")
		l.customIDs[c.CustomID] = true
	}

	switch c.Type {
	case Row:
		l.row(c.Components)
	case Container:
		l.require(c.Accent == nil || *c.Accent >= 0 && *c.Accent <= 0xFFFFFF, "accent_color", "is out of range")
		l.count("components", len(c.Components), 1, maxComponents)
		l.list(c.Components, inContainer...)
	case Section:
		l.count("components", len(c.Components), 1, 3)
		l.list(c.Components, TextDisplay)
		l.only("accessory", c.Accessory, Button)
	case Label:
		l.length("label", c.Label, 1, 45)
		l.length("description", c.Description, 0, 100)
		l.only("component", c.Input, inLabel...)
		l.require(c.Input == nil || c.Input.Label == "", "component.label", "cannot be set inside a label")
	case TextDisplay:
		l.text += characters(c.Content)
		c.Content = strings.TrimSpace(c.Content)
		l.require(c.Content != "", "content", "is required")
	case Separator:
		l.require(c.Spacing == nil || *c.Spacing == 1 || *c.Spacing == 2, "spacing", "must be 1 or 2")
	case Gallery:
		l.count("items", len(c.Items), 1, 10)
		each(l.form, "items", c.Items, func(item *GalleryItem) { l.length("description", item.Description, 0, 1024) })
	case FileDisplay:
		l.require(c.File != nil, "file", "is required")
	case Button:
		c.checkButton(l.form)
	case Menu, RoleMenu, ChannelMenu:
		c.checkMenu(l.form)
		least, _ := c.bounds()
		l.require(least > 0 || !l.modal || c.Optional(), "min_values", "cannot be 0 in a required menu")
	case TextInput:
		c.checkTextInput(l.form)
	}
}

func (l *layout) row(controls []Component) {
	l.count("components", len(controls), 1, 5)
	each(l.form, "components", controls, func(c *Component) {
		l.require(c.Type == Button || len(controls) == 1, "type", "must be alone in its row")
		if l.modal {
			l.check(c, []ComponentType{TextInput})
			l.length("label", c.Label, 1, 45)
		} else {
			l.check(c, inRow)
		}
	})
}
