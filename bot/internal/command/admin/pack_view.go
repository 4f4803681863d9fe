package admin

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/packs"
)

const (
	entriesOnPage = 10
	// lineHintWidth is how much of a hint a page shows. The entry's own screen has all of it.
	lineHintWidth = 32
	// choiceWidth keeps a menu's label within Discord's limit, in any script.
	choiceWidth = 48
	// wholeWidth clips no word or hint.
	wholeWidth = 600
)

func (a *Admin) listPacks(ctx context.Context, r *request.Request) error {
	saved, err := a.Store.Packs.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	if len(saved) == 0 {
		panel.Show(r, panel.New(r, text.New("packs.none")))
		return nil
	}
	card := panel.New(r, text.New("packs.title").Int("Used", len(saved)).Int("Max", packs.Max))
	for some := range slices.Chunk(saved, screen.MaxChoices) {
		menu := screen.Menu{
			Control:     screen.Control{Game: entriesControl, Verb: openPack, Round: len(card.Rows)},
			Placeholder: r.Say(text.New("entries.open")),
		}
		for _, info := range some {
			item := text.New("packs.item").With("Name", info.Name).Count(info.Entries)
			if info.Language != "" {
				item = text.New("packs.item_in_language").With("Name", info.Name).Count(info.Entries).With("Language", text.Language(info.Language).Name())
			}
			card.Write("• " + r.Say(item))
			menu.Choices = append(menu.Choices, screen.Choice{Value: info.Name, Label: info.Name})
		}
		if len(saved) > screen.MaxChoices {
			menu.Placeholder = some[0].Name + " … " + some[len(some)-1].Name
		}
		card.Menu(menu)
	}
	panel.Show(r, card)
	return nil
}

// A packView is a pack as one request has read it.
type packView struct {
	packs.Info
	r       *request.Request
	entries []model.Word
}

// viewPack reads the Info first, so that an edit of entries that are newer than it is a conflict.
func (a *Admin) viewPack(ctx context.Context, r *request.Request, name string) (v packView, err error) {
	v.r = r
	if v.Info, err = a.Store.Packs.Info(ctx, r.Place.Guild, name); err == nil {
		v.entries, err = a.Store.Packs.Words(ctx, r.Place.Guild, name)
	}
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return v, errNoSuchPack
	case errors.Is(err, storage.ErrDamaged), err == nil && v.Digest == "":
		return v, text.New("packs.damaged").With("Name", name).Err()
	}
	return v, err
}

// fingerprint names an entry by its word and hint. So a control finds its entry wherever
// that has moved, and finds none once somebody has changed it.
func fingerprint(entry model.Word) string {
	sum := sha256.Sum256([]byte(entry.Text + "\n" + entry.Hint))
	return fmt.Sprintf("%x", sum[:6])
}

func (v packView) control(verb screen.Verb, page int) screen.Control {
	return screen.Control{Game: entriesControl, Verb: verb, Round: page, Arg: v.Name}
}

func (v packView) entryControl(verb screen.Verb, at int) screen.Control {
	return v.control(verb+screen.Verb(beforeFingerprint+fingerprint(v.entries[at])), at/entriesOnPage)
}

func (v packView) title() text.Message {
	return text.New("entries.title").With("Name", v.Name).Count(len(v.entries))
}

func entryLine(entry model.Word, hintWidth int) text.Message {
	word := layout.Escape(entry.Text, wholeWidth)
	if entry.Hint == "" {
		return text.Verbatim("**" + word + "**")
	}
	return text.New("entries.line").With("Word", word).With("Hint", layout.EscapeAsTyped(entry.Hint, hintWidth))
}

// list adds some entries to a card, with a menu that opens each.
func (v packView) list(card *screen.Screen, entries []model.Word, page int) {
	menu := screen.Menu{Control: v.control(openEntry, page), Placeholder: v.r.Say(text.New("entries.pick"))}
	card.Add(screen.Divider{})
	for _, entry := range entries {
		card.Write(v.r.Say(entryLine(entry, lineHintWidth)))
		menu.Choices = append(menu.Choices, screen.Choice{Value: fingerprint(entry), Label: layout.Clip(entry.Text, choiceWidth)})
	}
	card.Menu(menu)
}

// drawPage draws a page, counted from zero, under a notice of what has just happened.
func (v packView) drawPage(page int, notice ...text.Message) screen.Screen {
	pages := panel.Paged(v.entries, entriesOnPage)
	page, turn := panel.Turn(v.r, v.control(showPage, page), len(pages))
	card := panel.New(v.r, append([]text.Message{v.title()}, notice...)...)
	v.list(&card, pages[page], page)
	if len(pages) > 1 {
		card.SmallPrint(v.r.Say(text.New("entries.page").Int("Page", page+1).Int("Pages", len(pages))))
		card.Buttons(append(turn, panel.Button(v.r, text.New("entries.find"), v.control(findEntries, page)))...)
	}
	card.Buttons(
		v.control(addEntry, page).Button(v.r.Say(text.New("entries.add")), screen.Primary),
		panel.Button(v.r, text.New("entries.download"), v.control(downloadPack, page)),
		panel.Button(v.r, text.New("entries.all_packs"), v.control(showPacks, page)),
	)
	return card
}

func (v packView) drawFound(sought string, page int) screen.Screen {
	found, shown := pack.Find(v.entries, sought), layout.Escape(sought, choiceWidth)
	card := panel.New(v.r, v.title(), text.New("entries.none_found").With("Sought", shown))
	if len(found) > 0 {
		card = panel.New(v.r, v.title(), text.New("entries.found").With("Sought", shown).Count(len(found)))
		v.list(&card, found[:min(len(found), entriesOnPage)], page)
	}
	if len(found) > entriesOnPage {
		card.SmallPrint(v.r.Say(text.New("entries.more_found")))
	}
	card.Buttons(panel.Button(v.r, text.New("entries.find"), v.control(findEntries, page)), panel.Back(v.r, v.control(showPage, page)))
	return card
}

func (v packView) drawEntry(at int) screen.Screen {
	card, entry := panel.New(v.r, v.title()), v.entries[at]
	card.Subhead(layout.Escape(entry.Text, wholeWidth))
	if entry.Hint == "" {
		card.SmallPrint(v.r.Say(text.New("entries.no_hint")))
	} else {
		card.Write(v.r.Say(text.New("entries.its_hint").With("Hint", layout.EscapeAsTyped(entry.Hint, wholeWidth))))
	}
	card.Buttons(
		v.entryControl(fixEntry, at).Button(v.r.Say(text.New("entries.fix")), screen.Primary),
		panel.Button(v.r, text.New("entries.remove"), v.entryControl(askToRemove, at)),
		panel.Back(v.r, v.control(showPage, at/entriesOnPage)),
	)
	return card
}
