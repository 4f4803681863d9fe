package pack

import (
	"slices"
	"strings"

	"parlor/games/text"
)

// maxTitleRows is how many rows may stand above the header.
const maxTitleRows = 10

var (
	skipTitle   = text.New("pack.line.title")
	skipHeader  = text.New("pack.line.repeated_header")
	skipCommas  = text.New("pack.line.extra_cells")
	skipUnnamed = text.New("pack.line.no_hint_column")
)

// Names of columns, folded, the likeliest first.
var (
	wordNames = strings.Fields(`WORD PHRASE WORDPHRASE WORDORPHRASE SECRETWORD WORDLIST PALABRA MOT WORT PAROLA PALAVRA
		WOORD SLOWO СЛОВО ΛΕΞΗ 単語 单词 單詞 词语 단어 TERM ANSWER SECRET SOLUTION VOCABULARY VOCAB VOCABULARYWORD
		SPELLINGWORD KEYWORD BEGRIFF ENTRY NAME ITEM FRONT`)
	hintNames = strings.Fields(`HINT CLUE DEFINITION MEANING DESCRIPTION EXPLANATION PISTA INDICE HINWEIS TIPP
		BEDEUTUNG SIGNIFICADO INDIZIO DICA PODPOWIEDZ ПОДСКАЗКА ЗНАЧЕНИЕ ОПРЕДЕЛЕНИЕ ΥΠΟΔΕΙΞΗ ヒント 意味 提示 힌트
		DEF DESC GLOSS TRANSLATION QUESTION TIP BACK`)
	otherNames = strings.Fields(`ID NO NR NUM NUMBER INDEX ROW CATEGORY THEME TOPIC DIFFICULTY LEVEL LENGTH POINT
		SCORE TAG TYPE LANGUAGE AUTHOR DATE SOURCE NOTE COMMENT EXAMPLE PARTOFSPEECH`)
	// loneNames are those that head a list of words rather than belong in it.
	loneNames = wordNames[:slices.Index(wordNames, "TERM")]
)

// rank returns the place of a cell's text among names, or -1. "Words" and
// "Hint (optional)" count as "word" and "hint".
func rank(names []string, cell string) int {
	const longestName = 60
	if len(cell) > longestName {
		return -1
	}
	cell, _, _ = strings.Cut(cell, "(")
	name := strings.TrimSuffix(identity(cell), "OPTIONAL")
	singular := strings.TrimSuffix(name, "S")
	return slices.IndexFunc(names, func(known string) bool { return known == name || known == singular })
}

// A header is the row that names the columns.
type header struct {
	row
	word, hint int  // columns; hint is -1 if there is none
	unread     bool // there is no hint column, but one of an unknown name
}

// findHeader looks near the top of text for a row that names two or more columns.
func findHeader(text string, choices []separator) (separator, header, bool) {
	top := topOf(text)
	var best header
	var bestSep separator
	for _, sep := range choices {
		belowTable := false
		for _, r := range sep.split(top) {
			if best.line != 0 && r.line >= best.line {
				break
			}
			if h, ok := asHeader(r, belowTable); ok {
				best, bestSep = h, sep
			}
			belowTable = belowTable || r.filled() > 1
		}
	}
	return bestSep, best, best.line != 0
}

func topOf(text string) string {
	const mostBytes = 16 << 10
	text = text[:min(len(text), mostBytes)]
	length, rows := 0, 0
	for line := range strings.Lines(text) {
		if hasContent(line) && !isComment(line) {
			rows++
		}
		if length += len(line); rows > maxTitleRows {
			break
		}
	}
	return text[:length]
}

// asHeader takes r for a header if it names a word and a hint column. One name
// is enough in the table's first row, if the other cells look like labels:
// "Animal,Clue" is a header, but "word,a unit of speech" is an entry.
func asHeader(r row, belowTable bool) (header, bool) {
	h := header{row: r, word: bestColumn(r, wordNames), hint: bestColumn(r, hintNames)}
	if h.word >= 0 && h.hint >= 0 {
		return h, true
	}
	if belowTable || r.filled() < 2 || h.word < 0 && h.hint < 0 {
		return header{}, false
	}
	var unknown []int
	for column, cell := range r.cells {
		if column == h.word || column == h.hint || identity(cell) == "" || rank(otherNames, cell) >= 0 {
			continue
		}
		if words := wordsOf(cell); len(words) > 2 || len(words) == 2 && len(words[0]) < 4 {
			return header{}, false
		}
		unknown = append(unknown, column)
	}
	switch {
	case h.word < 0:
		if len(unknown) == 0 || h.hint == 0 && rank(hintNames[:2], r.cells[0]) < 0 {
			return header{}, false
		}
		h.word = unknown[0]
	case len(unknown) > 0 && rank(loneNames, r.cells[h.word]) < 0:
		return header{}, false // "answer,reply"
	default:
		h.unread = len(unknown) > 0
	}
	return h, true
}

func bestColumn(r row, names []string) int {
	best, bestRank := -1, len(names)
	for column, cell := range r.cells {
		if at := rank(names, cell); at >= 0 && at < bestRank {
			best, bestRank = column, at
		}
	}
	return best
}

func (h header) candidates(rows []row, sep separator) []candidate {
	var candidates []candidate
	for _, r := range rows {
		next := candidate{line: r.line, word: r.cell(h.word), hint: r.cell(h.hint)}
		switch {
		case r.line == h.line && h.unread:
			next.skip = skipUnnamed
		case r.line == h.line || isComment(r.text) && (r.line < h.line || h.word == 0 || r.filled() == 1):
			continue
		case r.line < h.line:
			next.skip = skipTitle
		case r.text == h.text:
			next.skip = skipHeader
		case len(r.cells) > len(h.cells) && h.hint == len(h.cells)-1:
			next.hint = rejoin(r.cells[h.hint:], sep)
		case len(r.cells) > len(h.cells) && h.hint < h.word && h.hint >= 0 && sep.delimiter == ',':
			next.skip = skipCommas
		}
		candidates = append(candidates, next)
	}
	return candidates
}

// rejoin puts together a hint that was typed with commas but without quotes.
// The space after a comma tells it from a further column.
func rejoin(cells []string, sep separator) string {
	n := 1
	for n < len(cells) && continues(cells[n-1], cells[n], sep) {
		n++
	}
	return strings.Join(cells[:n], string(sep.delimiter))
}

func continues(before, cell string, sep separator) bool {
	if sep.delimiter != ',' && sep.delimiter != ';' || isBlank(cell) || isBlank(before) {
		return false
	}
	return cell[0] == ' ' || isDigit(before[len(before)-1]) && len(cell) >= 3 && isDigit(cell[0]) && isDigit(cell[2])
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
