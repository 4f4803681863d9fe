// Package packimport answers /parlor pack add. A list that can be read in only one way is
// saved at once. Any other is held as a draft while its preview asks how to read it.
package packimport

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
	"parlor/storage"
	"parlor/storage/packs"
)

const (
	undoControl, importControl = "undo", "import"

	// The verbs of importControl. Any other is the topic that a menu answers.
	typedVerb, saveVerb, keepVerb, choicesVerb, retypeVerb = "typed", "save", "keep", "choices", "retype"
	languageVerb                                           = "language"

	// draftsKept bounds the memory that drafts take. Each holds a file of up to 1 MB.
	draftsKept = 64
)

// An Importer adds packs.
type Importer struct {
	store  *storage.Store
	client *discord.Client
	log    *slog.Logger
	drafts *lru.Cache[draftID, draft]
}

// A draftID names a draft by the interaction that brought its file.
type draftID struct{ guild, event discord.ID }

// A draft is a file and what has been chosen about it. It is kept only in memory.
type draft struct {
	id   draftID
	name string
	// fileName is what the pack is named after, if nobody has named it.
	fileName string
	// language is the one that was chosen, or else the header's, or else that of the pack that it replaces.
	language, chosen text.Language
	file             []byte
	answers          pack.Answers
	// typed tells that the file is what somebody put in the form.
	typed bool
	// saved is the digest of the pack that the draft has become, if it has.
	saved string
	// allChoices shows a menu for every question, and not only for those in doubt.
	allChoices bool
}

// New returns an Importer with no drafts.
func New(store *storage.Store, client *discord.Client, log *slog.Logger) *Importer {
	drafts, _ := lru.New[draftID, draft](draftsKept) // It fails only for a size below one.
	return &Importer{store, client, log, drafts}
}

// Command returns the subcommand "add".
func (im *Importer) Command() command.Command {
	// A manager's taps are taken in order, so that Save sees the choice before it.
	route := func(handle request.Handler) request.Route { return panel.Route(request.ForManager(handle)) }
	controls := command.Controls{undoControl: route(im.undo), importControl: route(im.answer)}
	return command.Command{Name: "add", About: text.New("about.pack_add"), Route: route(im.add), Controls: controls, Options: []command.Option{
		{Type: command.Attachment, Name: "file", About: text.New("about.pack_add_file")},
		{Type: command.Text, Name: "name", About: text.New("about.pack_add_name"), MaxLength: pack.MaxName},
		{Type: command.Text, Name: "language", About: text.New("about.pack_add_language"), Choices: text.Tags(text.WithAlphabets())},
	}}
}

func (im *Importer) add(ctx context.Context, r *request.Request) error {
	file := r.Interaction.Option("file").Attachment
	if file.Name == "" {
		draft{name: r.Option("name"), chosen: text.Language(r.Option("language"))}.openForm(r)
		return nil
	}
	d, err := im.newDraft(ctx, r, cmp.Or(r.Option("name"), plainName(format.WithoutEnding(file.Name))), r.Option("language"))
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		return text.New("packs.bad_name").Nest("Reason", refusal.Message).Err()
	} else if err != nil {
		return err
	}
	if r.Option("name") == "" {
		d.fileName = d.name
	}
	switch d.file, err = im.client.Download(ctx, file, pack.MaxBytes); {
	case errors.Is(err, discord.ErrTooLarge):
		return text.New("packs.too_large").Int("Megabytes", pack.MaxBytes>>20).Err()
	case err != nil:
		im.log.Warn("an attachment was not fetched", "guild", r.Place.Guild, "error", err)
		return text.New("packs.not_fetched").Err()
	}
	return im.begin(ctx, r, d)
}

// plainName makes a pack's name of a file's or a sheet's. Discord has turned a file's spaces into underscores.
func plainName(name string) string {
	return strings.Join(strings.FieldsFunc(name, words.IsOddInName), " ")
}

// nameOfSheet keeps the sheets of one workbook from replacing each other. It drops
// words from the front until the name fits.
func nameOfSheet(file, sheet string) string {
	for parts := strings.Fields(plainName(file + " " + sheet)); sheet != "" && len(parts) > 0; parts = parts[1:] {
		if name, err := words.PackName(strings.Join(parts, " ")); err == nil {
			return name
		}
	}
	return file
}

