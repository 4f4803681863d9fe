package localdiscord

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// A draft is a message, or the changes to one, as the bot sends it. A list that
// is null or left out stays as it was.
type draft struct {
	Content         optionalText      `json:"content"`
	Embeds          []json.RawMessage `json:"embeds"` // only the benchmark's peer sends any, so they are not looked into
	Components      []Component       `json:"components"`
	Attachments     []keptAttachment  `json:"attachments"`
	AllowedMentions *allowedMentions  `json:"allowed_mentions"`
	Flags           int               `json:"flags"`
	Nonce           json.RawMessage   `json:"nonce"`
	EnforceNonce    bool              `json:"enforce_nonce"`

	files []upload
}

// optionalText tells apart a field that is empty, one that is null, and one that is left out.
type optionalText struct {
	text      string
	set, null bool
}

func (o *optionalText) UnmarshalJSON(data []byte) error {
	o.set, o.null = true, string(data) == "null"
	return json.Unmarshal(data, &o.text)
}

// A keptAttachment names an old attachment by its id, or an upload by its index.
type keptAttachment struct {
	ID json.Number `json:"id"`
}

// A shape is what one kind of route takes of a message. Discord is silent on other
// keys, so they are refused.
type shape struct {
	flags int
	keys  []string
}

var (
	editShape   = shape{flagV2 | flagSuppressEmbeds, []string{"content", "embeds", "components", "attachments", "allowed_mentions", "flags"}}
	answerShape = shape{flagV2 | flagSuppressEmbeds | flagSilent | flagEphemeral, slices.Concat(editShape.keys, []string{"tts"})}
	updateShape = shape{editShape.flags, answerShape.keys}
	postShape   = shape{flagV2 | flagSuppressEmbeds | flagSilent, slices.Concat(answerShape.keys, []string{"nonce", "enforce_nonce", "sticker_ids"})}
)

func (d *draft) check(f *form, sent object, takes shape) {
	sent.allowOnly(f, takes.keys...)
	f.length("content", d.Content.text, 0, 2000)
	f.require(d.Flags&^takes.flags == 0, "flags", "holds a flag that cannot be set")
	f.length("nonce", d.nonce(), 0, 25)
	f.count("files", len(d.files), 0, 10)
	for _, file := range d.files {
		f.require(d.Attachments == nil || slices.Contains(d.Attachments, keptAttachment{file.index}), "attachments", "must list every upload")
	}
	if d.isV2() {
		f.require(!d.Content.set || d.Content.null, "content", "must be null or left out with Components V2")
		f.require(sent["sticker_ids"] == nil, "sticker_ids", "cannot be used with Components V2")
		checkLayout(f, d.Components, inMessage)
	} else {
		f.count("components", len(d.Components), 0, 5)
		checkLayout(f, d.Components, []ComponentType{Row})
	}
	if d.AllowedMentions != nil {
		d.AllowedMentions.check(f)
	}
}

func (d *draft) isV2() bool { return d.Flags&flagV2 != 0 }

// nonce is the same for a number and for its digits in a string.
func (d *draft) nonce() string {
	if string(d.Nonce) == "null" {
		return ""
	}
	return strings.Trim(string(d.Nonce), `"`)
}

// apply returns m with the draft's changes, unless Discord would refuse the result.
func (c *Channel) apply(d *draft, m Message) (*Message, *apiError) {
	// What an interaction's token sends obeys the bot user's permissions too.
	if !c.botPermissions().Has(d.needs()) {
		return nil, errMissingPermissions
	}
	if m.IsV2() && !d.isV2() {
		return nil, invalidField("flags", "must repeat IS_COMPONENTS_V2, which cannot be removed")
	}
	m.flags |= d.Flags & flagV2
	if d.Content.set {
		m.Content = strings.TrimSpace(d.Content.text)
	}
	if d.Embeds != nil {
		m.Embeds = d.Embeds
	}
	if d.Components != nil {
		m.Components = d.Components
	}
	m.Attachments = slices.DeleteFunc(slices.Clone(m.Attachments), func(a Attachment) bool {
		return d.Attachments != nil && !slices.Contains(d.Attachments, keptAttachment{json.Number(a.id.String())})
	})
	for _, file := range d.files {
		m.Attachments = append(m.Attachments, c.attach(file.File))
	}
	if m.IsV2() {
		var f form
		f.require(m.Content == "", "content", "must be set to null with Components V2")
		f.require(len(m.Embeds) == 0, "embeds", "must be empty with Components V2")
		if m.checkAttachments(&f); f.err != nil {
			return nil, f.err
		}
	}
	if m.empty() {
		return nil, errEmptyMessage
	}
	if c.Guild != nil && m.PrivateTo == nil && c.server.faults.blocks(m.Text()) {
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
	if d.Content.set || m.IsV2() && d.Components != nil {
		m.Mentions = c.pings(m, cmp.Or(d.AllowedMentions, channelMentions))
	}
	m.Thinking, m.Edited = false, c.server.opts.Now()
	if old.Thinking {
		m.Edited = time.Time{} // filling a placeholder does not show as an edit
	}
	return c.replace(m), nil
}
