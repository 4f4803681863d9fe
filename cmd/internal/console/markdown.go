package console

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"parlor/cmd/internal/localdiscord"
)

// Where a rule may begin.
type anchor int

const (
	anywhere anchor = iota
	wordStart
	lineStart
)

// A rule renders one piece of Discord's markdown from its pattern's groups.
type rule struct {
	anchor  anchor
	pattern *regexp.Regexp
	render  func(r renderer, groups []string) string
}

func newRule(a anchor, pattern string, render func(renderer, []string) string) rule {
	return rule{a, regexp.MustCompile(`^(?s:` + pattern + `)`), render}
}

// styled renders the first group as markdown of its own, in a style.
func styled(s style) func(renderer, []string) string {
	return func(r renderer, g []string) string { return r.paint(s, r.markdown(g[1])) }
}

var (
	codeBlock = regexp.MustCompile("^(?s)```(?:[\\w+#.-]+\n)?\n*(.+?)\n*```\n?")

	// The first rule that matches wins. They are set in init because they refer
	// back to the renderer that uses them.
	rules []rule
)

// ruleStarts are the characters with which a code block or a rule can begin.
const ruleStarts = "\\`-#*_~<[h"

func init() {
	code := func(r renderer, g []string) string { return r.paint(cyan, printable(g[1])) }
	rules = []rule{
		newRule(anywhere, `\\([^0-9A-Za-z\s])`, func(_ renderer, g []string) string { return printable(g[1]) }),
		newRule(anywhere, "``(.+?)``", code),
		newRule(anywhere, "`([^`]+)`", code),
		newRule(lineStart, `-# ([^\n]+)`, styled(faint)),
		newRule(lineStart, `#{1,3} ([^\n]+)`, styled(bold)),
		newRule(anywhere, `\*\*((?:\\.|[^\\])+?\*?)\*\*`, styled(bold)),
		newRule(anywhere, `__((?:\\.|[^\\])+?)__`, styled(underline)),
		newRule(anywhere, `~~((?:\\.|[^\\])+?)~~`, styled(struck)),
		newRule(anywhere, `\*((?:\\.|[^\\*\s])(?:\\.|[^\\*])*)\*`, styled(italic)),
		newRule(wordStart, `_((?:\\.|[^\\_])+)_\b`, styled(italic)),
		newRule(anywhere, `<(@!?|@&|#)(\d+)>`, renderer.mention),
		newRule(anywhere, `<(/[^:<>\n]+):\d+>`, code),
		newRule(anywhere, `<t:(-?\d{1,12})(?::([tTdDfFR]))?>`, renderer.timestamp),
		newRule(anywhere, `\[([^\]\n]+)\]\(<?(https?://[^\s)>]+)>?\)`, func(r renderer, g []string) string {
			return r.markdown(g[1]) + " (" + r.link(g[2]) + ")"
		}),
		newRule(anywhere, `<(https?://[^\s>]+)>`, func(r renderer, g []string) string { return r.link(g[1]) }),
		newRule(wordStart, `https?://[^\s<]*[^\s<.,:;"')\]]`, func(r renderer, g []string) string { return r.link(g[0]) }),
	}
}

// markdown renders a message's content as Discord's client would.
func (r renderer) markdown(text string) string {
	var out strings.Builder
	previous := '\n'
	for text != "" {
		rendered, n := r.next(text, previous)
		out.WriteString(rendered)
		previous, _ = utf8.DecodeLastRuneInString(text[:n])
		text = text[n:]
	}
	return strings.TrimRight(out.String(), "\n")
}

// next renders what text begins with, and returns how many bytes that took.
func (r renderer) next(text string, previous rune) (string, int) {
	first, n := utf8.DecodeRuneInString(text)
	if !strings.ContainsRune(ruleStarts, first) {
		return printable(text[:n]), n
	}
	if g := codeBlock.FindStringSubmatch(text); g != nil {
		block := printable(g[1]) + "\n"
		if previous != '\n' {
			block = "\n" + block
		}
		return block, len(g[0])
	}
	inWord := unicode.IsLetter(previous) || unicode.IsDigit(previous)
	for _, rule := range rules {
		if rule.anchor == lineStart && previous != '\n' || rule.anchor == wordStart && inWord {
			continue
		}
		if g := rule.pattern.FindStringSubmatch(text); g != nil {
			return rule.render(r, g), len(g[0])
		}
	}
	return printable(text[:n]), n
}

func parseID(digits string) localdiscord.ID {
	n, _ := strconv.ParseUint(digits, 10, 64) // one that overflows names nothing
	return localdiscord.ID(n)
}

func (r renderer) mention(g []string) string {
	name := r.userName
	switch g[1] {
	case "#":
		name = r.channelName
	case "@&":
		name = r.roleName
	}
	return r.paint(cyan, printable(name(parseID(g[2]))))
}

func (r renderer) userName(id localdiscord.ID) string {
	if user := r.discord.UserByID(id); user != nil {
		return "@" + user.Name
	}
	return "@unknown-user"
}

func (r renderer) roleName(id localdiscord.ID) string {
	if role := r.discord.RoleByID(id); role != nil {
		return "@" + role.Name
	}
	return "@unknown-role"
}

func (r renderer) channelName(id localdiscord.ID) string {
	if channel := r.discord.ChannelByID(id); channel != nil {
		return "#" + channel.Name
	}
	return "#unknown"
}

var messageLink = regexp.MustCompile(`^https://discord\.com/channels/(?:\d+|@me)/(\d+)/(\d+)$`)

// link shows a link to a message as that message's number.
func (r renderer) link(url string) string {
	if g := messageLink.FindStringSubmatch(url); g != nil {
		url = "a message that is gone"
		if channel := r.discord.ChannelByID(parseID(g[1])); channel != nil {
			if m := channel.Message(parseID(g[2])); m != nil {
				url = fmt.Sprintf("message #%d", m.Number)
			}
			if channel.Guild != nil {
				url += " in #" + channel.Name
			}
		}
	}
	return r.paint(underline, printable(url))
}

var timeLayouts = map[string]string{
	"t": "15:04 MST", "T": "15:04:05 MST", "d": "2006-01-02", "D": "2 January 2006",
	"": "2 January 2006 15:04 MST", "f": "2 January 2006 15:04 MST", "F": "Monday, 2 January 2006 15:04 MST",
}

func (r renderer) timestamp(g []string) string {
	seconds, _ := strconv.ParseInt(g[1], 10, 64) // the pattern allows only what fits
	t := time.Unix(seconds, 0).UTC()
	switch {
	case g[2] != "R":
		return t.Format(timeLayouts[g[2]])
	case t.After(r.now):
		return "in " + roughly(t.Sub(r.now))
	}
	return roughly(r.now.Sub(t)) + " ago"
}

// roughly rounds a duration to the largest unit that it nearly reaches.
func roughly(d time.Duration) string {
	unit, name := time.Second, "second"
	for _, next := range []struct {
		unit time.Duration
		name string
	}{{time.Minute, "minute"}, {time.Hour, "hour"}, {day, "day"}, {365 * day, "year"}} {
		if d.Round(unit) >= next.unit {
			unit, name = next.unit, next.name
		}
	}
	n := int64(d.Round(unit) / unit)
	if n != 1 {
		name += "s"
	}
	return fmt.Sprintf("%d %s", n, name)
}
