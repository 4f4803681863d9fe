package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"parlor/games/words"
)

func TestLicensesCoverEverythingReleased(t *testing.T) {
	t.Parallel()
	var printed strings.Builder
	if err := (licensesCommand{}).Run(&process{stdout: &printed}); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(printed.String(), words.Notices()) {
		t.Error("the dictionary's notices are missing")
	}
	for _, owner := range append(releasedModules(t), "Parlor", "Go") {
		if !strings.Contains(printed.String(), "\n== "+owner+": ") {
			t.Errorf("the licence of %s is missing; run deploy/licenses", owner)
		}
	}
}

// releasedModules returns the path and version of each module that is linked
// in on any released platform.
func releasedModules(t *testing.T) []string {
	t.Helper()
	platforms, err := os.ReadFile("../../deploy/platforms")
	if err != nil {
		t.Fatal(err)
	}
	var modules []string
	for platform := range strings.Lines(string(platforms)) {
		goos, goarch, _ := strings.Cut(strings.TrimSpace(platform), " ")
		list := exec.CommandContext(t.Context(), "go", "list", "-deps",
			"-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{end}}{{end}}")
		list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
		list.Stderr = t.Output()
		out, err := list.Output()
		if err != nil {
			t.Fatalf("go list for %s/%s: %v", goos, goarch, err)
		}
		for module := range strings.Lines(string(out)) {
			modules = append(modules, strings.TrimSpace(module))
		}
	}
	if len(modules) == 0 {
		t.Fatal("go list found no modules")
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}
