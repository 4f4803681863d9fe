package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

// warningsShown is how many skipped lines fit in the answer. More go in a file.
const warningsShown = 8

var errNoSuchPack = refuse("There is no pack of that name. See `/parlor pack list`.")

func (r *request) addPack(ctx context.Context) error {
	file := r.in.Option("file").Attachment
	// Discord turns the spaces in a file's name into underscores.
	stem := strings.NewReplacer("_", " ", ".", " ").Replace(strings.TrimSuffix(file.Name, path.Ext(file.Name)))
	name, err := games.PackName(cmp.Or(r.option("name"), stem))
	if err != nil {
		return refuse("%s Set one with `name`.", err)
	}
	data, err := r.download(ctx, file)
	if err != nil {
		return err
	}
	words, warnings, err := games.ReadPack(data, r.settings.Blocked)
	if err != nil {
		r.report("Nothing was imported. "+games.Escape(err.Error(), maxContent/4), warnings)
		return nil
	}

	entries := make([]storage.PackEntry, len(words))
	for i, word := range words {
		entries[i] = storage.PackEntry{Word: word.Text, Hint: word.Hint}
	}
	before, err := r.store.Packs(ctx, r.guild)
	if err == nil {
		err = r.store.PutPack(ctx, r.guild, name, entries)
	}
	if errors.Is(err, storage.ErrTooManyPacks) {
		return refuse("A server can have %d packs. Remove one first, with `/parlor pack remove`.", storage.MaxPacks)
	}
	if err != nil {
		return err
	}
	replaced := slices.ContainsFunc(before, func(p storage.PackInfo) bool { return p.Name == name })
	r.report(fmt.Sprintf("%s **%s**: %s. Play it with `/hangman theme:%[2]s`.", either(replaced, "Replaced", "Added"), name, count(len(words), "word")), warnings)
	return nil
}

func (r *request) download(ctx context.Context, file discord.Attachment) ([]byte, error) {
	tooLarge := refuse("A pack's file can be at most %d MB. Split it into smaller ones.", games.MaxPackBytes>>20)
	if file.Size > games.MaxPackBytes {
		return nil, tooLarge
	}
	data, err := r.client.Download(ctx, file, games.MaxPackBytes)
	switch {
	case errors.Is(err, discord.ErrTooLarge):
		return nil, tooLarge
	case err != nil:
		r.log.Warn("an attachment was not fetched", "guild", r.guild, "error", err)
		return nil, refuse("I couldn't fetch that file from Discord. Please attach it again.")
	}
	return data, nil
}

// report tells the result of an import, and which lines it skipped.
func (r *request) report(result string, warnings []string) {
	m := discord.Message{Content: result, Private: true}
	for _, warning := range warnings[:min(len(warnings), warningsShown)] {
		m.Content += "\n" + games.Escape(warning, maxContent/2/warningsShown)
	}
	if len(warnings) > warningsShown {
		m.Content += fmt.Sprintf("\nThe file lists all %d.", len(warnings))
		m.Files = []discord.File{textFile("skipped-lines.txt", warnings)}
	}
	m.Content = fitContent(m.Content)
	r.send(m)
}

func textFile(name string, lines []string) discord.File {
	return discord.File{Name: name, ContentType: "text/plain; charset=utf-8", Data: []byte(strings.Join(lines, "\r\n") + "\r\n")}
}

// tellList answers with a list, in a file if it is too long for a message.
func (r *request) tellList(title, fileName string, lines []string) {
	var inline strings.Builder
	inline.WriteString(title)
	for _, line := range lines {
		inline.WriteString("\n• " + games.Escape(line, maxContent))
	}
	if text := inline.String(); fitContent(text) == text {
		r.tell(text)
		return
	}
	r.send(discord.Message{Content: title, Files: []discord.File{textFile(fileName, lines)}, Private: true})
}

func (r *request) listPacks(ctx context.Context) error {
	packs, err := r.store.Packs(ctx, r.guild)
	switch {
	case err != nil:
		return err
	case len(packs) == 0:
		r.tell("No packs yet. Add one with `/parlor pack add`: a file with a word on each line.")
		return nil
	}
	lines := make([]string, len(packs))
	for i, pack := range packs {
		lines[i] = pack.Name + ": " + count(pack.Entries, "word")
	}
	r.tellList(fmt.Sprintf("**Packs** · %d of %d", len(packs), storage.MaxPacks), "packs.txt", lines)
	return nil
}

func (r *request) readPack(ctx context.Context, name string) ([]games.Word, error) {
	entries, err := r.store.Pack(ctx, r.guild, name)
	words := make([]games.Word, len(entries))
	for i, entry := range entries {
		words[i] = games.Word{Text: entry.Word, Hint: entry.Hint}
	}
	return words, err
}

// namedPack returns the pack that the command names, as a file.
func (r *request) namedPack(ctx context.Context) (name string, file discord.File, err error) {
	if name, err = games.PackName(r.option("name")); err != nil {
		return "", file, errNoSuchPack
	}
	words, err := r.readPack(ctx, name)
	if errors.Is(err, storage.ErrNotFound) {
		err = errNoSuchPack
	}
	return name, csvFile(name, games.WritePack(words)), err
}

func (r *request) exportPack(ctx context.Context) error {
	name, file, err := r.namedPack(ctx)
	if err == nil {
		r.send(discord.Message{Content: "Here is **" + name + "**. To change it, edit the file and add it again.", Files: []discord.File{file}, Private: true})
	}
	return err
}

func (r *request) removePack(ctx context.Context) error {
	name, file, err := r.namedPack(ctx)
	if err == nil || errors.Is(err, storage.ErrDamaged) {
		err = r.store.RemovePack(ctx, r.guild, name)
	}
	if errors.Is(err, storage.ErrNotFound) {
		return errNoSuchPack
	}
	if err == nil {
		r.send(discord.Message{Content: "Removed **" + name + "**. Here is a copy, in case you want it back.", Files: []discord.File{file}, Private: true})
	}
	return err
}
