package discord

import (
	"encoding/json"
	"testing"

	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"

	"parlor/games/screen"
)

func button(arg string, style screen.Style) screen.Button {
	return screen.Control{Game: "g", Arg: arg}.Button(arg, style)
}

func panel() screen.Screen {
	s := screen.New("one", button("below", screen.Green))
	s.Accent = screen.Won
	s.Block([]string{"two"})
	s.Add(screen.Divider{}, screen.Section{Text: "three", Button: button("beside", screen.Primary)},
		screen.Row{Menu: &screen.Menu{Control: screen.Control{Game: "m"}, Lists: screen.Roles, Picked: []uint64{8}, Most: 2, Optional: true}})
	return s
}

func rendered(t *testing.T, s screen.Screen) string {
	t.Helper()
	data, err := json.Marshal(render(s.Fitted()))
	wantError(t, err, nil)
	return string(data)
}

func TestEachPartBecomesItsComponent(t *testing.T) {
	wantJSON(t, rendered(t, panel()), `[
		{"type":17,"accent_color":2392134,"components":[
			{"type":10,"content":"one\n`+"```\\ntwo\\n```"+`"},
			{"type":14},
			{"type":9,"components":[{"type":10,"content":"three"}],"accessory":{"type":2,"custom_id":"1:g:0:0::beside","label":"beside","style":1}},
			{"type":1,"components":[{"type":6,"custom_id":"1:m:0:0::","default_values":[{"id":"8","type":"role"}],"min_values":0,"max_values":2}]}]},
		{"type":1,"components":[{"type":2,"custom_id":"1:g:0:0::below","label":"below","style":3}]}]`)
}

func TestNestedControlsAreGathered(t *testing.T) {
	wantEqual(t, "controls", appendControls(nil, gjson.Parse(rendered(t, panel()))), []string{"1:g:0:0::beside", "1:m:0:0::", "1:g:0:0::below"})
}

func TestAFormsMenusAreSentAndRead(t *testing.T) {
	days := screen.Menu{Choices: []screen.Choice{{Value: "mon", Label: "Monday", Picked: true}}}
	wantJSON(t, string(encode(newModal(screen.Form{Title: "T", Fields: []screen.Field{{Name: "days", Label: "Days", Menu: &days}}})).data),
		`{"custom_id":"1::0:0::","title":"T","components":[{"type":18,"label":"Days","component":
			{"type":3,"custom_id":"days","required":false,"options":[{"label":"Monday","value":"mon","default":true}]}}]}`)

	var i Interaction
	i.readFields(`{"data":{"resolved":{"roles":{"8":{"mentionable":true}}},"components":[
		{"type":18,"component":{"type":3,"custom_id":"days","values":["mon","fri"]}},
		{"type":18,"component":{"type":6,"custom_id":"role","values":["8"]}},
		{"type":18,"component":{"type":8,"custom_id":"channel","values":[]}}]}}`)
	wantEqual(t, "fields", i.Options, []Option{
		{Name: "days", Value: "mon", Values: []string{"mon", "fri"}},
		{Name: "role", Value: "8", Values: []string{"8"}, Role: Role{ID: 8, Mentionable: true}},
		{Name: "channel"},
	})
}

// BenchmarkKeyboard times the encoding of a board with a button for each letter, here
// and with discordgo's own buttons and rows.
func BenchmarkKeyboard(b *testing.B) {
	var keys []screen.Button
	for letter := 'A'; letter <= 'Z'; letter++ {
		keys = append(keys, screen.Control{Game: "hangman", Session: 1 << 60, Verb: "guess", Arg: string(letter)}.Button(string(letter), screen.Plain))
	}
	board := screen.New("Hangman", keys...)
	b.Run("parlor", func(b *testing.B) {
		var c Client
		for b.ReportAllocs(); b.Loop(); {
			c.newEdit(board).encoded()
		}
	})
	b.Run("discordgo", func(b *testing.B) {
		for b.ReportAllocs(); b.Loop(); {
			rows := make([]discordgo.ActionsRow, len(board.Rows))
			for i, row := range board.Rows {
				for _, key := range row.Buttons {
					rows[i].Components = append(rows[i].Components, discordgo.Button{CustomID: key.ID(), Label: key.Label})
				}
			}
			encode(rows)
		}
	})
}
