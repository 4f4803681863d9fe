package pack

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"parlor/games/text"
)

// Names of columns, folded, the likeliest first. A sure name is seldom an entry.
// The others are everyday words, as in "finger,tip", and prove nothing alone.
//
//nolint:misspell // the names are in many languages
var (
	sureWordNames = strings.Fields(`WORD PHRASE WORDPHRASE WORDORPHRASE SECRETWORD SPELLINGWORD VOCABULARYWORD
		PALABRA MOT WORT PAROLA PALAVRA WOORD SLOWO СЛОВО ΛΕΞΗ 単語 单词 單詞 词语 단어`)
	sureHintNames = strings.Fields(`HINT CLUE DEFINITION MEANING DESCRIPTION EXPLANATION TRANSLATION PISTA INDICE HINWEIS
		TIPP BEDEUTUNG SIGNIFICADO INDIZIO DICA PODPOWIEDZ ПОДСКАЗКА ЗНАЧЕНИЕ ОПРЕДЕЛЕНИЕ ΥΠΟΔΕΙΞΗ ヒント 意味 提示 힌트 DEF DESC
		DEFINICION TRADUCCION TRADUCTION SIGNIFICATION UBERSETZUNG DEFINICAO TRADUCAO`)
	wordNames = slices.Concat(sureWordNames, strings.Fields(`TERM ANSWER SECRET SOLUTION VOCABULARY VOCAB KEYWORD
		CORRECTANSWER RIGHTANSWER WORDLIST BEGRIFF ENTRY NAME ITEM FRONT TERMINO TERME TERMO VOCABULARIO VOCABULAIRE VOKABEL`))
	hintNames  = slices.Concat(sureHintNames, strings.Fields(`GLOSS QUESTION TIP BACK`))
	otherNames = strings.Fields(`ID KEY NO NR NUM NUMBER INDEX ROW CATEGORY THEME TOPIC DIFFICULTY LEVEL LENGTH POINT
		SCORE TOTAL TAG TYPE LANGUAGE AUTHOR DATE SOURCE NOTE COMMENT EXAMPLE PARTOFSPEECH`)
	// These are too common as words to make a header, but enough to raise a doubt.
	labelNames = slices.Concat(otherNames, strings.Fields(`TITLE COUNTRY CAPITAL VERB NOUN SINGULAR PLURAL INFINITIVE PAST
		SYNONYM KANJI READING LATIN FRAGE ANTWORT PREGUNTA RESPUESTA PERGUNTA RESPOSTA REPONSE EN ENG GER FRE SPA DE FR ES PT JA Q A`))
	anyLanguage = slices.Concat(slices.Collect(maps.Values(languageNames))...)
	likelyNames = slices.Concat(wordNames, hintNames, labelNames, anyLanguage)

	// languageNames head the columns of a vocabulary list, as in "Spanish,English".
	languageNames = map[text.Language][]string{
		"en": strings.Fields(`ENGLISH INGLES ANGLAIS ENGLISCH`),
		"es": strings.Fields(`SPANISH ESPANOL CASTELLANO ESPAGNOL SPANISCH ESPANHOL`),
		"fr": strings.Fields(`FRENCH FRANCES FRANCAIS FRANZOSISCH`),
		"de": strings.Fields(`GERMAN ALEMAN ALLEMAND DEUTSCH ALEMAO`),
		"pt": strings.Fields(`PORTUGUESE PORTUGUES PORTUGAIS PORTUGIESISCH`),
		"it": strings.Fields(`ITALIAN ITALIANO ITALIEN ITALIENISCH`),
	}
)

// findName returns the column that has the likeliest of names, or -1. "Words" and
// "Hint (optional)" count as "word" and "hint".
func findName(names []string, cells ...string) int {
	found := -1
	for i, cell := range cells[:min(len(cells), maxColumns)] {
		cell, _, _ = strings.Cut(cell[:min(len(cell), MaxWordLength)], "(")
		name := strings.TrimSuffix(identity(cell), "OPTIONAL")
		if at := slices.IndexFunc(names, func(n string) bool { return n == name || n+"S" == name }); at >= 0 {
			found, names = i, names[:at]
		}
	}
	return found
}

func isNamed(names []string, cell string) bool { return findName(names, cell) == 0 }

func languageNamed(cell string) text.Language {
	for language, names := range languageNames {
		if isNamed(names, cell) {
			return language
		}
	}
	return ""
}

// languageColumns returns the first column that each language heads, in order. So
// "español,Spanish", which is an entry, has only one.
func languageColumns(r row) (found []int) {
	for _, names := range languageNames {
		if i := slices.IndexFunc(r.cells[:min(len(r.cells), maxColumns)], func(cell string) bool { return isNamed(names, cell) }); i >= 0 {
			found = append(found, i)
		}
	}
	slices.Sort(found)
	return found
}

