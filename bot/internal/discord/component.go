package discord

import (
	"github.com/bwmarrin/discordgo"
)

// A component is any of Discord's, as it is sent. discordgo lacks the newer ones, and
// encodes its own again at each level of nesting, which is slow for a keyboard.
type component struct {
	Type       componentType `json:"type"`
	Components []component   `json:"components,omitempty"`

	CustomID string `json:"custom_id,omitempty"`
	Label    string `json:"label,omitempty"`
	Style    int    `json:"style,omitempty"`
	Emoji    *emoji `json:"emoji,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`

	// The rarer fields are held apart, so that a button stays small.
	*Input
}

// Input is the fields that only a menu or a form's field has. It is exported because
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
	Labelled *component `json:"component,omitempty"`
}

type componentType int

const (
	rowType         componentType = 1
	buttonType      componentType = 2
	stringMenuType  componentType = 3
	textInputType   componentType = 4
	roleMenuType    componentType = 6
	channelMenuType componentType = 8
	labelType       componentType = 18
)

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
