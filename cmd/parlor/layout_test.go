package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const root = "../.."

// eachSource visits the module's Go files, tests apart, with their folders.
func eachSource(t *testing.T, visit func(dir string, file *ast.File)) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
		if err == nil {
			visit(filepath.ToSlash(filepath.Dir(path)), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	// Each of these may be imported only from under the folders beside it.
	only := map[string][]string{
		"parlor/cmd":                    {"cmd"},
		"parlor/bot":                    {"cmd", "bot"},
		"parlor/games":                  {"cmd", "bot", "games"},
		"parlor/storage":                {"cmd", "bot", "storage"},
		"github.com/bwmarrin/discordgo": {"bot"},
		"go.etcd.io/bbolt":              {"storage"},
		"github.com/jackc/pgx":          {"storage", "cmd/internal/testdb", "cmd/parlor-bench"},
		"github.com/joho/godotenv":      {"cmd"},
		// Games are pure.
		"os":  {"cmd", "bot", "storage"},
		"net": {"cmd", "bot", "storage"},
	}
	under := func(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }
	eachSource(t, func(dir string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if imported == "parlor/games/model" {
				continue // Every layer shares it.
			}
			for guarded, folders := range only {
				if under(imported, guarded) && !slices.ContainsFunc(folders, func(folder string) bool { return under(dir, folder) }) {
					t.Errorf("%s imports %s, which is only for %v", dir, imported, folders)
				}
			}
		}
	})
}

// checkGolden compares a file with what it should be, or rewrites it if UPDATE is set.
func checkGolden(t *testing.T, path, want string) {
	t.Helper()
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(got), "\r\n", "\n"), want); diff != "" {
		t.Errorf("%s is out of step with the code (-file +code); if that is meant, run the test with UPDATE=1:\n%s", path, diff)
	}
}
