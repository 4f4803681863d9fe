package packimport

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	entriesShown, entryWidth = 5, 40
	// notesShown is how many notes fit on a screen. With more, all go in a file.
	notesShown = 5
	// choiceWidth leaves room in a menu's entry, which Discord holds to 100 characters.
	choiceWidth = 48
)

func (d draft) control(verb screen.Verb) screen.Control {
	return screen.Control{Game: importControl, Session: d.id.event, Verb: verb}
}

func (d draft) button(r *request.Request, verb screen.Verb, label text.Message, style screen.Style) screen.Button {
	return d.control(verb).Button(r.Say(label), style)
}

// preview shows a reading that is not saved, with the menus that change it. replaced
// counts the words that the server has under the draft's name.
func (d draft) preview(r *request.Request, result pack.Result, err error, replaced int) screen.Screen {
	title := text.New("packs.unsaved").With("Name", d.name)
	if d.saved != "" {
		title = text.New("packs.rereading").With("Name", d.name)
	}
	s := panel.New(r, title)
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		s.Write(r.Say(text.New("packs.not_imported").With("Reason", layout.Escape(r.Say(refusal.Message), 500))))
	}
	hidden := false
	for _, q := range result.Questions {
		switch {
		case q.Doubt.IsZero() && (len(q.Options) == 0 || q.Topic == pack.Hints && len(q.Options) < 3):
		case d.allChoices || !q.Doubt.IsZero() || d.answers[q.Topic] != "" || q.Topic == pack.Hints && asksForWords(result, d.answers):
			s.Write(r.Say(q.Doubt))
			s.Add(screen.Row{Menu: d.menu(r, q)})
		default:
			hidden = true
		}
	}
	var buttons []screen.Button
	if len(result.Words) > 0 {
		s.Add(screen.Divider{})
		s.Write(r.Say(text.New("packs.would_add").Count(len(result.Words))))
		s.Write(firstEntries(r, result.Words))
		if replaced > 0 && d.saved == "" {
			s.Write(r.Say(text.New("packs.would_replace").With("Name", d.name).Count(replaced)))
		}
		buttons = append(buttons, d.button(r, saveVerb, text.New("packs.save").Count(len(result.Words)), screen.Primary))
	}
	d.addNotes(r, &s, result.Notes)
	if hidden {
		buttons = append(buttons, d.button(r, choicesVerb, text.New("packs.more_choices"), screen.Plain))
	}
	if d.typed && d.saved == "" {
		buttons = append(buttons, d.button(r, retypeVerb, text.New("packs.retype"), screen.Plain))
	}
	s.Buttons(buttons...)
	return s
}

func asksForWords(result pack.Result, answers pack.Answers) bool {
	return answers[pack.Words] != "" || slices.ContainsFunc(result.Doubts(), func(q pack.Question) bool { return q.Topic == pack.Words })
}

func (d draft) menu(r *request.Request, q pack.Question) *screen.Menu {
	menu := &screen.Menu{Control: d.control(screen.Verb(q.Topic))}
	for _, option := range q.Options[:min(len(q.Options), screen.MaxChoices)] {
		choice := screen.Choice{Value: option.Value, Label: plain(r.Say(option.Label)), About: plain(option.Sample), Picked: slices.Contains(q.Picked, option.Value)}
		if q.Topic == pack.Encoding && choice.About != "" { // People know their words, but not their encoding.
			choice.Label, choice.About = choice.About, choice.Label
		}
		if choice.Picked {
			menu.Placeholder = choice.Label
		}
		menu.Choices = append(menu.Choices, choice)
	}
	switch q.Topic {
	case pack.Encoding:
		menu.Placeholder = cmp.Or(menu.Placeholder, r.Say(text.New("packs.pick_encoding")))
	case pack.Skip:
		menu.Placeholder, menu.Most, menu.Optional = cmp.Or(menu.Placeholder, r.Say(text.New("packs.pick_skip"))), len(menu.Choices), true
	}
	return menu
}

// plain fits text from a file to a menu, where there is no Markdown to escape.
func plain(s string) string {
	runes := []rune(letters.AsTyped(s[:min(len(s), 1000)]))
	if len(runes) > choiceWidth {
		runes = append(runes[:choiceWidth], '…')
	}
	return string(runes)
}

