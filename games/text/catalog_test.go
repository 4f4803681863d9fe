package text

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
)

// A use is a call of New in the code, with the arguments that are chained to it.
type use struct {
	place, key string
	args       []string
}

func TestTheCodeAndTheCatalogAgree(t *testing.T) {
	entries := readCatalog(t, English)
	unused := maps.Clone(entries)
	for _, u := range usesInCode(t) {
		delete(unused, u.key)
		entry, exists := entries[u.key]
		if !exists {
			t.Errorf("%s: the catalog has no key %q", u.place, u.key)
		} else if want := argumentsOf(t, entry); !slices.Equal(u.args, want) {
			t.Errorf("%s: %s is given %v, and takes %v", u.place, u.key, u.args, want)
		}
	}
	for key := range unused {
		if !strings.HasPrefix(key, choicePrefix) && !strings.HasPrefix(key, badgePrefix) {
			t.Errorf("nothing uses the key %q", key)
		}
	}
}

// markup is what a translation must carry over: a command, with the names of its options.
var markup = regexp.MustCompile("`/[a-z]+|\\b[a-z_]+:`")

func TestEveryLanguageHasEveryKeyWithTheSameArguments(t *testing.T) {
	english := readCatalog(t, English)
	for _, l := range Languages() {
		entries := readCatalog(t, l)
		for key, original := range english {
			entry := entries[key]
			if delete(entries, key); entry == nil {
				t.Errorf("%s lacks %s", l, key)
				continue
			}
			if got, want := argumentsOf(t, entry), argumentsOf(t, original); !slices.Equal(got, want) {
				t.Errorf("%s: %s takes %v, want %v", l, key, got, want)
			}
			got, want := markup.FindAllString(entry.Other, -1), markup.FindAllString(original.Other, -1)
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("%s: %s names %v, want %v", l, key, got, want)
			}
			if original.One != "" && entry.One == "" {
				t.Errorf("%s: %s has no singular", l, key)
			}
		}
		for key := range entries {
			t.Errorf("%s has %s, and English does not", l, key)
		}
		if l.Alphabet() == "" {
			t.Errorf("languages.tsv lacks %s", l)
		}
	}
}

func readCatalog(t *testing.T, l Language) map[string]*i18n.Message {
	t.Helper()
	entries := map[string]*i18n.Message{}
	for _, name := range filesOf[l] {
		data, err := files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := i18n.ParseMessageFileBytes(data, name, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, entry := range file.Messages {
			if entries[entry.ID] != nil {
				t.Errorf("%s repeats the key %q", name, entry.ID)
			}
			if isInCommandsFile(entry.ID) != (filepath.Base(name) == commandsFile) {
				t.Errorf("%s has the key %q, which would not be looked for there", name, entry.ID)
			}
			entries[entry.ID] = entry
		}
	}
	return entries
}

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

func argumentsOf(t *testing.T, entry *i18n.Message) []string {
	t.Helper()
	var names []string
	plurals := entry.Zero + entry.One + entry.Two + entry.Few + entry.Many
	if plurals != "" {
		names = append(names, countName)
	}
	if _, err := template.New("").Parse(plurals + entry.Other); err != nil || entry.Other == "" {
		t.Errorf("%s is empty or malformed: %v", entry.ID, err)
	}
	for _, match := range placeholder.FindAllStringSubmatch(plurals+entry.Other, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func usesInCode(t *testing.T) (uses []use) {
	t.Helper()
	sources := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(sources, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		// The outermost call of a chain is met first, and has all of its arguments.
		seen := map[*ast.CallExpr]bool{}
		ast.Inspect(file, func(node ast.Node) bool {
			if call, args := unchain(node); call != nil && !seen[call] {
				seen[call] = true
				slices.Sort(args)
				uses = append(uses, use{sources.Position(call.Pos()).String(), literal(call.Args[0]), args})
			}
			return true
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

// unchain returns the call of text.New that a chain of calls starts with, if it
// starts with one, and the names of the arguments that the chain adds.
func unchain(node ast.Node) (*ast.CallExpr, []string) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		return nil, nil
	}
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	if !isSelector {
		return nil, nil
	}
	if pkg, isName := selector.X.(*ast.Ident); isName && pkg.Name == "text" && selector.Sel.Name == "New" {
		return call, nil
	}
	first, args := unchain(selector.X)
	switch name := selector.Sel.Name; {
	case first == nil:
	case name == "Count":
		args = append(args, countName)
	case name == "With", name == "Nest", name == "Int":
		args = append(args, literal(call.Args[0]))
	}
	return first, args
}

func literal(expr ast.Expr) string {
	if quoted, ok := expr.(*ast.BasicLit); ok {
		if value, err := strconv.Unquote(quoted.Value); err == nil {
			return value
		}
	}
	return "(not a literal)"
}
