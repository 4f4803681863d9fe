package discord

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// A component is any of Discord's, as it is sent. discordgo lacks the newer ones, and
// encodes its own again at each level of nesting, which is slow for a keyboard.
type component struct {
	Type        componentType `json:"type"`
	Components  []component   `json:"components,omitempty"`
	Content     string        `json:"content,omitempty"`
	AccentColor int           `json:"accent_color,omitempty"`
	// Accessory is the button beside a section.
	Accessory *component `json:"accessory,omitempty"`
	File      *media     `json:"file,omitempty"`

	CustomID string `json:"custom_id,omitempty"`
	Label    string `json:"label,omitempty"`
	Style    int    `json:"style,omitempty"`
	Emoji    *emoji `json:"emoji,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`

	// The rarer fields are held apart, so that a button stays small.
	*Input
}

// Input is the fields that only a menu, a form's field or a gallery has. It is exported because
// encoding/json cannot fill an embedded pointer that is not.
type Input struct {
	Placeholder   string                  `json:"placeholder,omitempty"`
	Options       []menuOption            `json:"options,omitempty"`
	ChannelTypes  []discordgo.ChannelType `json:"channel_types,omitempty"`
	DefaultValues []defaultValue          `json:"default_values,omitempty"`
	MinValues     *int                    `json:"min_values,omitempty"`
	MaxValues     int                     `json:"max_values,omitempty"`
	Value         string                  `json:"value,omitempty"`
	Required      *bool                   `json:"required,omitempty"`
	MaxLength     int                     `json:"max_length,omitempty"`
	// Labelled is the menu that a form's label names.
	Labelled *component    `json:"component,omitempty"`
	Items    []galleryItem `json:"items,omitempty"`
}

type componentType int

const (
	rowType         componentType = 1
	buttonType      componentType = 2
	stringMenuType  componentType = 3
	textInputType   componentType = 4
	roleMenuType    componentType = 6
	channelMenuType componentType = 8
	sectionType     componentType = 9
	textType        componentType = 10
	galleryType     componentType = 12
	fileType        componentType = 13
	separatorType   componentType = 14
	containerType   componentType = 17
	labelType       componentType = 18
)

type media struct {
	URL string `json:"url"`
}

type galleryItem struct {
	Media       media  `json:"media"`
	Description string `json:"description,omitempty"`
}

type emoji struct {
	Name string `json:"name"`
}

type menuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

type defaultValue struct {
	ID   ID     `json:"id,string"`
	Type string `json:"type"`
}

// looksLike compares a component that Discord has returned with one that was sent.
// Discord fills in defaults and may trim text, so not every field can be compared.
func (c component) looksLike(sent component) bool {
	return c.Type == sent.Type && strings.TrimSpace(c.Content) == strings.TrimSpace(sent.Content) &&
		c.AccentColor == sent.AccentColor && c.CustomID == sent.CustomID && c.Style == sent.Style && c.Disabled == sent.Disabled &&
		(sent.Accessory == nil || orZero(c.Accessory).looksLike(*sent.Accessory)) &&
		slices.EqualFunc(c.Components, sent.Components, component.looksLike)
}
