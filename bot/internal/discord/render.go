package discord

import (
	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

var buttonStyles = [...]discordgo.ButtonStyle{
	screen.Plain: discordgo.SecondaryButton, screen.Primary: discordgo.PrimaryButton,
	screen.Green: discordgo.SuccessButton, screen.Red: discordgo.DangerButton,
}

// render never returns nil: null would leave an edited message's controls in place.
func render(s screen.Screen) []component {
	components := []component{}
	for _, row := range s.AllRows() {
		components = append(components, renderRow(row))
	}
	return components
}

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
	return component{Type: rowType, Components: []component{{
		Type: textInputType, CustomID: f.Name, Label: f.Label, Style: int(discordgo.TextInputShort),
		Input: &Input{Placeholder: f.Placeholder, Value: f.Value, Required: &f.Required, MaxLength: f.MaxLength},
	}}}
}
