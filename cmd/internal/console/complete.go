package console

import (
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/cmd/internal/localdiscord"
)

// complete extends the last word of a line as far as it can only go one way,
// and returns the words that it could become.
func (c *Console) complete(line string) (completed string, candidates []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	start := strings.LastIndex(line, " ") + 1
	candidates = slices.DeleteFunc(c.followers(strings.Fields(line[:start]), line[start:]), func(word string) bool {
		return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(line[start:]))
	})
	slices.Sort(candidates)
	candidates = slices.Compact(candidates)
	if len(candidates) == 0 {
		return line, nil
	}
	common := candidates[0]
	for !strings.HasPrefix(candidates[len(candidates)-1], common) {
		_, n := utf8.DecodeLastRuneInString(common)
		common = common[:len(common)-n]
	}
	if len(candidates) == 1 && !strings.HasSuffix(common, ":") {
		common += " "
	}
	if len(common) < len(line)-start {
		return line, candidates // they differ in case
	}
	return line[:start] + printable(common), candidates
}

// followers lists the words that may come after some others.
func (c *Console) followers(before []string, partial string) (words []string) {
	commands := c.seat.Commands()
	switch {
	case len(before) == 0:
		for _, cmd := range commands {
			words = append(words, "/"+cmd.Name)
		}
		for _, v := range verbs() {
			words = append(words, v.name)
		}
	case len(before) == 1 && before[0] == ":press":
		for _, m := range c.seat.Messages() {
			for control := range m.Controls() {
				if control.Type == localdiscord.Button {
					words = append(words, control.Label)
				}
			}
		}
	default:
		for _, cmd := range commands {
			if "/"+cmd.Name == before[0] {
				words = append(words, optionWords(cmd.Options, before[1:], partial)...)
			}
		}
	}
	return words
}

func optionWords(options []localdiscord.Option, before []string, partial string) (words []string) {
	for i, o := range options {
		switch {
		case o.IsBranch() && len(before) == 0:
			words = append(words, o.Name)
		case o.IsBranch() && o.Name == before[0]:
			return optionWords(o.Options, before[1:], partial)
		case o.IsBranch():
		case strings.HasPrefix(partial, o.Name+":"):
			return choiceWords(o, o.Name+":")
		default:
			words = append(words, o.Name+":")
			if i == len(before) {
				words = append(words, choiceWords(o, "")...)
			}
		}
	}
	return words
}

func choiceWords(o localdiscord.Option, prefix string) (words []string) {
	for _, choice := range o.Choices {
		words = append(words, prefix+choice.Text())
	}
	return words
}
