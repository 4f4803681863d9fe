package localdiscord

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	defaultLocale = "en-US"
	locales       = "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW"
)

// SetLocale sets the language of a user's client, such as "pt-BR".
func (s *Server) SetLocale(u *User, code string) error { return s.setLocale(u.ID, code) }

// SetLocale sets the guild's preferred language.
func (g *Guild) SetLocale(code string) error { return g.server.setLocale(g.ID, code) }

func (s *Server) setLocale(of ID, code string) error {
	known := strings.Fields(locales)
	i := slices.IndexFunc(known, func(locale string) bool { return strings.EqualFold(locale, code) })
	if i < 0 {
		return fmt.Errorf("a language is one of: %s", locales)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.locales[of] = known[i]
	return nil
}

// locale is that of a user or a guild.
func (s *Server) locale(of ID) string { return cmp.Or(s.locales[of], defaultLocale) }

// Translations are a command's or an option's name and description in other locales.
type Translations struct {
	Names        localized `json:"name_localizations,omitempty"`
	Descriptions localized `json:"description_localizations,omitempty"`
}

// localized holds a text by locale.
type localized map[string]string

// texts returns a field's own text and its translations, which obey the same rules.
func (l localized) texts(f *form, field, own string) []string {
	texts := []string{own}
	for locale, text := range l {
		f.require(slices.Contains(strings.Fields(locales), locale), field+"_localizations", "has an unknown locale")
		texts = append(texts, text)
	}
	return texts
}

// longest is the length that counts toward a command's limit.
func (l localized) longest(own string) int {
	n := characters(own)
	for _, text := range l {
		n = max(n, characters(text))
	}
	return n
}
