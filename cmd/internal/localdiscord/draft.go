package localdiscord

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// A draft is a message, or the changes to one, as the bot sends it. A list that
// is null or left out stays as it was.
type draft struct {
	Content         optionalText      `json:"content"`
	Embeds          []json.RawMessage `json:"embeds"`
	Components      []Component       `json:"components"`
	Attachments     []keptAttachment  `json:"attachments"`
	AllowedMentions *allowedMentions  `json:"allowed_mentions"`
	Flags           int               `json:"flags"`
	Nonce           json.RawMessage   `json:"nonce"`
	EnforceNonce    bool              `json:"enforce_nonce"`
	Reference       *struct {
		MessageID       ID    `json:"message_id"`
		FailIfNotExists *bool `json:"fail_if_not_exists"`
	} `json:"message_reference"`

	files []File
}

// optionalText tells a field that is null or empty from one that is left out.
type optionalText struct {
	text string
	set  bool
}

func (o *optionalText) UnmarshalJSON(data []byte) error {
	o.set = true
	return json.Unmarshal(data, &o.text)
}

// A keptAttachment names an old attachment by its id, or an upload by its index.
type keptAttachment struct {
	ID json.Number `json:"id"`
}

func (d *draft) check(f *form) {
	f.length("content", d.Content.text, 0, 2000)
	f.require(d.Flags&^(flagSuppressEmbeds|flagEphemeral|flagSilent) == 0, "flags", "holds a flag that cannot be set")
	f.length("nonce", d.nonce(), 0, 25)
	f.count("files", len(d.files), 0, 10)
	checkRows(f, d.Components, false)
	checkEmbeds(f, d.Embeds)
	if d.AllowedMentions != nil {
		d.AllowedMentions.check(f)
	}
}

// nonce is the same for a number and for its digits in a string.
func (d *draft) nonce() string {
	if string(d.Nonce) == "null" {
		return ""
	}
	return strings.Trim(string(d.Nonce), `"`)
}

type embedField struct{ Name, Value string }

func checkEmbeds(f *form, embeds []json.RawMessage) {
	f.count("embeds", len(embeds), 0, 10)
	total := 0
	text := func(field, text string, most int) {
		f.length(field, text, 0, most)
		total += utf8.RuneCountInString(text)
	}
	each(f, "embeds", embeds, func(raw *json.RawMessage) {
		var e struct {
			Title, Description string
			Footer             struct{ Text string }
			Author             struct{ Name string }
			Fields             []embedField
		}
		f.require(json.Unmarshal(*raw, &e) == nil, "type", "is not an embed")
		text("title", e.Title, 256)
		text("description", e.Description, 4096)
		text("footer.text", e.Footer.Text, 2048)
		text("author.name", e.Author.Name, 256)
		f.count("fields", len(e.Fields), 0, 25)
		each(f, "fields", e.Fields, func(field *embedField) {
			text("name", field.Name, 256)
			text("value", field.Value, 1024)
		})
	})
	f.require(total <= 6000, "embeds", "hold more than 6000 characters")
}

// apply returns m with the draft's changes, unless Discord would refuse the result.
func (c *Channel) apply(d *draft, m Message) (*Message, *apiError) {
	if d.Content.set {
		m.Content = strings.TrimSpace(d.Content.text)
	}
	if d.Embeds != nil {
		m.Embeds = d.Embeds
	}
	if d.Components != nil {
		m.Rows = d.Components
	}
	m.Attachments = slices.DeleteFunc(slices.Clone(m.Attachments), func(a Attachment) bool {
		return d.Attachments != nil && !slices.Contains(d.Attachments, keptAttachment{json.Number(a.id.String())})
	})
	for _, file := range d.files {
		m.Attachments = append(m.Attachments, c.attach(file))
	}
	if m.empty() {
		return nil, errEmptyMessage
	}
	if c.Guild != nil && m.PrivateTo == nil && c.server.faults.blocks(m.Content) {
		return nil, errAutoMod
	}
	return &m, nil
}

// create posts a draft as the bot. Base holds what the route decides.
func (c *Channel) create(d *draft, base Message, byDefault *allowedMentions) (*Message, *apiError) {
	if c.deleted {
		return nil, errUnknownChannel
	}
	if c.locked && base.PrivateTo == nil {
		return nil, errLocked
	}
	base.Author, base.flags = c.server.bot, d.Flags&^flagEphemeral
	m, err := c.apply(d, base)
	if err != nil {
		return nil, err
	}
	m.Pings = c.pings(m, cmp.Or(d.AllowedMentions, byDefault))
	return c.post(m), nil
}

// edit changes one of the bot's messages.
func (c *Channel) edit(old *Message, d *draft) (*Message, *apiError) {
	if c.archived && old.PrivateTo == nil {
		return nil, errArchived
	}
	m, err := c.apply(d, *old)
	if err != nil {
		return nil, err
	}
	m.Thinking, m.Edited = false, c.server.opts.Now()
	if old.Thinking {
		m.Edited = time.Time{} // filling a placeholder does not show as an edit
	}
	return c.replace(m), nil
}
