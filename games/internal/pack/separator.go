package pack

import (
	"regexp"
	"strconv"
	"strings"
)

// A separator is what stands between a word and its hint. The zero separator
// leaves each line whole.
type separator struct {
	// delimiter is set for tables, which have CSV quoting and any number of
	// columns. Otherwise a line is cut once, at the pattern's group.
	delimiter rune
	pattern   *regexp.Regexp
	// inPhrases matches where the mark is as likely to be a phrase's punctuation.
	inPhrases *regexp.Regexp
}

// separators are in order of preference.
var separators = []separator{
	{delimiter: '\t', pattern: regexp.MustCompile(`(\t)`)},
	{delimiter: ';', pattern: regexp.MustCompile(`(;)`)},
	{delimiter: ',', pattern: regexp.MustCompile(`(,)(?:\d{0,2}(?:\D|$)|\d{4})`), inPhrases: regexp.MustCompile(`, \S`)},
	{delimiter: '|', pattern: regexp.MustCompile(`(\|)`)},
	{pattern: regexp.MustCompile(`(\pZ[-–—]+(?:\pZ|$)|[-–]\pZ|—)`)},
	{pattern: regexp.MustCompile(`([:：])(?:[^/\d]|$)`), inPhrases: regexp.MustCompile(`[:：]`)},
	{pattern: regexp.MustCompile(`.(=>?)`)},
	{pattern: regexp.MustCompile(`([，、；،])`), inPhrases: regexp.MustCompile(`[，、；،]`)},
	{pattern: regexp.MustCompile(`[\pL\pM]( {3,})[\pL\pN]`)},
}

var (
	sepLine    = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t ]*(?:\n|$)`)
	quotedText = regexp.MustCompile(`"[^"]*"`)
	listMarker = regexp.MustCompile(`^\s*(?:[-*+–—](?: \[[ xX]\])?\s+|[•◦▪●○■‣·・\x{f0b7}]\s*|\(?(?:\d{1,5}|[a-z])[.)]\s+|\d{1,5}(?::|\s[-–])\s+)(\S)|^\s*\d{1,5}[.)．、](\pL)`)
)

// declaredSeparator honours Excel's "sep=;" line, which it blanks so that line
// numbers hold. It returns the separators that the file may be using.
func declaredSeparator(text string) (string, []separator) {
	match := sepLine.FindStringSubmatch(text)
	if match == nil || match[1] == `"` {
		return text, separators
	}
	declared := separator{delimiter: []rune(match[1])[0], pattern: regexp.MustCompile("(" + regexp.QuoteMeta(match[1]) + ")")}
	return "\n" + text[len(match[0]):], []separator{declared}
}

// stripListMarkers removes bullets and numbers, if the file is such a list, and
// returns the line of its first item. In any other file, "1. FC Köln" keeps its
// number and the line is 0.
func stripListMarkers(text string) (stripped string, start int) {
	lines := strings.Split(text, "\n")
	marked := 0
	for i, line := range lines {
		if listMarker.MatchString(line) {
			lines[i] = listMarker.ReplaceAllString(line, "$1$2")
		} else if rest, ok := strings.CutPrefix(line, strconv.Itoa(marked+1)+" "); ok && len(lines) > 3 {
			lines[i] = rest // A bare number counts only in its turn.
		} else {
			continue
		}
		if marked++; marked == 1 {
			start = i + 1
		}
	}
	if marked*2 < countContent(text) {
		return text, 0
	}
	return strings.Join(lines, "\n"), start
}

// commonSeparator returns the choice that is on the most lines or, between
// equals, the one that comes earlier in them: hints have punctuation too.
func commonSeparator(text string, choices []separator) separator {
	// A sample says enough, and keeps a large file quick.
	const mostLines, mostBytes = 1000, 300
	var lines []string
	for line := range strings.SplitSeq(quotedText.ReplaceAllString(text, "quoted"), "\n") {
		if len(lines) < mostLines && hasContent(line) && !isComment(line) {
			lines = append(lines, strings.Trim(line[:min(len(line), mostBytes)], " \t"))
		}
	}
	var best separator
	var bestCount, bestOffset int
	for _, sep := range choices {
		count, offset := sep.presence(lines)
		if count > bestCount || count == bestCount && offset < bestOffset && best.delimiter != '\t' {
			best, bestCount, bestOffset = sep, count, offset
		}
	}
	return best
}

// presence counts the lines that s parts, and sums its offsets in them. A mark
// that is only in a minority of lines, looking like punctuation, does not count.
func (s separator) presence(lines []string) (count, offset int) {
	doubtful := 0
	for _, line := range lines {
		match := s.pattern.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		count++
		offset += match[2]
		if s.inPhrases != nil {
			if at := s.inPhrases.FindStringIndex(line); at != nil && at[0] == match[2] {
				doubtful++
			}
		}
	}
	if doubtful == count && count*2 <= len(lines) {
		return 0, 0
	}
	return count, offset
}
