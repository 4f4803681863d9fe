package admin

import (
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/respond"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

var errNoSuchPack = text.New("packs.unknown").Err()

func (a *Admin) packCommand() command.Command {
	name := []command.Option{
		{Type: command.Text, Name: "name", About: text.New("about.pack_name"), Required: true, Suggest: command.SuggestPacks(a.Store, nil)},
	}
	controls := command.Controls{entriesControl: panel.Route(request.ForManager(a.usePack))}
	return command.Command{Name: "pack", About: text.New("about.pack"), Controls: controls, Sub: []command.Command{
		a.Importer.Command(),
		{Name: "list", About: text.New("about.pack_list"), Route: request.ForManager(a.listPacks)},
		{Name: "export", About: text.New("about.pack_export"), Route: request.ForManager(a.exportPack), Options: name},
		{Name: "remove", About: text.New("about.pack_remove"), Route: request.Logged(request.ForManager(a.removePack)), Options: name},
	}}
}

// packFiles returns a pack as a workbook and as CSV.
func (a *Admin) packFiles(ctx context.Context, r *request.Request, name string) (format.Export, error) {
	words, err := a.Store.Packs.Words(ctx, r.Place.Guild, name)
	if errors.Is(err, storage.ErrNotFound) {
		return format.Export{}, errNoSuchPack
	} else if err != nil {
		return format.Export{}, err
	}
	rows := make([][]string, len(words))
	for i, word := range words {
		rows[i] = []string{word.Text, word.Hint}
	}
	sheet := format.Sheet{Name: format.PackFileName(name), Day: r.Settings.Today(r.Now).Day, Columns: []format.Column{
		{Key: "word", Title: r.Say(text.New("sheet.word")), Holds: format.Texts},
		{Key: "hint", Title: r.Say(text.New("sheet.hint")), Holds: format.Texts},
	}}
	return sheet.Export(slices.Values(rows))
}

func (a *Admin) exportPack(ctx context.Context, r *request.Request) error {
	return a.sendPack(ctx, r, pack.NameKey(r.Option("name")))
}

func (a *Admin) sendPack(ctx context.Context, r *request.Request, name string) error {
	export, err := a.packFiles(ctx, r, name)
	if errors.Is(err, storage.ErrDamaged) {
		return text.New("packs.damaged").With("Name", name).Err()
	}
	if err == nil {
		r.Send(panel.Download(r, text.New("packs.export").With("Name", name), export))
	}
	return err
}

// removePack hands over a copy first, so that a failed upload loses nothing.
func (a *Admin) removePack(ctx context.Context, r *request.Request) error {
	name := pack.NameKey(r.Option("name"))
	export, err := a.packFiles(ctx, r, name)
	removed := text.New("packs.removed").With("Name", name)
	switch {
	case errors.Is(err, storage.ErrDamaged):
		removed = text.New("packs.removed_damaged").With("Name", name)
	case err != nil:
		return err
	default:
		copied := screen.Private(r.Say(text.New("packs.copy").With("Name", name)))
		copied.Add(export.Files...)
		if _, err := r.Responder.Send(ctx, copied); err != nil {
			respond.LogUnsent(a.Log, err)
			return text.New("packs.no_copy").With("Name", name).Err()
		}
	}
	if err := a.Store.Packs.Remove(ctx, r.Place.Guild, name); err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	r.Tell(removed)
	return nil
}
