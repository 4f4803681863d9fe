package localdiscord

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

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
	Section     ComponentType = 9
	TextDisplay ComponentType = 10
	Gallery     ComponentType = 12
	FileDisplay ComponentType = 13
	Separator   ComponentType = 14
	Container   ComponentType = 17
	Label       ComponentType = 18
)

// Style is the look of a button or of a text input.
type Style int

// The styles of a button, and then those of a text input.
const (
	Primary   Style = 1 // blue
	Secondary Style = 2 // grey
	Success   Style = 3 // green
	Danger    Style = 4 // red
	Link      Style = 5

	Short     Style = 1
	Paragraph Style = 2
)

// An Emoji is a standard one, which is its own name, or a custom one with an id.
type Emoji struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
}

// A Component is any part of a message or a modal. Its type tells which fields apply.
type Component struct {
	Type          ComponentType  `json:"type"`
	ID            int32          `json:"id"`
	CustomID      string         `json:"custom_id,omitempty"`
	Label         string         `json:"label,omitempty"`
	Style         Style          `json:"style,omitempty"`
	Emoji         Emoji          `json:"emoji,omitzero"`
	URL           string         `json:"url,omitempty"`
	Disabled      bool           `json:"disabled,omitempty"`
	Placeholder   string         `json:"placeholder,omitempty"`
	Options       []MenuOption   `json:"options,omitempty"`
	ChannelTypes  []ChannelType  `json:"channel_types,omitempty"`
	DefaultValues []DefaultValue `json:"default_values,omitempty"`
	MinValues     *int           `json:"min_values,omitempty"`
	MaxValues     *int           `json:"max_values,omitempty"`
	Value         string         `json:"value,omitempty"`
	Required      *bool          `json:"required,omitempty"` // true if left out
	MinLength     int            `json:"min_length,omitempty"`
	MaxLength     int            `json:"max_length,omitempty"`
	Components    []Component    `json:"components,omitempty"`
	Accessory     *Component     `json:"accessory,omitempty"`
	Input         *Component     `json:"component,omitempty"` // in a label
	Content       string         `json:"content,omitempty"`
	Description   string         `json:"description,omitempty"`
	Accent        *int           `json:"accent_color,omitempty"`
	Divider       *bool          `json:"divider,omitempty"` // true if left out
	Spacing       *int           `json:"spacing,omitempty"`
	Items         []GalleryItem  `json:"items,omitempty"`
	File          *Media         `json:"file,omitempty"`
}

// IsLetter reports whether a label is a letter alone, of any alphabet.
func IsLetter(label string) bool {
	first, _ := utf8.DecodeRuneInString(label)
	return unicode.IsLetter(first) && (len(label) == 1 || uniseg.GraphemeClusterCount(label) == 1)
}

// Optional reports whether a modal's field may be left empty.
func (c Component) Optional() bool { return c.Required != nil && !*c.Required }

// A MenuOption is one choice in a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       Emoji  `json:"emoji,omitzero"`
	Default     bool   `json:"default,omitempty"`
}

// check refuses a symbol that is drawn as text, which Discord may not know as an emoji.
func (e Emoji) check(f *form) {
	if e.ID == "" && e.Name != "" {
		_, rest, width, _ := uniseg.FirstGraphemeClusterInString(e.Name, -1)
		f.require(rest == "" && (width == 2 || strings.Contains(e.Name, "\uFE0F")), "emoji.name", "is not an emoji")
	}
}

func (c *Component) checkButton(f *form) {
	f.require(c.Style >= Primary && c.Style <= Link, "style", "must be from 1 to 5")
	f.length("label", c.Label, 0, 80)
	f.require(c.Label != "" || c.Emoji != Emoji{}, "label", "is required without an emoji")
	c.Emoji.check(f)
	if c.Style == Link {
		f.length("url", c.URL, 1, 512)
	}
	f.require(c.URL == "" || c.CustomID == "", "url", "cannot go with a custom id")
}

func (c *Component) checkTextInput(f *form) {
	f.require(c.Style == Short || c.Style == Paragraph, "style", "must be 1 or 2")
	f.length("placeholder", c.Placeholder, 0, 100)
	f.length("value", c.Value, 0, 4000)
	f.require(c.MinLength >= 0 && c.MinLength <= 4000, "min_length", "is out of range")
	f.require(c.MaxLength == 0 || c.MaxLength >= c.MinLength && c.MaxLength <= 4000, "max_length", "is out of range")
}