// receipt shows a reading that has been saved over the words before it, if there were any.
func (d draft) receipt(r *request.Request, result pack.Result, before []model.Word) screen.Screen {
	s := panel.New(r, text.New("packs.added").With("Name", d.name).Count(len(result.Words)))
	if before != nil {
		s = panel.New(r, text.New("packs.replaced").With("Name", d.name).Count(len(result.Words)))
		s.Write(r.Say(changes(before, result.Words)...))
	}
	s.Write(r.Say(text.New("packs.preview")))
	s.Write(firstEntries(r, result.Words))
	s.Add(screen.Divider{})
	s.Write(r.Say(text.New("packs.how_to_play").With("Name", d.name)))
	if d.language != "" {
		s.SmallPrint(r.Say(text.New("packs.language").With("Language", d.language.Name())))
	} else if slices.ContainsFunc(result.Words, hasAccent) {
		s.SmallPrint(r.Say(text.New("packs.no_language")))
		s.Add(screen.Row{Menu: d.languageMenu(r)})
	}
	if short := len(result.Words) - len(slices.DeleteFunc(slices.Clone(result.Words), pack.TooShortToDeal)); short > 0 {
		s.SmallPrint(r.Say(text.New("packs.too_short").Count(short)))
	}
	d.addNotes(r, &s, result.Notes)
	// The digest keeps the button from undoing a later import.
	undo := screen.Control{Game: undoControl, Verb: screen.Verb(d.saved), Arg: d.name}
	s.Buttons(d.button(r, choicesVerb, text.New("packs.reread"), screen.Plain), panel.Button(r, text.New("packs.undo"), undo))
	return s
}

func (d draft) languageMenu(r *request.Request) *screen.Menu {
	menu := &screen.Menu{Control: d.control(languageVerb), Placeholder: r.Say(text.New("packs.pick_language"))}
	for _, language := range text.WithAlphabets() {
		menu.Choices = append(menu.Choices, screen.Choice{Value: string(language), Label: language.Name()})
	}
	return menu
}

func hasAccent(word model.Word) bool {
	return strings.ContainsFunc(word.Text, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) })
}

func firstEntries(r *request.Request, words []model.Word) string {
	var lines []text.Message
	for _, word := range words[:min(len(words), entriesShown)] {
		line := text.New("packs.entry").With("Word", layout.Escape(word.Text, entryWidth))
		if word.Hint != "" {
			line = text.New("packs.entry_hint").With("Word", layout.Escape(word.Text, entryWidth)).With("Hint", layout.EscapeAsTyped(word.Hint, entryWidth))
		}
		lines = append(lines, line)
	}
	return r.Say(lines...)
}

// changes says which words are new, which are gone, and which have another hint or spelling.
func changes(before, after []model.Word) (lines []text.Message) {
	const room = 120
	old := map[string]model.Word{}
	for _, word := range before {
		old[pack.Spelling(word.Text)] = word
	}
	var added, changed, removed []string
	for _, word := range after {
		if was, found := old[pack.Spelling(word.Text)]; !found {
			added = append(added, layout.Escape(word.Text, entryWidth))
		} else if was != word {
			changed = append(changed, layout.Escape(word.Text, entryWidth))
		}
		delete(old, pack.Spelling(word.Text))
	}
	for _, word := range before {
		if _, gone := old[pack.Spelling(word.Text)]; gone {
			removed = append(removed, layout.Escape(word.Text, entryWidth))
		}
	}
	if added != nil {
		lines = append(lines, text.New("packs.changes.added").Nest("Words", layout.List(added, room)))
	}
	if changed != nil {
		lines = append(lines, text.New("packs.changes.changed").Nest("Words", layout.List(changed, room)))
	}
	if removed != nil {
		lines = append(lines, text.New("packs.changes.removed").Nest("Words", layout.List(removed, room)))
	}
	if lines == nil {
		lines = append(lines, text.New("packs.changes.none"))
	}
	return lines
}

func (d draft) addNotes(r *request.Request, s *screen.Screen, notes []pack.Note) {
	var worded, keepable, others []string
	var buttons []screen.Button
	for _, note := range notes {
		worded = append(worded, r.Say(note.Message()))
		line := layout.Escape(worded[len(worded)-1], 200)
		if keep := d.control(keepVerb); note.Keepable {
			keep.Arg, keep.Round = note.String(), len(buttons) // Two sheets may share a place, but no two buttons an id.
			keepable, buttons = append(keepable, line), append(buttons, keep.Button(r.Say(text.New("packs.keep").With("Line", keep.Arg)), screen.Plain))
		} else {
			others = append(others, line)
		}
	}
	for _, line := range append(keepable, others...)[:min(len(notes), notesShown)] {
		s.SmallPrint(line)
	}
	if len(notes) > notesShown {
		s.SmallPrint(r.Say(text.New("packs.more_warnings").Count(len(notes))))
		s.Add(format.TextFile("notes", worded))
	}
	s.Buttons(buttons[:min(len(buttons), notesShown)]...)
}
