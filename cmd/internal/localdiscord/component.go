package localdiscord

import "encoding/json"

// ComponentType tells what a [Component] is.
type ComponentType int

// The components that a bot may send here. Other types are refused.
const (
	Row         ComponentType = 1
	Button      ComponentType = 2
	Menu        ComponentType = 3
	TextInput   ComponentType = 4
	RoleMenu    ComponentType = 6
	ChannelMenu ComponentType = 8
)

const linkStyle = 5

// A Component is a row, or a button, menu or text input in one.
type Component struct {
	Type          ComponentType   `json:"type"`
	CustomID      string          `json:"custom_id,omitempty"`
	Label         string          `json:"label,omitempty"`
	Style         int             `json:"style,omitempty"`
	Emoji         json.RawMessage `json:"emoji,omitempty"`
	URL           string          `json:"url,omitempty"`
	Disabled      bool            `json:"disabled,omitempty"`
	Placeholder   string          `json:"placeholder,omitempty"`
	Options       []MenuOption    `json:"options,omitempty"`
	ChannelTypes  []ChannelType   `json:"channel_types,omitempty"`
	DefaultValues []DefaultValue  `json:"default_values,omitempty"`
	MinValues     *int            `json:"min_values,omitempty"`
	MaxValues     *int            `json:"max_values,omitempty"`
	Value         string          `json:"value,omitempty"`
	Required      *bool           `json:"required,omitempty"` // true if left out
	MinLength     int             `json:"min_length,omitempty"`
	MaxLength     int             `json:"max_length,omitempty"`
	Components    []Component     `json:"components,omitempty"`
}

// Optional reports whether a text input may be left empty.
func (c Component) Optional() bool { return c.Required != nil && !*c.Required }

// A MenuOption is one choice in a menu.
type MenuOption struct {
	Label       string          `json:"label"`
	Value       string          `json:"value"`
	Description string          `json:"description,omitempty"`
	Emoji       json.RawMessage `json:"emoji,omitempty"`
	Default     bool            `json:"default,omitempty"`
}

// A Modal is a form that the bot has opened for one player.
type Modal struct {
	CustomID string
	Title    string
	Fields   []Component // text inputs

	origin *Origin  // of the interaction that it answered
	opener *Message // whose control opened it, if one did
}

// checkRows checks the components of a message or of a modal.
func checkRows(f *form, rows []Component, inModal bool) {
	f.count("components", len(rows), 0, 5)
	taken := map[string]bool{}
	each(f, "components", rows, func(row *Component) {
		f.require(row.Type == Row, "type", "must be an action row")
		f.count("components", len(row.Components), 1, 5)
		each(f, "components", row.Components, func(c *Component) {
			f.require(c.Type == Button || len(row.Components) == 1, "type", "must be alone in its row")
			if c.Type != Button || c.Style != linkStyle {
				f.length("custom_id", c.CustomID, 1, 100)
				f.require(!taken[c.CustomID], "custom_id", "cannot be duplicated")
				taken[c.CustomID] = true
			}
			switch {
			case c.Type == Button && !inModal:
				c.checkButton(f)
			case c.IsMenu() && !inModal:
				c.checkMenu(f)
			case c.Type == TextInput && inModal:
				c.checkTextInput(f)
			default:
				f.require(false, "type", "is not allowed here")
			}
		})
	})
}

func (c *Component) checkButton(f *form) {
	f.require(c.Style >= 1 && c.Style <= linkStyle, "style", "must be from 1 to 5")
	f.length("label", c.Label, 0, 80)
	f.require(c.Label != "" || len(c.Emoji) > 0, "label", "is required without an emoji")
	if c.Style == linkStyle {
		f.length("url", c.URL, 1, 512)
	}
	f.require(c.URL == "" || c.CustomID == "", "url", "cannot go with a custom id")
}

func (c *Component) checkTextInput(f *form) {
	f.require(c.Style == 1 || c.Style == 2, "style", "must be 1 or 2")
	f.length("label", c.Label, 1, 45)
	f.length("placeholder", c.Placeholder, 0, 100)
	f.length("value", c.Value, 0, 4000)
	f.require(c.MinLength >= 0 && c.MinLength <= 4000, "min_length", "is out of range")
	f.require(c.MaxLength == 0 || c.MaxLength >= c.MinLength && c.MaxLength <= 4000, "max_length", "is out of range")
}
