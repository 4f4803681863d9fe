package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/settings"
	"parlor/cmd/internal/testdb"
)

func registeredCommands(t *testing.T) []localdiscord.Command {
	t.Helper()
	discord, err := localdiscord.Start(localdiscord.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer discord.Close()
	channel := discord.Guild("guild").Channel("general")
	local, err := startLocalBot(t.Context(), discord, testdb.File(t), bot.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if err := local.stop(); err != nil {
		t.Fatal(err)
	}
	return channel.Commands()
}

// TestReference writes the reference out from what the bot registers and parses,
// and holds docs/reference.md to it.
func TestReference(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Reference\n\nEvery command, option and setting is here, and each will keep working in later releases. A test writes this page from the code.\n" +
		"\n## Slash commands\n\nOptions in brackets may be left out. `/parlor` needs Manage Server or, for some subcommands, the manager role.\n" +
		"\n| Command | Does | Options |\n| --- | --- | --- |\n")
	for _, command := range registeredCommands(t) {
		writeCommand(&page, "/"+command.Name, command.Description, command.Options)
	}

	page.WriteString("\n## Command line\n\nRun these in the bot's folder. Each takes `--help`, which explains its flags, and `--env-file FILE`. `parlor --version` prints the version.\n\n| Command | Does |\n| --- | --- |\n")
	for _, node := range kong.Must(&cli{}).Model.Children {
		usage := node.Name
		for _, argument := range node.Positional {
			usage += " " + strings.ToUpper(argument.Summary())
		}
		for _, flag := range node.Flags {
			usage += " [--" + strings.TrimSpace(flag.Name+" "+flag.PlaceHolder) + "]"
		}
		fmt.Fprintf(&page, "| `parlor %s` | %s |\n", strings.NewReplacer("<", "", ">", "").Replace(usage), node.Help)
	}

	page.WriteString("\n## Settings\n\nThese come from the environment, or else from the file `.env`. [Settings](settings.md) says how to write it.\n\n| Name | Default | Meaning |\n| --- | --- | --- |\n")
	for _, s := range settings.Reference() {
		fmt.Fprintf(&page, "| `%s` | %s | %s |\n", s.Name, s.Default, s.Meaning)
	}
	checkGolden(t, root+"/docs/reference.md", page.String())
}

func writeCommand(page *strings.Builder, usage, about string, options []localdiscord.Option) {
	var notes []string
	for _, o := range options {
		if o.IsBranch() {
			writeCommand(page, usage+" "+o.Name, o.Description, o.Options)
			continue
		}
		var values []string
		for _, choice := range o.Choices {
			values = append(values, choice.Text())
		}
		if o.MinValue != nil {
			values = append(values, fmt.Sprintf("%.0f to %.0f", *o.MinValue, *o.MaxValue))
		}
		note := "`" + o.Name + "`"
		if !o.Required {
			note = "[" + note + "]"
		}
		if len(values) > 0 {
			note += " (" + strings.Join(values, ", ") + ")"
		}
		notes = append(notes, note+": "+o.Description)
	}
	if len(notes) == len(options) {
		fmt.Fprintf(page, "| `%s` | %s | %s |\n", usage, about, strings.Join(notes, "<br>"))
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#([^)]+))?\)`)
	for _, page := range append(pages, root+"/README.md", root+"/CHANGELOG.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), match[1]))
			heading := "# " + strings.ReplaceAll(match[2], "-", " ")
			linked := strings.ReplaceAll(strings.ToLower(string(target)), ",", "") // An anchor drops its heading's commas.
			if err != nil || match[2] != "" && !strings.Contains(linked, heading) {
				t.Errorf("%s has a broken link: %s", page, match[0])
			}
		}
	}
}
