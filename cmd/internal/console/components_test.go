package console

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"parlor/cmd/internal/localdiscord"
)

// keyboard has rows of five buttons, in which B is green, C is red, and B to D are disabled.
func keyboard(labels string) string {
	var rows, row []string
	for label := range strings.FieldsSeq(labels) {
		style := map[string]int{"B": 1, "C": 2}[label] + 2
		row = append(row, fmt.Sprintf(`{"type":2,"label":%q,"custom_id":%[1]q,"style":%d,"disabled":%t}`, label, style, strings.ContainsAny(label, "BCD")))
	}
	for ; len(row) > 0; row = row[min(5, len(row)):] {
		rows = append(rows, `{"type":1,"components":[`+strings.Join(row[:min(5, len(row))], ",")+`]}`)
	}
	return strings.Join(rows, ",")
}

func (f *fixture) post(body string) {
	must(f.bot.Request("POST", discordgo.EndpointChannelMessages(f.Channel().ID.String()), json.RawMessage(body)))
}

func TestAV2MessageIsDrawn(t *testing.T) {
	f := setUp(t)
	f.post(`{"flags":32768,"components":[{"type":17,"accent_color":66051,"components":[
		{"type":10,"content":"## Hangman"},{"type":14},
		{"type":9,"components":[{"type":10,"content":"-# Stuck?"}],"accessory":{"type":2,"style":1,"label":"Hint","emoji":{"name":"💡"},"custom_id":"h"}}]},
		` + keyboard("A B C D E F G H I J K Ñ Solve") + `]}`)
	f.play(`
> :wait 1s
#1 Parlor
Hangman
---
Stuck?
[Hint]
[A] [B]✓ [C]✗ [D]· [E] [F] [G] [H] [I] [J]
[K] [Ñ]
[Solve]
`)
	coloured := f.renderer(true).message(f.Board())
	for _, want := range []string{"\x1b[38;2;1;2;3m▌\x1b[39m \x1b[34m[💡 Hint]", "\x1b[32m[B]✓", "\x1b[31m[C]✗"} {
		if !strings.Contains(coloured, want) {
			t.Errorf("%q is not in %q", want, coloured)
		}
	}
}

func TestALetterMayBeAButton(t *testing.T) {
	f := setUp(t)
	f.post(`{"content":"Board","components":[` + keyboard("A B E") + `]}`)
	f.play(`
> :pick e
#1 Parlor (edited)
E[]
[A] [B]✓ [E]
> :pick B
! nothing here offers "B"
> a
#1 Parlor (edited)
player guessed a
[A] [B]✓ [E]
`)
}

func TestAFormMayHoldAMenu(t *testing.T) {
	modal := localdiscord.Modal{Title: "Schedule"}
	check(json.Unmarshal([]byte(`[
		{"type":18,"label":"Days","component":{"type":3,"max_values":2,"options":[{"label":"Mon","value":"1","default":true},{"label":"Tue","value":"2"}]}},
		{"type":18,"label":"Note","description":"For the post","component":{"type":4,"style":2}}]`), &modal.Components))
	const want = "Form: Schedule\n  Days: ✓Mon Tue\n  Note (\\n starts a new line): ...\n    For the post\n"
	if got := (renderer{}).modal(&modal); !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want it to start with %q", got, want)
	}

	f := setUp(t)
	check(f.bot.Close()) // discordgo cannot read labels.
	f.modals[f.seat] = &modal
	for typed, want := range map[string]string{`mon, tue | a\nb`: "<nil>", "Wed | a": `Days does not offer "Wed"`} {
		if _, err := f.fill(typed); fmt.Sprint(err) != want {
			t.Errorf("%s gave %v, want %s", typed, err, want)
		}
	}
}
