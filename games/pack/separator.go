package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/text"
)

// A separator is what stands between a word and its hint.
type separator struct {
	name  string
	label text.Message
	// delimiter is set for tables, which have CSV quoting and any number of columns.
	// Otherwise a line is cut once, at the group of the first pattern that it has.
	delimiter rune
	patterns  []*regexp.Regexp
	inPhrases bool // it is as likely to be a phrase's punctuation
	onRequest bool // it is never used without asking
}

const nextLine, mixed = "next-line", "mixed"

var (
	tab       = regexp.MustCompile(`(\t)`)
	comma     = regexp.MustCompile(`(,)(?:\d{0,2}(?:\D|$)|\d{4})`)
	dash      = regexp.MustCompile(`(\pZ[-–—]+(?:\pZ|$)|[-–]\pZ|—)`)
	colon     = regexp.MustCompile(`([:：]+)(?:[^/\d]|$)`)
	equals    = regexp.MustCompile(`.(=+>?)`)
	brackets  = regexp.MustCompile(`\pL (\()[^()]{3,}\)$`)
	wordClass = regexp.MustCompile(`\pL( \((?:n|v|adj|adv|noun|verb)\.?\) )\pL`)

	// grammarNote ends a line in brackets, as a short hint would.
	grammarNote = regexp.MustCompile(`(?im)\((?:(?:[nv]?[mfnti]|v|pl|sg|adj|adv|prep|conj|inf|fam|masc|fem|noun|verb|plural|der|die|das)\b[., /]*)+\) *$`)
	// twoScripts matches a word and its translation, as in "猫 cat".
	twoScripts = regexp.MustCompile(`^(?:[^\PL\p{Latin}]|\pM)+( )\p{Latin}{2}`)

	quotedText = regexp.MustCompile(`"[^"]*"`)
	sepLine    = regexp.MustCompile(`(?i)^"?sep=([^"\n])"?[,;\t ]*(?:\n|$)`)
)

// separators are in order of preference.
var separators = []separator{
	{name: "tab", label: text.New("pack.separator.tab"), delimiter: '\t', patterns: []*regexp.Regexp{tab}},
	{name: "semicolon", label: sign(";"), delimiter: ';', patterns: matching(`(;)`)},
	{name: "comma", label: sign(","), delimiter: ',', patterns: matching(`^[^,]*(,)(?:[^ \d]| *$|\d{1,2}(?:\D|$)|\d{4})`)},
	{name: "comma", label: sign(","), delimiter: ',', patterns: []*regexp.Regexp{comma}, inPhrases: true},
	{name: "pipe", label: sign("|"), delimiter: '|', patterns: matching(`(\|)`)},
	{name: "dash", label: sign("-"), patterns: []*regexp.Regexp{dash}},
	{name: "colon", label: sign(":"), patterns: []*regexp.Regexp{colon}, inPhrases: true},
	{name: "equals", label: sign("="), patterns: []*regexp.Regexp{equals}},
	literal("，"), literal("、"), literal("；"), literal("،"),
	{name: "spaces", label: text.New("pack.separator.spaces"), patterns: matching(`[\pL\pM]( {3,})[\pL\pN]`)},
	{name: "symbols", label: sign("-> // ~"), patterns: matching(`\pL *(/{2,}|-+>|-{2,}|[→⇒~>•·]+ |[→⇒~]|\.{4,}|[_*#+%&]{2,}) *\pL`), onRequest: true},
	{name: "slash", label: sign("/"), patterns: matching(`\pL{3} ?(/) ?\pL{3}`), inPhrases: true, onRequest: true},
	{name: "brackets", label: sign("( )"), patterns: []*regexp.Regexp{brackets, wordClass}, inPhrases: true, onRequest: true},
	{name: "question", label: sign("?"), patterns: matching(`\?( )\pL[^?]*$`), inPhrases: true, onRequest: true},
	{name: "space", label: text.New("pack.separator.space"), delimiter: ' ', patterns: append(matching(`^\pL+( )(an?|the|to) \S+ \S`), twoScripts), inPhrases: true, onRequest: true},
}

// otherSeparators are offered for any text, and are not looked for.
var otherSeparators = []separator{
	{name: mixed, label: text.New("pack.separator.mixed"), patterns: []*regexp.Regexp{tab, dash, equals, colon, comma}},
	{name: "space", label: text.New("pack.separator.space"), delimiter: ' '},
	{name: nextLine, label: text.New("pack.separator.next_line")},
	{name: None, label: text.New("pack.separator.none")},
}

func sign(s string) text.Message { return text.New("pack.separator.sign").With("Sign", s) }

func matching(pattern string) []*regexp.Regexp { return []*regexp.Regexp{regexp.MustCompile(pattern)} }

