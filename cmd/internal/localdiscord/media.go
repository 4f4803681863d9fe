package localdiscord

import (
	"slices"
	"strings"
)

const attachmentScheme = "attachment://"

// Media is a picture or a file that a component shows. A bot sets only the URL.
type Media struct {
	URL          string `json:"url"`
	ProxyURL     string `json:"proxy_url,omitempty"`
	ContentType  string `json:"content_type,omitempty"`
	AttachmentID ID     `json:"attachment_id,omitempty"`
}

// A GalleryItem is one picture of a gallery.
type GalleryItem struct {
	Media       Media  `json:"media"`
	Description string `json:"description,omitempty"`
}

// Shows returns the media of a thumbnail, a gallery or a file component.
func (c *Component) Shows() (media []*Media) {
	for _, m := range []*Media{c.Media, c.File} {
		if m != nil {
			media = append(media, m)
		}
	}
	for i := range c.Items {
		media = append(media, &c.Items[i].Media)
	}
	return media
}

// Attached returns the attachment that media names, if it names one.
func (m *Message) Attached(media *Media) (Attachment, bool) {
	for _, a := range m.Attachments {
		if media.URL == attachmentScheme+a.Name {
			return a, true
		}
	}
	return Attachment{}, false
}

func (c *Component) checkMedia(f *form) {
	switch c.Type {
	case Thumbnail:
		f.require(c.Media != nil, "media", "is required")
		f.length("description", c.Description, 0, 1024)
	case Gallery:
		f.count("items", len(c.Items), 1, 10)
		each(f, "items", c.Items, func(item *GalleryItem) { f.length("description", item.Description, 0, 1024) })
	default:
		f.require(c.File != nil && strings.HasPrefix(c.File.URL, attachmentScheme), "file", "must name an attachment")
	}
}

// checkAttachments checks that components and attachments name each other. Discord
// would hide a file that no component names, which no bot intends.
func (m *Message) checkAttachments(f *form) {
	named := map[ID]bool{}
	walk(m.Components, func(c *Component) bool {
		for _, media := range c.Shows() {
			a, attached := m.Attached(media)
			f.require(attached || strings.HasPrefix(media.URL, "https://"), "components", "name a file that is not attached")
			named[a.id] = true
		}
		return true
	})
	for _, a := range m.Attachments {
		f.require(named[a.id], "attachments", "must each be named by a component")
	}
}

// linked returns a copy of c as Discord sends it back, with links for the names of attachments.
func (m *Message) linked(c Component) Component {
	c.Components, c.Items = slices.Clone(c.Components), slices.Clone(c.Items)
	for i, child := range c.Components {
		c.Components[i] = m.linked(child)
	}
	if c.Accessory != nil {
		c.Accessory = new(m.linked(*c.Accessory))
	}
	if c.Media != nil {
		c.Media = new(*c.Media)
	}
	if c.File != nil {
		a, _ := m.Attached(c.File)
		c.File, c.Name, c.Size = new(*c.File), a.Name, len(a.Data)
	}
	for _, media := range c.Shows() {
		if a, ok := m.Attached(media); ok {
			*media = Media{a.URL, a.URL, a.contentType(), a.id}
		}
	}
	return c
}
