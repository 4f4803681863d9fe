package packimport

import (
	"cmp"
	"context"
	"errors"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/request"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

// longestField is Discord's limit on what can be typed into a form.
const longestField = 4000

// openForm asks for a list to be typed or pasted, starting from what the draft has.
func (d draft) openForm(r *request.Request) {
	panel.OpenForm(r, screen.Control{Game: importControl, Verb: typedVerb, Arg: string(d.chosen)}, text.New("packs.form.title"),
		screen.Field{Name: "name", Label: r.Say(text.New("packs.form.name")), Value: d.name, Required: true, MaxLength: pack.MaxName},
		screen.Field{
			Name: "words", Label: r.Say(text.New("packs.form.words")), Placeholder: r.Say(text.New("packs.form.example")),
			Value: string(d.file), Required: true, MaxLength: longestField, Paragraph: true,
		})
}

func (im *Importer) addTyped(ctx context.Context, r *request.Request) error {
	d, err := im.newDraft(ctx, r, r.Option("name"), r.Control.Arg)
	d.name, d.file, d.typed = cmp.Or(d.name, r.Option("name")), []byte(r.Option("words")), true
	if refusal, refused := errors.AsType[*text.Error](err); refused {
		im.drafts.Add(d.id, d) // What was typed must not be lost to a bad name.
		r.Send(screen.Private(r.Say(refusal.Message), d.button(r, retypeVerb, text.New("packs.retype"), screen.Primary)))
		return nil
	} else if err != nil {
		return err
	}
	r.LogOption("name", d.name)
	return im.begin(ctx, r, d)
}
