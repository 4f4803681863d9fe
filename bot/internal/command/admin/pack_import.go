package admin

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

// warningsShown is how many warnings fit in the answer. More go in a file.
const warningsShown = 8

func (a *Admin) addPack(ctx context.Context, r *request.Request) error {
	file := r.Interaction.Option("file").Attachment
	// Discord turns the spaces in a file's name into underscores.
	stem := strings.NewReplacer("_", " ", ".", " ").Replace(strings.TrimSuffix(file.Name, path.Ext(file.Name)))
	name, err := games.PackName(cmp.Or(r.Option("name"), stem))
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		return text.New("packs.bad_name").Nest("Reason", refusal.Message).Err()
	}
	data, err := a.download(ctx, r, file)
	if err != nil {
		return err
	}
	words, warnings, err := games.ImportPack(data, r.Settings.Blocked)
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		r.Send(importReport(r, warnings, text.New("packs.not_imported").With("Reason", games.Escape(r.Say(refusal.Message), format.MaxContent/4))))
		return nil
	}

	entries := make([]storage.PackEntry, len(words))
	for i, word := range words {
		entries[i] = storage.PackEntry{Word: word.Text, Hint: word.Hint}
	}
	before, err := a.Store.Packs(ctx, r.Place.Guild)
	if err == nil {
		err = a.Store.PutPack(ctx, r.Place.Guild, name, entries)
	}
	if errors.Is(err, storage.ErrTooManyPacks) {
		return text.New("packs.too_many").Int("Max", storage.MaxPacks).Err()
	}
	if err != nil {
		return err
	}
	result := text.New("packs.added").With("Name", name).Count(len(words))
	if slices.ContainsFunc(before, func(p storage.PackInfo) bool { return p.Name == name }) {
		result = text.New("packs.replaced").With("Name", name).Count(len(words))
	}
	r.Send(importReport(r, warnings, result))
	return nil
}

func (a *Admin) download(ctx context.Context, r *request.Request, file discord.Attachment) ([]byte, error) {
	data, err := a.Client.Download(ctx, file, games.MaxPackBytes)
	switch {
	case errors.Is(err, discord.ErrTooLarge):
		return nil, text.New("packs.too_large").Int("Megabytes", games.MaxPackBytes>>20).Err()
	case err != nil:
		a.Log.Warn("an attachment was not fetched", "guild", r.Place.Guild, "error", err)
		return nil, text.New("packs.not_fetched").Err()
	}
	return data, nil
}

// importReport returns the result of an import, and then its warnings.
func importReport(r *request.Request, warnings []text.Message, result ...text.Message) discord.Message {
	worded := make([]string, len(warnings))
	for i, warning := range warnings {
		if worded[i] = r.Say(warning); i < warningsShown {
			result = append(result, text.Verbatim(games.Escape(worded[i], format.MaxContent/2/warningsShown)))
		}
	}
	m := discord.Message{Private: true}
	if len(warnings) > warningsShown {
		result = append(result, text.New("packs.more_warnings").Count(len(warnings)))
		m.Files = []discord.File{format.TextFile("skipped-lines", worded)}
	}
	m.Content = r.Say(result...)
	return m
}
