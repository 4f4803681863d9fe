package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/settings"
)

const releasedNames = "testdata/released.txt"

var addReleased = flag.Bool("add-released", false, "add today's names to "+releasedNames+", as part of a release")

// TestReleasedNamesStay holds what people type. UPDATE=1 cannot drop a name from its
// file, as it can from the reference. Edit a line there only to accept more than
// before, or together with an upgrade step in the changelog.
func TestReleasedNamesStay(t *testing.T) {
	data, err := os.ReadFile(releasedNames)
	if err != nil {
		t.Fatal(err)
	}
	today := commandLineNames()
	for _, command := range registeredCommands(t) {
		today = append(today, slashNames("/"+command.Name, command.Options)...)
	}
	for line := range strings.Lines(string(data)) {
		if name := strings.TrimSpace(line); !slices.Contains(today, name) {
			t.Errorf("%q was released, and is gone or has changed", name)
		}
	}
	if *addReleased && !t.Failed() {
		slices.Sort(today)
		if err := os.WriteFile(releasedNames, []byte(strings.Join(today, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// commandLineNames lists the subcommands, their flags and the settings.
func commandLineNames() (names []string) {
	app := kong.Must(&cli{}, kong.Name("parlor")).Model
	for _, node := range append(slices.Clone(app.Children), app.Node) {
		names = append(names, node.FullPath())
		for _, option := range node.Flags {
			names = append(names, node.FullPath()+" --"+option.Name)
		}
	}
	for _, setting := range settings.Reference() {
		names = append(names, setting.Name)
	}
	return names
}

var optionTypes = map[localdiscord.OptionType]string{
	localdiscord.StringOption: "text", localdiscord.IntegerOption: "number", localdiscord.BooleanOption: "boolean",
	localdiscord.UserOption: "user", localdiscord.ChannelOption: "channel", localdiscord.RoleOption: "role",
	localdiscord.AttachmentOption: "file",
}

// slashNames lists a command with the options that it requires, and each option's type, choices and bounds.
func slashNames(command string, options []localdiscord.Option) (names []string) {
	usage := command
	for _, o := range options {
		option := command + " " + o.Name
		if o.IsBranch() {
			names = append(names, slashNames(option, o.Options)...)
			continue
		}
		if o.Required {
			usage += " " + o.Name + ":"
		}
		names = append(names, option+":<"+optionTypes[o.Type]+">")
		for _, choice := range o.Choices {
			names = append(names, option+":"+choice.Text())
		}
		if o.MinValue != nil {
			names = append(names, fmt.Sprintf("%s:%.0f to %.0f", option, *o.MinValue, *o.MaxValue))
		}
	}
	return append(names, usage)
}
