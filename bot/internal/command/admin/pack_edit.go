package admin

import (
	"context"
	"errors"
	"slices"
	"strings"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

// entriesControl names the controls that lead on from /parlor pack list. Their Arg is a
// pack's name, and their Round a page of it.
const entriesControl = "entries"

// The verbs about a pack. A form comes back with the verb of the button that opened it.
const (
	showPacks    screen.Verb = "packs"
	openPack     screen.Verb = "open"
	showPage     screen.Verb = "page"
	findEntries  screen.Verb = "find"
	addEntry     screen.Verb = "add"
	downloadPack screen.Verb = "download"
)

// The verbs about one entry. Its fingerprint follows the verb, or is picked from a menu.
const (
	openEntry   screen.Verb = "entry"
	fixEntry    screen.Verb = "fix"
	askToRemove screen.Verb = "ask"
	removeEntry screen.Verb = "remove"

	beforeFingerprint = "="
)

// The fields of the forms.
const wordField, hintField = "word", "hint"

func (a *Admin) usePack(ctx context.Context, r *request.Request) error {
	name, page := r.Control.Arg, r.Control.Round
	switch r.Control.Verb {
	case showPacks:
		return a.listPacks(ctx, r)
	case downloadPack:
		return a.sendPack(ctx, r, name)
	case openPack:
		name, page = r.Picked("").Value, 0
	}
	v, err := a.viewPack(ctx, r, name)
	if err != nil {
		return err
	}
	switch verb := r.Control.Verb; {
	case verb == openPack, verb == showPage:
		r.Replace(v.drawPage(page))
	case verb == findEntries && panel.IsFilledIn(r):
		r.Replace(v.drawFound(r.Option(wordField), page))
	case verb == findEntries:
		panel.OpenForm(r, r.Control, text.New("entries.find"), screen.Field{Name: wordField, Label: r.Say(text.New("entries.sought")), Required: true, MaxLength: pack.MaxWordLength})
	case verb == addEntry && panel.IsFilledIn(r):
		return a.saveTyped(ctx, v, len(v.entries), v.entries)
	case verb == addEntry:
		askForEntry(r, text.New("entries.add"), model.Word{})
	default:
		return a.useEntry(ctx, v)
	}
	return nil
}

func (a *Admin) useEntry(ctx context.Context, v packView) error {
	r := v.r
	action, wanted, inVerb := strings.Cut(string(r.Control.Verb), beforeFingerprint)
	if !inVerb {
		wanted = r.Picked("").Value
	}
	at := slices.IndexFunc(v.entries, func(entry model.Word) bool { return fingerprint(entry) == wanted })
	if at < 0 {
		r.Replace(v.drawPage(r.Control.Round, text.New("entries.changed"), v.unsaved()))
		return nil
	}
	entry, others := v.entries[at], slices.Concat(v.entries[:at], v.entries[at+1:])
	switch verb := screen.Verb(action); {
	case verb == openEntry:
		r.Replace(v.drawEntry(at))
	case verb == fixEntry && panel.IsFilledIn(r):
		return a.saveTyped(ctx, v, at, others)
	case verb == fixEntry:
		askForEntry(r, text.New("entries.fix"), entry)
	case len(others) == 0:
		return text.New("entries.last").Err()
	case verb == askToRemove:
		question := text.New("entries.confirm").With("Word", layout.Escape(entry.Text, wholeWidth))
		panel.Confirm(r, text.New("entries.remove"), v.entryControl(removeEntry, at), v.entryControl(openEntry, at), v.title(), question)
	case verb == removeEntry:
		v.logAs("remove", entry)
		return a.saveEntries(ctx, v, others, at, text.New("entries.removed").With("Word", layout.Escape(entry.Text, wholeWidth)))
	default:
		return panel.ErrUnknown
	}
	return nil
}

// saveTyped puts the form's entry at an index among the others, if it passes the checks.
func (a *Admin) saveTyped(ctx context.Context, v packView, at int, others []model.Word) error {
	var before model.Word
	isNew := at == len(v.entries)
	if !isNew {
		before = v.entries[at]
	}
	entry, err := pack.CheckEntry(v.typed(), before, others, policy.Screening(v.r.Settings, text.Language(v.Language)))
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		v.r.Tell(text.New("entries.refused").Nest("Reason", refusal.Message), v.unsaved())
		return nil
	}
	word := layout.Escape(entry.Text, wholeWidth)
	notice := text.New("entries.saved").With("Word", word)
	switch {
	case isNew:
		notice = text.New("entries.added").With("Word", word)
		v.logAs("add", entry)
	case entry == before:
		v.r.Replace(v.drawPage(at / entriesOnPage))
		return nil
	default:
		v.logAs("word", entry)
		v.r.LogOption("was", before.Text)
	}
	return a.saveEntries(ctx, v, slices.Insert(others, at, entry), at, notice)
}

// saveEntries shows the page on which the change was made. If somebody else has saved
// first, it returns storage.ErrConflict, and the request is tried again on their pack.
func (a *Admin) saveEntries(ctx context.Context, v packView, entries []model.Word, at int, notice text.Message) error {
	err := a.Store.Packs.Edit(ctx, v.r.Place.Guild, v.Info, entries)
	if err == nil {
		v.entries = entries
		v.r.Replace(v.drawPage(at/entriesOnPage, notice))
	}
	return err
}

func (v packView) logAs(change string, entry model.Word) {
	v.r.LogAs("parlor pack", discord.Option{Name: change, Value: entry.Text}, discord.Option{Name: "name", Value: v.Name})
	if entry.Hint != "" {
		v.r.LogOption("hint", entry.Hint)
	}
}

func (v packView) typed() model.Word {
	return model.Word{Text: v.r.Option(wordField), Hint: v.r.Option(hintField)}
}

// unsaved repeats what was typed, since its form has closed. Blocked words are never repeated.
func (v packView) unsaved() text.Message {
	typed, how := v.typed(), policy.Screening(v.r.Settings, text.Language(v.Language))
	if strings.TrimSpace(typed.Text) == "" || how.Blocks(typed.Text) || how.Blocks(typed.Hint) {
		return text.Message{}
	}
	return text.New("entries.typed").Nest("Entry", entryLine(typed, wholeWidth))
}

func askForEntry(r *request.Request, title text.Message, entry model.Word) {
	// Discord may count an accent or an emoji as more characters than a pack does.
	room := func(value string) int { return max(pack.MaxHintLength, layout.Length(value)) }
	panel.OpenForm(r, r.Control, title,
		screen.Field{Name: wordField, Label: r.Say(text.New("entries.word")), Value: entry.Text, MaxLength: room(entry.Text), Required: true},
		screen.Field{Name: hintField, Label: r.Say(text.New("entries.hint")), Value: entry.Hint, MaxLength: room(entry.Hint)},
	)
}
