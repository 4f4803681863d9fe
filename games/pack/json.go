package pack

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"parlor/games/text"
)

var (
	errJSONShape = text.New("pack.file.json_shape").Err()

	// jsonStart also matches what is nearly JSON, which must not be read as lines.
	jsonStart = regexp.MustCompile(`^(\s|//.*\n|/\*(?s:.*?)\*/)*(\{\s*["'}]|\[\s*["'{\[\]])`)
)

// readJSON reads a document that has exactly one list, of words.
func (r *reader) readJSON(content string) error {
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(content), new(json.RawMessage))); ok {
		return text.New("pack.file.json_broken").Int("Line", 1+strings.Count(content[:broken.Offset-1], "\n")).Err()
	}
	tokens := json.NewDecoder(strings.NewReader(content))
	tokens.UseNumber() // Then no token of a valid document is an error.
	lists, inList, at := 0, false, Place{Line: 1}
	for {
		start := tokens.InputOffset()
		token, end := tokens.Token()
		at.Line += strings.Count(content[start:tokens.InputOffset()], "\n")
		switch word, _ := token.(string); {
		case lists > 1, inList && token == json.Delim('{'), end != nil && lists == 0:
			return errJSONShape
		case end != nil:
			return nil
		case token == json.Delim('['):
			lists, inList = lists+1, true
		case token == json.Delim(']'):
			inList = false
		case inList:
			at.Entry++
			r.add(at, word, "")
		}
	}
}
