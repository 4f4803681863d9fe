package pack

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parlor/games/text"
)

var (
	// jsonStart also matches what is nearly JSON, which must not be read as lines.
	jsonStart = regexp.MustCompile(`^(\s|//.*\n|/\*(?s:.*?)\*/)*(\{\s*["'}]|\[\s*["'{\[\]])`)
	// assignment matches a program that only gives a name to a list.
	assignment = regexp.MustCompile(`(?s)^(\s*)[\w. :]+= *([\[{].*[\]}]);?\s*$`)
)

// A jsonReader finds the lists in a document, and makes a sheet of each.
type jsonReader struct {
	content string
	sheets  []sheet
	// offset is how far lines have been counted, and at is the place there.
	offset int
	at     Place
}

func (r *reader) readJSON(content string) (table, error) {
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(content), new(json.RawMessage))); ok {
		return table{}, text.New("pack.file.json_broken").Int("Line", 1+strings.Count(content[:broken.Offset-1], "\n")).Err()
	}
	j := jsonReader{content: content, at: Place{Line: 1}}
	j.walk("", gjson.Parse(content), 0)
	// Categories are all wanted. Lists with names such as "words" and "tags" may not be.
	return r.chooseSheet(j.sheets, All, slices.ContainsFunc(j.sheets, func(s sheet) bool {
		return isNamed(slices.Concat(wordNames, hintNames, otherNames, anyLanguage), s.name) ||
			most(s.rows, func(r row) bool { return !hasHint(r) && countWords(r.first()) > 2 })
	}))
}

// walk reads a list or a map of entries, or else looks for them further in.
func (j *jsonReader) walk(name string, value gjson.Result, depth int) {
	const deepest = 6
	var keys, items []gjson.Result
	value.ForEach(func(key, item gjson.Result) bool {
		keys, items = append(keys, key), append(items, item)
		return true
	})
	if value.Type != gjson.JSON || depth > deepest {
		return
	}
	if value.IsObject() && slices.ContainsFunc(items, isGroup) || value.IsArray() && most(items, isCategory) {
		for i, item := range items {
			j.walk(keys[i].Str, item, depth+1)
		}
		return
	}
	s, names := sheet{name: name}, []string{}
	for i, item := range items {
		var cells []string
		if value.IsObject() {
			cells = []string{keys[i].Str}
		}
		first := len(cells)
		item.ForEach(func(key, field gjson.Result) bool {
			column := len(cells)
			if item.IsObject() {
				if !slices.Contains(names, key.Str) && len(names) < maxColumns {
					names = append(names, key.Str)
				}
				column = first + slices.Index(names, key.Str)
			}
			if column >= first {
				cells = append(cells, make([]string, max(column+1-len(cells), 0))...)
				cells[column] = field.Get("0").String()
				if field.Type != gjson.JSON {
					cells[column] = field.String()
				}
			}
			return true
		})
		j.at.Line += strings.Count(j.content[j.offset:max(item.Index, j.offset)], "\n")
		j.offset, j.at.Entry = max(item.Index, j.offset), j.at.Entry+1
		s.rows = append(s.rows, row{Place: j.at, cells: cells, isData: true})
	}
	if value.IsObject() && len(names) > 0 {
		names = slices.Insert(names, 0, "entry")
	}
	if len(names) > 0 {
		s.rows = slices.Insert(s.rows, 0, row{cells: names, isData: true})
	}
	j.sheets = append(j.sheets, s)
}

// isGroup reports whether a value holds entries, and is not the fields of one.
func isGroup(value gjson.Result) bool {
	isField := func(key gjson.Result) bool {
		return isNamed(sureHintNames, key.Str) || isNamed(sureWordNames, key.Str) && !isCategory(value)
	}
	return value.IsArray() || value.IsObject() && !slices.ContainsFunc(value.Get("@keys").Array(), isField)
}

// isCategory is true of {"name": "Pets", "words": ["cat", "hen"]}.
func isCategory(value gjson.Result) (found bool) {
	value.ForEach(func(key, field gjson.Result) bool {
		found = field.IsArray() && isNamed([]string{"WORD", "ITEM", "ENTRIES", "TERM", "CARD", "LIST"}, key.Str)
		return !found
	})
	return found
}
