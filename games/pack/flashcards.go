package pack

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	ankiSetting = regexp.MustCompile(`(?i)^\n*#(separator|html|tags|deck|notetype|columns|\w+ column):(.*)\n`)
	ankiNames   = strings.NewReplacer("tab", "\t", "comma", ",", "semicolon", ";", "pipe", "|", "colon", ":", "space", " ")
	ankiBreak   = regexp.MustCompile(`(?i)</?(br|div|p|li)\b[^>]*>|\[sound:[^\]]*\]`)
	ankiTag     = regexp.MustCompile(`(?is)<style.*?</style>|</?[a-z][^>]*>`)

	// quizletCard starts a card in "cat,a pet;hen,a bird". A semicolon in a sentence has a space after it.
	quizletCard = regexp.MustCompile(`;([^;,\s][^;,\t]*[,\t])`)
)

// ankiExport is what the lines at the top of an Anki export say.
type ankiExport struct {
	lines      int // 0 for any other file
	delimiter  string
	html       bool
	ownColumns []int // of ids, decks and tags
}

// cutAnkiSettings leaves empty lines in their place, so that line numbers hold.
func cutAnkiSettings(content string) (rest string, a ankiExport) {
	for match := ankiSetting.FindStringSubmatch(content); match != nil; match = ankiSetting.FindStringSubmatch(content) {
		name, value := strings.ToLower(match[1]), strings.ToLower(strings.Trim(match[2], " "))
		switch column, _ := strconv.Atoi(strings.TrimSpace(value)); {
		case name == "separator":
			a.delimiter = ankiNames.Replace(value)
		case name == "html":
			a.html = strings.HasPrefix(value, "true")
		case strings.HasSuffix(name, " column"):
			a.ownColumns = append(a.ownColumns, column-1)
		}
		content, a.lines = content[len(match[0]):], a.lines+strings.Count(match[0], "\n")
	}
	return strings.Repeat("\n", a.lines) + content, a
}

// frontAndBack returns the first two fields of a note, as plain text.
func (a ankiExport) frontAndBack(cells []string) (fields []string) {
	for column, cell := range cells {
		if len(fields) < 2 && !slices.Contains(a.ownColumns, column) {
			cell = ankiBreak.ReplaceAllString(cell, " ")
			if a.html {
				cell = html.UnescapeString(ankiTag.ReplaceAllString(cell, ""))
			}
			fields = append(fields, cell)
		}
	}
	return fields
}

// unfoldQuizlet gives each card a line, in a Quizlet export that has semicolons between
// them, and returns the line that they were on. For any other file that is 0.
func unfoldQuizlet(content string) (unfolded string, line int) {
	first, _, _ := strings.Cut(content, ";")
	if len(contentLines(content)) != 1 || !strings.ContainsAny(first, ",\t") || !quizletCard.MatchString(content) {
		return content, 0
	}
	return quizletCard.ReplaceAllString(strings.TrimRight(content, "; \n"), "\n$1"), 1 + strings.Count(first, "\n")
}
