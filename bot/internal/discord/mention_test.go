package discord

import (
	"encoding/json"
	"strings"
	"testing"

	"parlor/games/screen"
)

func TestNamedCommandsBecomeMentions(t *testing.T) {
	var commands []listedCommand
	wantError(t, json.Unmarshal([]byte(`[{"id":"1","name":"guess","options":[{"type":3,"name":"guess"}]},{"id":"3","type":4,"name":"launch"},{"name":"hint"},
		{"id":"2","name":"parlor","options":[{"type":1,"name":"check"},{"type":2,"name":"pack","options":[{"type":1,"name":"add"}]}]}]`), &commands), nil)
	var c Client
	c.rememberMentions(commands)
	full := strings.Repeat("x", screen.MaxCharacters-len("`/guess`")) + "`/guess`"
	for content, want := range map[string]string{
		"Type `/guess`, or `/guess e`.":        "Type </guess:1>, or </guess:1> `e`.",
		"`/parlor check` `/parlor pack add`":   "</parlor check:2> </parlor pack add:2>",
		"`/parlor` `/parlor pack` `/launch`":   "`/parlor` `/parlor pack` `/launch`",
		"a name: \\`\u200b/guess\\` or /guess": "a name: \\`\u200b/guess\\` or /guess",
		"`/hint` has no id":                    "`/hint` has no id",
		full:                                   full,
	} {
		wantEqual(t, content, c.prepared(screen.New(content)).Text(), want)
	}
}
