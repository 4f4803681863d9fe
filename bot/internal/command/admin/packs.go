package admin

import (
	"context"
	"errors"

	"parlor/bot/internal/command"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/respond"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/packs"
)

var errNoSuchPack = text.New("packs.unknown").Err()

func (a *Admin) packCommand() command.Command {
	name := []command.Option{
		{Type: command.Text, Name: "name", About: text.New("about.pack_name"), Required: true, Suggest: command.SuggestPacks(a.Store, nil)},
	}
	return command.Command{Name: "pack", About: text.New("about.pack"), Sub: []command.Command{
		{Name: "add", About: text.New("about.pack_add"), Route: request.Logged(request.ForManager(a.addPack)), Options: []command.Option{
			{Type: command.Attachment, Name: "file", About: text.New("about.pack_add_file"), Required: true},
			{Type: command.Text, Name: "name", About: text.New("about.pack_add_name"), MaxLength: pack.MaxName},
			{Type: command.Text, Name: "language", About: text.New("about.pack_add_language"), Choices: text.Tags(text.WithAlphabets())},
		}},
		{Name: "list", About: text.New("about.pack_list"), Route: request.ForManager(a.listPacks)},
		{Name: "export", About: text.New("about.pack_export"), Route: request.ForManager(a.exportPack), Options: name},
		{Name: "remove", About: text.New("about.pack_remove"), Route: request.Logged(request.ForManager(a.removePack)), Options: name},
	}}
}

func (a *Admin) listPacks(ctx context.Context, r *request.Request) error {
	saved, err := a.Store.Packs.List(ctx, r.Place.Guild)
	switch {
	case err != nil:
		return err
	case len(saved) == 0:
		r.Tell(text.New("packs.none"))
		return nil
	}
	items := make([]string, len(saved))
	for i, pack := range saved {
		item := text.New("packs.item").With("Name", pack.Name).Count(pack.Entries)
		if pack.Language != "" {
			item = text.New("packs.item_in_language").With("Name", pack.Name).Count(pack.Entries).With("Language", text.Language(pack.Language).Name())
		}
		items[i] = r.Say(item)
	}
	tellLists(r, list{text.New("packs.title").Int("Used", len(saved)).Int("Max", packs.Max), "packs", items})
	return nil
}

// namedPack returns the pack that the command names, as a file.
func (a *Admin) namedPack(ctx context.Context, r *request.Request) (name string, file screen.File, err error) {
	name = pack.NameKey(r.Option("name"))
	words, err := a.Store.Packs.Words(ctx, r.Place.Guild, name)
	if errors.Is(err, storage.ErrNotFound) {
		err = errNoSuchPack
	}
	return name, format.PackFile(name, pack.Write(words)), err
}

func (a *Admin) exportPack(ctx context.Context, r *request.Request) error {
	name, file, err := a.namedPack(ctx, r)
	if errors.Is(err, storage.ErrDamaged) {
		return text.New("packs.damaged").With("Name", name).Err()
	}
	if err == nil {
		r.TellWithFile(file, text.New("packs.export").With("Name", name))
	}
	return err
}

// removePack hands over a copy first, so that a failed upload loses nothing.
func (a *Admin) removePack(ctx context.Context, r *request.Request) error {
	name, file, err := a.namedPack(ctx, r)
	removed := text.New("packs.removed").With("Name", name)
	switch {
	case errors.Is(err, storage.ErrDamaged):
		removed = text.New("packs.removed_damaged").With("Name", name)
	case err != nil:
		return err
	default:
		copied := screen.Private(r.Say(text.New("packs.copy").With("Name", name)))
		copied.Add(file)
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