func literal(s string) separator {
	sep := separator{name: s, label: sign(s), patterns: matching("(" + regexp.QuoteMeta(strings.ToValidUTF8(s, "")) + ")"), inPhrases: true}
	if utf8.RuneCountInString(s) == 1 {
		sep.delimiter, _ = utf8.DecodeRuneInString(s)
	}
	return sep
}

// separatorCalled takes a name that it does not know for the separator itself.
func separatorCalled(name string) separator {
	all := slices.Concat(separators, otherSeparators, []separator{literal(name)})
	return all[slices.IndexFunc(all, func(s separator) bool { return s.name == name })]
}

// separatorOptions offers those that the file has, with a line as each would split it.
func separatorOptions(lines []string, named ...string) (options []Option) {
	lines = lines[:min(len(lines), sampledLines)]
	for _, sep := range slices.Concat(separators, otherSeparators) {
		if sep.patterns == nil || slices.ContainsFunc(lines, sep.isIn) {
			named = append(named, sep.name)
		}
	}
	for i, name := range named {
		if sep := separatorCalled(name); name != "" && slices.Index(named, name) == i && len(lines) > 0 {
			cells, _ := sep.record(lines[max(slices.IndexFunc(lines, sep.isIn), 0)])
			options = append(options, Option{name, sep.label, row{cells: cells}.sample()})
		}
	}
	return options
}

// declaredSeparator returns the separator that the file names, if any: in Anki's
// settings, in Excel's "sep=;" line, which it blanks, or in the header of our own exports.
func declaredSeparator(content, declared string) (rest, name string) {
	if match := sepLine.FindStringSubmatch(content); match != nil {
		content, declared = "\n"+content[len(match[0]):], match[1]
	} else if strings.HasPrefix(content, "word,hint\n") {
		declared = ","
	}
	if i := slices.IndexFunc(separators, func(s separator) bool { return string(s.delimiter) == declared }); i >= 0 {
		declared = separators[i].name
	}
	return content, declared
}

// A sample keeps a large file quick.
const sampledLines, sampledBytes = 1000, 300

// offset returns where a line has the separator, or -1.
func (s separator) offset(line string) int {
	for _, pattern := range s.patterns {
		if match := pattern.FindStringSubmatchIndex(strings.Trim(line[:min(len(line), sampledBytes)], " \t")); match != nil {
			return match[2]
		}
	}
	return -1
}

func (s separator) isIn(line string) bool { return s.offset(line) >= 0 }

// commonSeparator returns the separator of a header, or else the one that is on the
// most lines or, between equals, comes earlier in them: hints have punctuation too.
// One that phrases also have must be on most lines, and a plain list that is headed
// "words" has no such separator.
func commonSeparator(lines []string, isList bool) (name string, sure bool) {
	sample := grammarNote.ReplaceAllString(strings.Join(lines[:min(len(lines), sampledLines)], "\n"), "")
	lines = contentLines(quotedText.ReplaceAllString(sample, "quoted"))
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return comment.MatchString(line) || len(lines) > 1 && heading.MatchString(line) && !strings.ContainsAny(line, ",;\t")
	})
	hasPlainHeader := !isList && findName(sureWordNames, lines[:min(len(lines), 2)]...) >= 0
	best, bestCount, bestOffset := separatorCalled(None), 0, 0
	for _, sep := range separators {
		found, offset := 0, 0
		for i, line := range lines {
			if cells, _ := sep.record(line[:min(len(line), sampledBytes)]); i < 3 && findName(wordNames, cells...) >= 0 && findName(sureHintNames, cells...) >= 0 {
				return sep.name, true
			}
			if at := sep.offset(line); at >= 0 {
				found, offset = found+1, offset+at
			}
		}
		if sep.inPhrases && (hasPlainHeader || found*2 <= len(lines)) {
			continue
		}
		if found > bestCount || found == bestCount && offset < bestOffset && best.delimiter != '\t' && !sep.onRequest {
			best, bestCount, bestOffset = sep, found, offset
		}
	}
	if bestCount == 0 && !isList && len(lines) == 1 && countWords(lines[0]) > 4 {
		return "space", false // One line may be a list with only spaces.
	}
	// Somebody who types a list may not stick to one sign.
	typed := count(lines, separator{patterns: []*regexp.Regexp{dash, equals, colon}}.isIn)
	if best.delimiter == 0 && bestCount > 0 && typed > bestCount {
		return mixed, typed == len(lines) && 3*bestCount < 2*typed
	}
	return best.name, !best.onRequest
}

// mayHoldHint reports whether a row of one unquoted cell has a separator in it.
func mayHoldHint(r row) bool {
	return r.line != "" && !hasHint(r) && !quoteFirst.MatchString(r.line) && slices.ContainsFunc(separators, func(s separator) bool {
		return s.isIn(grammar.ReplaceAllString(r.first(), "")) && (!s.onRequest || !s.inPhrases)
	})
}
