package localdiscord

const attachmentScheme = "attachment://"

// Media is a picture or a file that a component shows. Only an attachment is taken.
type Media struct {
	URL string `json:"url"`
}

// A GalleryItem is one picture of a gallery.
type GalleryItem struct {
	Media       Media  `json:"media"`
	Description string `json:"description,omitempty"`
}

// Shows returns the media of a gallery or a file component.
func (c *Component) Shows() (media []Media) {
	if c.File != nil {
		media = append(media, *c.File)
	}
	for _, item := range c.Items {
		media = append(media, item.Media)
	}
	return media
}

// Attached returns the attachment that media names, if it names one.
func (m *Message) Attached(media Media) (Attachment, bool) {
	for _, a := range m.Attachments {
		if media.URL == attachmentScheme+a.Name {
			return a, true
		}
	}
	return Attachment{}, false
}

// checkAttachments checks that components and attachments name each other. Discord
// would hide a file that no component names, which no bot intends.
func (m *Message) checkAttachments(f *form) {
	named := map[ID]bool{}
	walk(m.Components, func(c *Component) bool {
		for _, media := range c.Shows() {
			a, attached := m.Attached(media)
			f.require(attached, "components", "name a file that is not attached")
			named[a.id] = true
		}
		return true
	})
	for _, a := range m.Attachments {
		f.require(named[a.id], "attachments", "must each be named by a component")
	}
}
