package localdiscord

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"time"
)

const (
	// MaxFileSize is the size of the largest file that can be uploaded.
	MaxFileSize = 10 << 20

	linkLife = 24 * time.Hour
)

// A File is something to upload.
type File struct {
	Name string
	Data []byte
}

// An Attachment is a file that has been uploaded.
type Attachment struct {
	File
	URL string // serves the file for a day

	id      ID
	expires time.Time
}

func (c *Channel) attach(f File) Attachment {
	s := c.server
	now := s.opts.Now()
	a := Attachment{File: f, id: s.nextID(), expires: now.Add(linkLife)}
	a.URL = fmt.Sprintf("http://%s/attachments/%d/%d/%s?ex=%x&is=%x&hm=%x&",
		s.host, c.ID, a.id, url.PathEscape(f.Name), a.expires.Unix(), now.Unix(), uint64(stableID("link", a.id, f.Name)))
	s.files.Add(a.id, a)
	return a
}

func (f File) contentType() string {
	return cmp.Or(mime.TypeByExtension(path.Ext(f.Name)), http.DetectContentType(f.Data))
}

func (s *Server) serveAttachment(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	if r.Header.Get("Authorization") != "" {
		s.counters.AuthorizedDownloads++
		s.violate(r.Pattern, "an Authorization header was sent to the file host")
	}
	a, down, now := s.files.get(parseID(r.PathValue("id"))), s.faults.down, s.opts.Now()
	s.changed.fire()
	s.mu.Unlock()

	switch {
	case down:
		http.Error(w, "Service Unavailable", http.StatusServiceUnavailable)
	case now.After(a.expires):
		http.Error(w, "This content is no longer available.", http.StatusNotFound)
	default:
		w.Header().Set("Content-Type", a.contentType())
		w.Header().Set("Content-Length", fmt.Sprint(len(a.Data)))
		_, _ = w.Write(a.Data) // the bot may stop reading
	}
}