func (im *Importer) newDraft(ctx context.Context, r *request.Request, name, language string) (draft, error) {
	name = pack.NameKey(name)
	_, err := im.store.Packs.Info(ctx, r.Place.Guild, name)
	if errors.Is(err, storage.ErrNotFound) {
		name, err = words.PackName(name)
	}
	return draft{id: draftID{r.Place.Guild, r.Event}, name: name, language: text.Language(language), chosen: text.Language(language)}, err
}

// begin saves a new draft if nothing about it is in doubt, and otherwise asks.
func (im *Importer) begin(ctx context.Context, r *request.Request, d draft) error {
	return im.advance(ctx, r, d, r.Send, func(result pack.Result) bool { return len(result.Doubts()) == 0 })
}

// advance reads a draft's file, and then saves the words or previews them.
func (im *Importer) advance(ctx context.Context, r *request.Request, d draft, show func(screen.Screen), saves func(pack.Result) bool) error {
	result, refusal := d.read(r)
	if name := nameOfSheet(d.fileName, result.Sheet); d.fileName != "" && name != d.name {
		d.name, d.saved = name, ""
	}
	before, err := im.store.Packs.Info(ctx, r.Place.Guild, d.name)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	if language := cmp.Or(d.chosen, result.Language, text.Language(before.Language)); language != d.language {
		d.language = language
		result, refusal = d.read(r) // Each language has its own filter.
	}
	im.drafts.Add(d.id, d)
	if len(result.Words) > 0 && saves(result) {
		return im.save(ctx, r, d, result, show)
	}
	show(d.preview(r, result, refusal, before.Entries))
	return nil
}

func (d draft) read(r *request.Request) (pack.Result, error) {
	return pack.Import(d.file, policy.Screening(r.Settings, d.language), d.answers)
}

// answer handles the form, and each control of a draft.
func (im *Importer) answer(ctx context.Context, r *request.Request) error {
	r.LogAs("parlor pack add")
	if r.Control.Verb == typedVerb {
		return im.addTyped(ctx, r)
	}
	d, found := im.drafts.Get(draftID{r.Place.Guild, r.Control.Session})
	if !found {
		return text.New("packs.draft_gone").Err()
	}
	r.LogOption("name", d.name)
	saves := r.Control.Verb == saveVerb
	switch verb := r.Control.Verb; verb {
	case saveVerb:
	case choicesVerb:
		d.allChoices = true
	case keepVerb:
		d.answers = d.answers.With(pack.Keep, d.answers[pack.Keep]+","+r.Control.Arg)
		saves = d.saved != "" && !d.allChoices // The receipt has no Save button.
	case languageVerb:
		d.chosen, saves = text.Language(strings.Join(r.Interaction.Values, "")), true
	case retypeVerb:
		d.openForm(r)
		return nil
	default:
		d.answers = d.answers.With(pack.Topic(verb), cmp.Or(strings.Join(r.Interaction.Values, ","), pack.None))
	}
	return im.advance(ctx, r, d, r.Replace, func(pack.Result) bool { return saves })
}

func (im *Importer) save(ctx context.Context, r *request.Request, d draft, result pack.Result, show func(screen.Screen)) error {
	before, _ := im.store.Packs.Words(ctx, r.Place.Guild, d.name) // A damaged pack counts as none.
	digest, err := im.store.Packs.Revise(ctx, r.Place.Guild, d.name, d.saved, string(d.language), result.Words)
	switch {
	case errors.Is(err, packs.ErrTooMany):
		return text.New("packs.too_many").Int("Max", packs.Max).Err()
	case errors.Is(err, storage.ErrConflict):
		return text.New("packs.changed_since").Err()
	case err != nil:
		return err
	}
	d.saved, d.allChoices = digest, false
	im.drafts.Add(d.id, d)
	show(d.receipt(r, result, before))
	return nil
}

func (im *Importer) undo(ctx context.Context, r *request.Request) error {
	name := r.Control.Arg
	r.LogAs("parlor pack add", discord.Option{Name: "undo", Value: name})
	restored, err := im.store.Packs.Undo(ctx, r.Place.Guild, name, string(r.Control.Verb))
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
