package bot

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"strconv"
	"time"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
)

// maxContent is Discord's limit on a message's text.
const maxContent = 2000

// boardMessage turns a board into a message whose controls lead to a session.
func boardMessage(board games.Board, session id) discord.Message {
	m := discord.Message{Content: fitContent(board.Text), Ping: board.Ping}
	for _, row := range board.Rows {
		var controls []discordgo.MessageComponent
		for _, b := range row.Buttons {
			style := discordgo.SecondaryButton
			if b.Primary {
				style = discordgo.PrimaryButton
			}
			controls = append(controls, discordgo.Button{CustomID: control{b.Control, session}.String(), Label: b.Label, Style: style})
		}
		if row.Menu != nil {
			menu := discordgo.SelectMenu{CustomID: control{row.Menu.Control, session}.String(), Placeholder: row.Menu.Placeholder}
			menu.Options = make([]discordgo.SelectMenuOption, len(row.Menu.Choices))
			for j, choice := range row.Menu.Choices {
				menu.Options[j] = discordgo.SelectMenuOption{Label: choice, Value: choice}
			}
			controls = append(controls, menu)
		}
		m.Components = append(m.Components, discordgo.ActionsRow{Components: controls})
	}
	return m
}

func oneRow(controls ...discordgo.MessageComponent) []discordgo.MessageComponent {
	return []discordgo.MessageComponent{discordgo.ActionsRow{Components: controls}}
}

// inChannel is a message for a channel that does not change while it waits.
func inChannel(channel id, priority discord.Priority, m discord.Message) discord.Send {
	return discord.Send{Channel: channel, Priority: priority, Render: func() discord.Message { return m }}
}

// fitContent is the last guard against a message that Discord would refuse.
func fitContent(text string) string {
	if len(text) <= maxContent {
		return text
	}
	length := 0
	for i, r := range text {
		if length += utf16.RuneLen(r); length > maxContent {
			return text[:i]
		}
	}
	return text
}

func (r *request) openForm(form games.Form) {
	modal := &discordgo.InteractionResponseData{CustomID: control{form.Control, r.control.session}.String(), Title: form.Title}
	for _, f := range form.Fields {
		modal.Components = append(modal.Components, oneRow(discordgo.TextInput{
			CustomID: f.Name, Label: f.Label, Style: discordgo.TextInputShort, Placeholder: f.Placeholder, Required: f.Required, MaxLength: f.MaxLength,
		})...)
	}
	r.answer.soon(func(ctx context.Context) error {
		inTime, err := r.answer.first(func() error { return r.client.OpenModal(ctx, r.in, modal) })
		if !inTime {
			r.tell("I was too slow to open the form. Please try again.")
		}
		return err
	})
}

// confirm asks privately before something that cannot be undone.
func (r *request) confirm(question, label string, yes games.Control) {
	r.send(discord.Message{Content: question, Private: true, Components: oneRow(
		discordgo.Button{CustomID: control{Control: yes}.String(), Label: label, Style: discordgo.DangerButton},
		discordgo.Button{CustomID: control{Control: games.Control{Game: cancelControl}}.String(), Label: "Cancel", Style: discordgo.SecondaryButton},
	)})
}

func (r *request) cancel(context.Context) error {
	r.replace(discord.Message{Content: "Cancelled. Nothing has changed."})
	return nil
}

// nonce names a post by its cause, so that Discord drops a second try at it.
func nonce(cause, detail uint64) string {
	hash := fnv.New64a()
	_, _ = hash.Write(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, cause), detail)) // It never fails.
	return strconv.FormatUint(hash.Sum64(), 36)
}

func messageLink(guild, channel, message id) string {
	server := "@me"
	if guild != 0 {
		server = strconv.FormatUint(guild, 10)
	}
	return fmt.Sprintf("https://discord.com/channels/%s/%d/%d", server, channel, message)
}

// nameWidth keeps a row of the standings on one line of a phone.
const nameWidth = 18

func plainName(name string) string { return cmp.Or(games.Escape(name, nameWidth), "Someone") }

func boldName(name string) string { return "**" + plainName(name) + "**" }

// count returns a number with its noun: "1 win", "2 wins".
func count(n int, noun string) string {
	if n == 1 || n == -1 {
		return fmt.Sprintf("%d %s", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// timestamp returns a time that each reader sees in their own zone.
func timestamp(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }
