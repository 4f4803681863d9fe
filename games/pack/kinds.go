package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"parlor/games/text"
)

// A kind is a way in which a row differs from the entries around it.
type kind string

const (
	headings  kind = "headings"
	unlisted  kind = "unlisted"
	indented  kind = "indented"
	sentences kind = "sentences"
	code      kind = "code"
	hintless  kind = "hintless"
	ordinary  kind = ""
)

var kindOptions = []Option{
	{Value: string(headings), Label: text.New("pack.skip.headings")},
	{Value: string(unlisted), Label: text.New("pack.skip.unlisted")},
	{Value: string(indented), Label: text.New("pack.skip.indented")},
	{Value: string(sentences), Label: text.New("pack.skip.sentences")},
	{Value: string(code), Label: text.New("pack.skip.code")},
	{Value: string(hintless), Label: text.New("pack.skip.hintless")},
}

var (
	heading = regexp.MustCompile(`(?i)[:：]\s*$|^\s*(\[.*\]|[-=*~]{2,} ?\pL.*[-=*~]{2,})\s*$|\b(word ?(list|pack)|(hangman|spelling|vocabulary|my) (\w+ )?(words|list|pack)|list of)\b|` +
		`^\s*(week|unit|lesson|chapter|part|section|page|level|day|list|set|round|topic|module|woche|lektion|kapitel|teil|seite|semana|unidad|unidade|lección|lição|tema|capítulo|semaine|unité|leçon|chapitre) (\d+|[a-e]|[ivx]+|one|two|three)\b`)
	codeSign = regexp.MustCompile(`[{}]\s*;?$|\w\(["')]|\(['"].*['"]\);?$|\w\(\w*\)[;:]|= *[\[{]|</\w|^\s*(//|#include|#!)|^(import|const|var|def|export) \w.*[=:;."]`)
	sentence = regexp.MustCompile(`(\S+ ){3}.*[.?!]$| .*\p{Ll}{3}\.$`)
)

// kindsOf tells each row's kind, by how it differs from most of the others. It also counts
// the rows at the top that are a title for certain, which nobody need be asked about.
func kindsOf(rows []row, underHeader, underTitle bool) (kinds []kind, titles int) {
	mostHinted, isList := most(rows, hasHint), slices.ContainsFunc(rows, func(r row) bool { return r.listed })
	// The first row is left out of this one, since it may be a title.
	mostLower := most(rows[min(1, len(rows)-1):], func(r row) bool { return startsWith(r.first(), unicode.IsLower) })
	mostShouted := most(rows, func(r row) bool { return isShouted(r.first()) })
	mostShort := 4*count(rows, func(r row) bool { return countWords(r.first()) < 3 }) >= 3*len(rows)
	mostSentences := most(rows, func(r row) bool { return sentence.MatchString(r.first()) && !strings.HasSuffix(r.first(), "?") })
	// In a file with a gap after every row, a gap says nothing.
	gapsMatter := slices.ContainsFunc(rows[1:], func(r row) bool { return !r.afterGap })
	parentIndent := -1 // of the last row that has others indented beneath it
	// Where one heading has no gap to mark it, others may have none.
	headingsLackGaps := underTitle && mostHinted && mostLower
	for i, r := range rows {
		var next row
		if i+1 < len(rows) {
			next = rows[i+1]
		}
		word, hinted := r.first(), hasHint(r)
		capital := startsWith(word, unicode.IsUpper)
		opensBlock := gapsMatter && (i == 0 && !underHeader || i > 0 && r.afterGap)
		unlikeNext := next.afterGap || mostHinted && hasHint(next) || mostLower && startsWith(next.first(), unicode.IsLower) || countWords(word) > 2
		standsOut := capital && (unlikeNext && (mostLower || mostHinted) || countWords(word) > 3 && mostShort ||
			len(word) > 4 && isShouted(word) && !mostShouted)
		if r.indent <= parentIndent {
			parentIndent = -1
		}
		k, sure := ordinary, false
		switch {
		case r.isData:
		case !underHeader && codeSign.MatchString(r.line), strings.Contains(r.line, `= ["`):
			k = code
		case comment.MatchString(r.cell(0)) && (!hinted || !underHeader), heading.MatchString(strings.TrimRight(word, ":")), !hinted && heading.MatchString(strings.TrimRight(word+r.line, ",;")):
			k, sure = headings, true
		case isList && !r.listed:
			k, sure = unlisted, true
		case parentIndent >= 0:
			k = indented
		case next.indent >= r.indent+2 && next.cell(0) != "": // the top level of an outline
			k, parentIndent = headings, r.indent
		// A worksheet has blanks for a name and a date, and a second table has its own header.
		case hinted && (strings.Contains(r.line, "___") || i > 0 && capital && findName(wordNames, r.cells...) >= 0 && findName(hintNames, r.cells...) >= 0):
			k = headings
		case hinted && capital && mostLower && isNamed(otherNames, word): // "Example: The cat sat."
			k = headings
		case hinted:
		// A heading with no mark of its own, such as "Pets", shows only by its place and its capital.
		case standsOut && (opensBlock || headingsLackGaps || i == 0 && mostHinted && mostLower), opensBlock && (capital && next.afterGap || i > 0 && (mostHinted || next.afterGap)):
			k, sure = headings, standsOut && (next.afterGap || mostHinted && mostLower)
			headingsLackGaps = headingsLackGaps || i == 0 && !next.afterGap
		case sentence.MatchString(word) && !mostSentences, capital && countWords(word) > 4 && mostShort && mostLower:
			k = sentences
		case mostHinted:
			k = hintless
		}
		if kinds = append(kinds, k); sure && i == titles && i+1 < len(rows) && !underHeader {
			titles++
		}
	}
	return kinds, titles
}

// leaveOut asks which kinds of row to skip, and returns the other rows.
func (r *reader) leaveOut(rows []row, kinds []kind) (kept []row) {
	var options []Option
	var guess []string
	for _, option := range kindOptions {
		k := kind(option.Value)
		if i := slices.Index(kinds, k); i >= 0 {
			option.Sample = rows[i].sample()
			options = append(options, option)
			// A missing hint is common. An outline has either headings or details, and not both.
			if k != hintless && (k != indented || !slices.Contains(kinds, headings)) {
				guess = append(guess, option.Value)
			}
		}
	}
	skipped := strings.Split(r.ask(Skip, strings.Join(guess, ","), options), ",")
	if i := slices.IndexFunc(kinds, func(k kind) bool { return slices.Contains(guess, string(k)) }); i >= 0 {
		r.doubt(Skip, text.New("pack.doubt.skip").Int("Line", rows[i].Line))
	}
	for i, row := range rows {
		if kinds[i] != ordinary && slices.Contains(skipped, string(kinds[i])) {
			r.note(row, text.New("pack.line.skipped"))
		} else {
			kept = append(kept, row)
		}
	}
	return kept
}