// findHeader returns the columns that a header names, and its index or -1. The header
// is the table's first row. It may stand under the details of an export and a gap, and
// one with a sure name also under a row of group names.
func findHeader(rows []row, sep separator) (columns, int) {
	const mostTitleRows = 10
	above, sinceGap := 0, 0 // rows that could be a word and its hint
	for i, r := range rows[:min(len(rows), mostTitleRows+1)] {
		if r.afterGap {
			sinceGap = 0
		}
		c := columns{findName(wordNames, r.cells...), findName(hintNames, r.cells...)}
		sure := isNamed(sureWordNames, r.cell(c.word)) || isNamed(sureHintNames, r.cell(c.hint))
		switch unknown, languages := c.firstUnknown(r), languageColumns(r); {
		case c.word >= 0 && c.hint >= 0: // "word,hint"
			titled := !startsWith(rows[0].first(), unicode.IsLower)
			if above == 0 || sinceGap == 0 && (sure || titled) || sinceGap == 1 && sure && titled {
				return c, i
			}
		// "Words" heads a plain list, alone or under a title.
		case !hasHint(r) && isNamed(sureWordNames, r.first()) && (i == 0 || i == 1 && !startsWith(rows[0].first(), unicode.IsLower)):
			return c, i
		// The weaker signs below count only in a first row whose cells could all be labels.
		case above > 0 || !hasHint(r) || slices.ContainsFunc(r.cells, isNoLabel):
		case c.word >= 0 && sure && len(languages) > 0: // "Word,Spanish"
			return columns{c.word, languages[0]}, i
		case c.hint < 0 && len(languages) > 1: // "Spanish,English"
			return columns{languages[0], languages[1]}, i
		// Among labels one name is enough: "word,level" and "Animal,Clue".
		case c.word >= 0 && (sure || unknown < 0) && (sep.delimiter != 0 || sep.patterns == nil): // not "word: otter"
			return c, i
		case c.hint >= 0 && sure && unknown >= 0 && (c.hint > 0 || isNamed(hintNames[:2], r.cell(0))): // not "meaning,sense"
			return columns{unknown, c.hint}, i
		}
		if len(withLetters(r.cells)) > 1 && !strings.Contains(r.cell(0), ":") {
			above, sinceGap = above+1, sinceGap+1
		}
	}
	return columns{0, -1}, -1
}

// firstUnknown returns the first column of a header whose name means nothing to us, or -1.
func (c columns) firstUnknown(header row) int {
	return slices.IndexFunc(header.cells, func(cell string) bool {
		return identity(cell) != "" && cell != header.cell(c.word) && cell != header.cell(c.hint) && !isNamed(otherNames, cell)
	})
}

// isNoLabel is true of "a pet", but not of "Animal", "Spanish word" or a name that we know.
func isNoLabel(cell string) bool {
	words := wordsOf(cell)
	return (len(words) > 2 || len(words) == 2 && len(words[0]) < 4) && !isNamed(slices.Concat(wordNames, otherNames), cell)
}

// repeats finds where two tables were joined. The second may have more columns.
func repeats(header, r row) bool {
	n := len(header.cells)
	return hasHint(header) && len(r.cells) >= n &&
		slices.EqualFunc(header.cells, r.cells[:n], func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) })
}

// mayBeHeader reports whether a first row could be labels for the rows below it.
func mayBeHeader(first row, below []row) bool {
	if len(below) == 0 || slices.ContainsFunc(first.cells, isNoLabel) {
		return false
	}
	capitals := !slices.ContainsFunc(first.cells, func(cell string) bool { return startsWith(cell, unicode.IsLower) })
	if !slices.ContainsFunc(first.filled(), func(cell string) bool { return !isNamed(labelNames, cell) }) && hasHint(first) {
		return true
	}
	for i, cell := range first.cells[:min(len(first.cells), maxColumns)] {
		unlike := func(r row) bool {
			other := r.cell(i)
			return capitals && (startsWith(other, unicode.IsLower) || len(cell) > 2 && isShouted(cell) && !isShouted(other)) ||
				!hasLetter(other) && !isBlank(other) || len(below) > 2 && countWords(cell) == 1 && countWords(other) > 3
		}
		if hasLetter(cell) && hasHint(first) && most(below, unlike) || capitals && isNamed(likelyNames, cell) {
			return true
		}
	}
	return hasHint(first) && len(below) > 1 && below[0].afterGap && !below[1].afterGap
}
