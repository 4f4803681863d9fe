package layout

import (
	"strings"

	"parlor/games/text"
)

const separator = ", "

// List joins as many items as fit in room, and counts the rest.
func List(items []string, room int) text.Message {
	for i, item := range items {
		if room -= Length(item) + len(separator); room < 0 {
			return AndMore(items[:i], len(items)-i)
		}
	}
	return text.Verbatim(strings.Join(items, separator))
}

// AndMore joins items, and says how many more were left out.
func AndMore(items []string, more int) text.Message {
	return text.New("board.list_and_more").With("Items", strings.Join(items, separator)).Count(more)
}

// And joins one item or more, as in "1st, 2nd and 6th".
func And(items []string) text.Message {
	last := len(items) - 1
	if last == 0 {
		return text.Verbatim(items[0])
	}
	return text.New("board.list_and").With("Items", strings.Join(items[:last], separator)).With("Last", items[last])
}
