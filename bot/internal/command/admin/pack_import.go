package admin

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
	"parlor/storage"
	"parlor/storage/packs"
)

// undoControl names the button that undoes an import.
const undoControl = "undo"

// warningsShown is how many warnings fit in the answer. More go in a file.
const warningsShown = 8

func (a *Admin) addPack(ctx context.Context, r *request.Request) error {
	file := r.Interaction.Option("file").Attachment
	name := pack.NameKey(cmp.Or(r.Option("name"), nameOfFile(file.Name)))
	before, err := a.Store.Packs.Info(ctx, r.Place.Guild, name)
	if errors.Is(err, storage.ErrNotFound) {
		name, err = words.PackName(name)
	}
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		return text.New("packs.bad_name").Nest("Reason", refusal.Message).Err()
	}
	if err != nil {
		return err
	}
	data, err := a.download(ctx, r, file)
	if err != nil {
		return err
	}
	// An exported file names no language, so a pack that is added again keeps its own.
	language := text.Language(cmp.Or(r.Option("language"), before.Language))
	words, warnings, err := pack.Import(data, pack.Screening{
		Blocked: r.Settings.Blocked, Allowed: r.Settings.Allowed, Language: language, BoardLanguage: r.Place.Language,
	})
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		r.Send(importReport(r, warnings, text.New("packs.not_imported").With("Reason", layout.Escape(r.Say(refusal.Message), pageLength/4))))
		return nil
	}

	err = a.Store.Packs.Put(ctx, r.Place.Guild, name, string(language), words)
	if errors.Is(err, packs.ErrTooMany) {
		return text.New("packs.too_many").Int("Max", packs.Max).Err()
	}
	if err != nil {
		return err
	}
	result := text.New("packs.added").With("Name", name).Count(len(words))
	if before.Name != "" {
		result = text.New("packs.replaced").With("Name", name).Count(len(words))
	}
	howToPlay := text.New("packs.how_to_play").With("Name", name)
	m := importReport(r, warnings, append([]text.Message{result, howToPlay}, preview(words, language)...)...)
	if after, err := a.Store.Packs.Info(ctx, r.Place.Guild, name); err == nil {
		// The digest keeps the button from undoing a later import.
		undo := screen.Control{Game: undoControl, Verb: screen.Verb(after.Digest), Arg: name}
		m.Buttons(undo.Button(r.Say(text.New("packs.undo")), screen.Plain))
	}
	r.Send(m)
	return nil
}

// nameOfFile undoes Discord's turning of spaces into underscores, and drops the extension.
func nameOfFile(file string) string {
	return strings.NewReplacer("_", " ", ".", " ").Replace(strings.TrimSuffix(file, path.Ext(file)))
}

func hasAccent(word model.Word) bool {
	return strings.ContainsFunc(word.Text, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) })
}

// preview shows the first entries as they were read, so that a misreading is seen at once.
func preview(words []model.Word, language text.Language) (lines []text.Message) {
	const shown, width = 3, 40
	if language != "" {
		lines = append(lines, text.New("packs.language").With("Language", language.Name()))
	} else if slices.ContainsFunc(words, hasAccent) {
		lines = append(lines, text.New("packs.no_language"))
	}
	lines = append(lines, text.New("packs.preview"))
	for _, word := range words[:min(len(words), shown)] {
		line := text.New("packs.entry").With("Word", layout.Escape(word.Text, width))
		if word.Hint != "" {
			line = text.New("packs.entry_hint").With("Word", layout.Escape(word.Text, width)).With("Hint", layout.Escape(word.Hint, width))
		}
		lines = append(lines, line)
	}
	return lines
}

func (a *Admin) undoImport(ctx context.Context, r *request.Request) error {
	name := r.Control.Arg
	r.Action.Command, r.Action.Options = "parlor pack add", nil
	r.LogOption("undo", name)
	restored, err := a.Store.Packs.Undo(ctx, r.Place.Guild, name, string(r.Control.Verb))
	switch {
	case errors.Is(err, storage.ErrConflict):
		return text.New("packs.undo_late").Err()
	case err != nil:
		return err
	case restored:
		r.Replace(screen.New(r.Say(text.New("packs.restored").With("Name", name))))
	default:
		r.Replace(screen.New(r.Say(text.New("packs.removed").With("Name", name))))
	}
	return nil
}

func (a *Admin) download(ctx context.Context, r *request.Request, file discord.Attachment) ([]byte, error) {
	data, err := a.Client.Download(ctx, file, pack.MaxBytes)
	switch {
	case errors.Is(err, discord.ErrTooLarge):
		return nil, text.New("packs.too_large").Int("Megabytes", pack.MaxBytes>>20).Err()
	case err != nil:
		a.Log.Warn("an attachment was not fetched", "guild", r.Place.Guild, "error", err)
		return nil, text.New("packs.not_fetched").Err()
	}
	return data, nil
}

// importReport returns the result of an import, and then its warnings.
func importReport(r *request.Request, warnings []text.Message, result ...text.Message) screen.Screen {
	worded := make([]string, len(warnings))
	for i, warning := range warnings {
		worded[i] = r.Say(warning)
		if i < warningsShown {
			result = append(result, text.Verbatim(layout.Escape(worded[i], pageLength/2/warningsShown)))
		}
	}
	m := screen.Private(r.Say(result...))
	if len(warnings) > warningsShown {
		m.Write(r.Say(text.New("packs.more_warnings").Count(len(warnings))))
		m.Add(format.TextFile("notes", worded))
	}
	return m
}
