package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/pack"
	"parlor/games/text"
)

type packCommand struct {
	File      string        `arg:"" help:"A word list: text, CSV, a workbook, JSON, or an export from Anki or Quizlet."`
	Language  text.Language `placeholder:"TAG" help:"The language of the words, such as es. Its filter list applies too."`
	Encoding  string        `placeholder:"NAME" help:"The encoding of a file that is not in UTF-8, such as windows-1252."`
	Sheet     string        `placeholder:"N" help:"Which sheet or JSON list to read, from 1, or all."`
	Separator string        `placeholder:"NAME" help:"What follows each word: comma, semicolon, tab, dash, colon, mixed, next-line, none, or the text itself."`
	Header    string        `placeholder:"N" help:"How many rows at the top are a header or a title. Empty rows do not count."`
	Words     string        `placeholder:"N" help:"The column of the words, from 1, or all."`
	Hints     string        `placeholder:"N" help:"The column of the hints, or none."`
	Skip      []string      `placeholder:"KIND" enum:"headings,unlisted,indented,sentences,code,hintless,none" help:"The kinds of line to leave out: ${enum}."`
	Keep      []string      `placeholder:"LINE" help:"Lines to keep although the filter drops them. 3.2 is the second entry of line 3."`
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

	answers := pack.Answers{
		pack.Encoding: c.Encoding, pack.Sheet: c.Sheet, pack.Separator: c.Separator, pack.Header: c.Header,
		pack.Words: c.Words, pack.Hints: c.Hints, pack.Skip: strings.Join(c.Skip, ","), pack.Keep: strings.Join(c.Keep, ","),
	}
	result, err := pack.Import(data, pack.Screening{Language: c.Language}, answers)
	if c.Language == "" && result.Language != "" { // The bot, too, filters in the header's language.
		result, err = pack.Import(data, pack.Screening{Language: result.Language}, answers)
	}
	for _, note := range result.Notes {
		line := text.English.Say(note.Message())
		if note.Keepable {
			line += " To keep it, add --keep " + note.String()
		}
		fmt.Fprintln(p.stderr, line)
	}
	if err != nil {
		return err
	}
	if doubts := result.Doubts(); len(doubts) > 0 {
		return errors.New(describeDoubts(doubts))
	}
	out := bufio.NewWriter(p.stdout)
	for _, word := range result.Words {
		if word.Hint == "" {
			fmt.Fprintln(out, word.Text)
		} else {
			fmt.Fprintf(out, "%s\t%s\n", word.Text, word.Hint)
		}
	}
	return out.Flush()
}

// describeDoubts follows each doubt with the flags that could settle it.
func describeDoubts(doubts []pack.Question) string {
	const sampleWidth = 50
	var lines []string
	for _, q := range doubts {
		lines = append(lines, text.English.Say(q.Doubt))
		if q.Topic == pack.Skip {
			q.Options = append(q.Options, pack.Option{Value: pack.None, Label: text.Verbatim("Keep every line")})
		}
		for _, option := range q.Options {
			flag := fmt.Sprintf("--%s %s", q.Topic, option.Value)
			line := fmt.Sprintf("  %-24s %-31s %s", flag, text.English.Say(option.Label), layout.Clip(letters.AsTyped(option.Sample), sampleWidth))
			lines = append(lines, strings.TrimRight(line, " "))
		}
	}
	return strings.Join(lines, "\n")
}
