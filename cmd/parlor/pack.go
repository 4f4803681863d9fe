package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"parlor/games"
	"parlor/games/text"
)

type packCommand struct {
	File string `arg:"" help:"A word or phrase on each line, with an optional hint; a JSON list; or an export from Anki or Quizlet."`
}

// Run prints each entry as its word, then a tab and its hint if it has one.
func (c packCommand) Run(p *process) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	// One byte over the limit is enough to be refused.
	data, err := io.ReadAll(io.LimitReader(file, games.MaxPackBytes+1))
	if err != nil {
		return err
	}

	words, warnings, err := games.ImportPack(data, nil, nil)
	for _, warning := range warnings {
		fmt.Fprintln(p.stderr, text.English.Say(warning))
	}
	if err != nil {
		return err
	}
	out := bufio.NewWriter(p.stdout)
	for _, word := range words {
		if word.Hint == "" {
			fmt.Fprintln(out, word.Text)
		} else {
			fmt.Fprintf(out, "%s\t%s\n", word.Text, word.Hint)
		}
	}
	return out.Flush()
}
