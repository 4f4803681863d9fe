package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A separator is what stands between a word and its hint. The zero separator
// leaves each line whole.
type separator struct {
	// delimiter is set for tables, which have CSV quoting and any number of
	// columns. Otherwise a line is cut once, at the pattern's group.
	delimiter rune
	pattern   *regexp.Regexp
	inPhrases bool // it is as likely to be a phrase's punctuation
}

var (
	wideComma  = regexp.MustCompile(`([，、；،])`)
	quotedText = regexp.MustCompile(`"[^"]*"`)
	sepLine    = regexp.MustCompile(`(?i)^"?sep=([^"\n])"?[,;\t ]*(?:\n|$)`)
)

// separators are in order of preference.
var separators = []separator{
	{delimiter: '\t', pattern: regexp.MustCompile(`(\t)`)},
	{delimiter: ';', pattern: regexp.MustCompile(`(;)`)},
	{delimiter: ',', pattern: regexp.MustCompile(`^[^,]*(,)(?:[^ \d]| *$|\d{1,2}(?:\D|$)|\d{4})`)},
	{delimiter: ',', pattern: regexp.MustCompile(`(,)(?:\d{0,2}(?:\D|$)|\d{4})`), inPhrases: true},
	{delimiter: '|', pattern: regexp.MustCompile(`(\|)`)},
	{pattern: regexp.MustCompile(`(\pZ[-–—]+(?:\pZ|$)|[-–]\pZ|—)`)},
	{pattern: regexp.MustCompile(`([:：])(?:[^/\d]|$)`), inPhrases: true},
	{pattern: regexp.MustCompile(`.(=>?)`)},
	{pattern: wideComma, inPhrases: true},
	{pattern: regexp.MustCompile(`[\pL\pM]( {3,})[\pL\pN]`)},
}

// declaredSeparator returns the separator that the file names, if any: in Anki's
// settings, in Excel's "sep=;" line, which it blanks, or in the header that Write writes.
func declaredSeparator(content, declared string) (string, separator) {
	if match := sepLine.FindStringSubmatch(content); match != nil {
		content, declared = "\n"+content[len(match[0]):], match[1]
	} else if strings.HasPrefix(content, "word,hint\n") {
		declared = ","
	}
	if utf8.RuneCountInString(declared) != 1 {
		return content, separator{}
	}
	return content, separator{delimiter: []rune(declared)[0], pattern: regexp.MustCompile("(" + regexp.QuoteMeta(declared) + ")")}
}

// commonSeparator returns the separator of a header, or else the one that is on the
// most lines or, between equals, comes earlier in them: hints have punctuation too.
// One that phrases also have must be on most lines, and a plain list that is headed
// "words" has no such separator.
func commonSeparator(content string, bulleted bool) (best separator) {
	const mostLines, mostBytes = 1000, 300 // A sample keeps a large file quick.
	lines := slices.DeleteFunc(contentLines(quotedText.ReplaceAllString(content, "quoted")), comment.MatchString)
	lines = lines[:min(len(lines), mostLines)]
	onlyPhrases := !bulleted && findName(sureWordNames, lines[:min(len(lines), 2)]...) >= 0
	var bestCount, bestOffset int
	for _, sep := range separators {
		if slices.ContainsFunc(lines[:min(len(lines), 3)], sep.partsHeader) {
			return sep
		}
		count, offset := 0, 0
		for _, line := range lines {
			if match := sep.pattern.FindStringSubmatchIndex(strings.Trim(line[:min(len(line), mostBytes)], " \t")); match != nil {
				count, offset = count+1, offset+match[2]
			}
		}
		if sep.inPhrases && (onlyPhrases || count*2 <= len(lines)) {
			continue
		}
		if count > bestCount || count == bestCount && offset < bestOffset && best.delimiter != '\t' {
			best, bestCount, bestOffset = sep, count, offset
		}
	}
	return best
}

func (s separator) partsHeader(line string) bool {
	cells, _ := s.record(line)
	return findName(wordNames, cells...) >= 0 && findName(sureHintNames, cells...) >= 0
}

// mayHoldHint reports whether a row of one unquoted cell has some separator other
// than the file's.
func mayHoldHint(r row) bool {
	cell := strings.Trim(r.lastCell(), " \t")
	return !quoteFirst.MatchString(r.text) && len(cell) <= MaxWordLength*maxCellRunes &&
		slices.ContainsFunc(separators, func(s separator) bool { return s.pattern.MatchString(cell) })
}
