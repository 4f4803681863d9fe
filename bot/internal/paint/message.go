package paint

import (
	"fmt"

	"parlor/games/engine"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/control"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
)

// Message turns a board into a message whose controls lead to a session.
func Message(board engine.Board, session discord.ID) discord.Message {
	m := discord.Message{Content: format.Fit(board.Text), Pings: []discord.ID{board.Ping}}
	for _, row := range board.Rows {
		var controls []discordgo.MessageComponent
		for _, button := range row.Buttons {
			controls = append(controls, Button(button, session))
		}
		if row.Menu != nil {
			controls = append(controls, selectMenu(row.Menu, session))
		}
		if len(controls) > 0 {
			m.Components = append(m.Components, discordgo.ActionsRow{Components: controls})
		}
	}
	return m
}

// WithRolePing makes a message notify a role, unless that is zero.
func WithRolePing(m discord.Message, role discord.ID) discord.Message {
	if role != 0 {
		m.Content, m.PingRole = format.Fit(fmt.Sprintf("%s\n<@&%d>", m.Content, role)), role
	}
	return m
}

// Button turns a game's button into one that leads to a session.
func Button(button engine.Button, session discord.ID) discordgo.Button {
	converted := control.ID{Control: button.Control, Session: session}.Button(button.Label, discordgo.SecondaryButton)
	converted.Disabled = button.Disabled
	if button.Primary {
		converted.Style = discordgo.PrimaryButton
	}
	if button.Emoji != "" {
		converted.Emoji = &discordgo.ComponentEmoji{Name: button.Emoji}
	}
	return converted
}

func selectMenu(menu *engine.Menu, session discord.ID) discordgo.SelectMenu {
	options := make([]discordgo.SelectMenuOption, len(menu.Choices))
	for i, choice := range menu.Choices {
		options[i] = discordgo.SelectMenuOption{Label: choice, Value: choice}
	}
	return discordgo.SelectMenu{CustomID: control.ID{Control: menu.Control, Session: session}.String(), Placeholder: menu.Placeholder, Options: options}
}

// Modal turns a form into a modal that is submitted to a session.
func Modal(form engine.Form, session discord.ID) *discordgo.InteractionResponseData {
	modal := &discordgo.InteractionResponseData{CustomID: control.ID{Control: form.Control, Session: session}.String(), Title: form.Title}
	for _, field := range form.Fields {
		modal.Components = append(modal.Components, discordgo.ActionsRow{Components: []discordgo.MessageComponent{discordgo.TextInput{
			CustomID: field.Name, Label: field.Label, Placeholder: field.Placeholder, Style: discordgo.TextInputShort,
			Required: field.Required, MaxLength: field.MaxLength,
		}}})
	}
	return modal
}
