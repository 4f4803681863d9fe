package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"parlor/games/pack"

	"parlor/games/text"
)

type packCommand struct {
	File     string        `arg:"" help:"A word or phrase on each line, with an optional hint; a JSON list; or an export from Anki or Quizlet."`
	Language text.Language `placeholder:"TAG" help:"The language of the words, such as es. Its filter list applies too."`
}

// Validate refuses a language that /parlor pack add does not offer.
func (c packCommand) Validate() error {
	if c.Language != "" && c.Language.Alphabet() == "" {
		return fmt.Errorf("--language must be one of %s", strings.Join(text.Tags(text.WithAlphabets()), ", "))
	}
	return nil
}

// Run prints each entry as its word, then a tab and its hint if it has one.
func (c packCommand) Run(p *process) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	// One byte over the limit is enough to be refused.
	data, err := io.ReadAll(io.LimitReader(file, pack.MaxBytes+1))
	if err != nil {
		return err
	}

	words, warnings, err := pack.Import(data, pack.Screening{Language: c.Language})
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
