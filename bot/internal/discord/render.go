package discord

import (
	"regexp"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

var buttonStyles = [...]discordgo.ButtonStyle{
	screen.Plain: discordgo.SecondaryButton, screen.Primary: discordgo.PrimaryButton,
	screen.Green: discordgo.SuccessButton, screen.Red: discordgo.DangerButton,
}

var accentColours = [...]int{screen.Neutral: 0x80848e, screen.Running: 0x5865f2, screen.Won: 0x248046, screen.Lost: 0xda373c}

// render turns a screen that has been Fitted into Components V2.
func render(s screen.Screen) []component {
	components := make([]component, 0, len(s.Body)+len(s.Rows))
	for _, part := range s.Body {
		switch part := part.(type) {
		case screen.Text:
			components = append(components, renderText(string(part)))
		case screen.Section:
			components = append(components, component{Type: sectionType, Components: []component{renderText(part.Text)}, Accessory: new(renderButton(part.Button))})
		case screen.Row:
			components = append(components, renderRow(part))
		case screen.Divider:
			components = append(components, component{Type: separatorType})
		case screen.File:
			components = append(components, component{Type: fileType, File: &media{"attachment://" + uploadName(part)}})
		case screen.Picture:
			item := galleryItem{media{"attachment://" + uploadName(part.File)}, part.Description}
			components = append(components, component{Type: galleryType, Input: &Input{Items: []galleryItem{item}}})
		}
	}
	if s.Accent != screen.NoAccent && len(components) > 0 {
		components = []component{{Type: containerType, AccentColor: accentColours[s.Accent], Components: components}}
	}
	for _, row := range s.Rows {
		components = append(components, renderRow(row))
	}
	return components
}

func renderText(worded string) component { return component{Type: textType, Content: worded} }

var notInURL = regexp.MustCompile(`[^\w.-]`)

// uploadName returns a file's name in the only characters by which a component can
// refer to it: ASCII letters, digits, dots, dashes and underscores.
func uploadName(file screen.File) string { return notInURL.ReplaceAllString(file.Name, "_") }

func renderRow(row screen.Row) component {
	if row.Menu != nil {
		return component{Type: rowType, Components: []component{renderMenu(*row.Menu)}}
	}
	buttons := make([]component, len(row.Buttons))
	for i, button := range row.Buttons {
		buttons[i] = renderButton(button)
	}
	return component{Type: rowType, Components: buttons}
}

func renderButton(b screen.Button) component {
	return component{
		Type: buttonType, CustomID: b.ID(), Label: b.Label, Emoji: renderEmoji(b.Emoji),
		Style: int(buttonStyles[b.Style]), Disabled: b.Disabled,
	}
}

func renderEmoji(name string) *emoji {
	if name == "" {
		return nil
	}
	return &emoji{name}
}

func renderMenu(m screen.Menu) component {
	menu := component{Type: stringMenuType, CustomID: m.ID(), Input: &Input{Placeholder: m.Placeholder, MaxValues: m.Most}}
	if m.Optional {
		menu.MinValues = new(0)
	}
	for _, c := range m.Choices {
		menu.Options = append(menu.Options, menuOption{c.Label, c.Value, c.About, renderEmoji(c.Emoji), c.Picked})
	}
	var pickedType string
	switch m.Lists {
	case screen.Channels:
		menu.Type, pickedType = channelMenuType, "channel"
		menu.ChannelTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}
	case screen.Roles:
		menu.Type, pickedType = roleMenuType, "role"
	}
	for _, id := range m.Picked {
		menu.DefaultValues = append(menu.DefaultValues, defaultValue{id, pickedType})
	}
	return menu
}

func renderField(f screen.Field) component {
	if f.Menu != nil {
		menu := renderMenu(*f.Menu)
		menu.CustomID, menu.Required = f.Name, &f.Required
		return component{Type: labelType, Label: f.Label, Input: &Input{Labelled: &menu}}
	}
	style := discordgo.TextInputShort
	if f.Paragraph {
		style = discordgo.TextInputParagraph
	}
	return component{Type: rowType, Components: []component{{
		Type: textInputType, CustomID: f.Name, Label: f.Label, Style: int(style),
		Input: &Input{Placeholder: f.Placeholder, Value: f.Value, Required: &f.Required, MaxLength: f.MaxLength},
	}}}
}
