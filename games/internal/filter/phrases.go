package filter

import "strings"

// phrases is a set of readings that are matched as whole words.
type phrases struct {
	// set maps each phrase to true, and its first words to false, so that most
	// words of a text take one look-up.
	set map[string]bool
}

// add takes a phrase both with and without its spaces.
func (p *phrases) add(phrase string) {
	if phrase == "" {
		return
	}
	if p.set == nil {
		p.set = map[string]bool{}
	}
	p.set[phrase], p.set[squeeze(phrase)] = true, true
	for i, r := range phrase {
		if start := phrase[:i]; r == ' ' && !p.set[start] {
			p.set[start] = false
		}
	}
}

func (p *phrases) foundIn(line string) bool {
	return p.anyIn(line, func(string) bool { return true })
}

// anyIn reports whether line holds a phrase that counts.
func (p *phrases) anyIn(line string, counts func(phrase string) bool) bool {
	for ; line != ""; _, line, _ = strings.Cut(line, " ") {
		for end := 1; end <= len(line); end++ {
			if end < len(line) && line[end] != ' ' {
				continue
			}
			complete, begun := p.set[line[:end]]
			if complete && counts(line[:end]) {
				return true
			}
			if !begun {
				break
			}
		}
	}
	return false
}
