package screen

import (
	"strings"
	"testing"
)

func TestWhatGivesWayToTheLimitOnComponents(t *testing.T) {
	for _, c := range []struct {
		buttons, components, rows int
		accent                    Accent
	}{
		{buttons: 31, components: 39, rows: 7, accent: Running},
		{buttons: 32, components: 40, rows: 7, accent: NoAccent},
		{buttons: 33, components: 41, rows: 6, accent: NoAccent},
	} {
		s := New("A run of text", make([]Button, c.buttons)...)
		s.Block([]string{"and code"})
		s.SmallPrint("is one component.")
		s.Accent = Running
		fitted := s.Fitted()
		if s.Components() != c.components || s.Fits() != (c.rows == len(s.Rows)) || len(fitted.Rows) != c.rows || fitted.Accent != c.accent || fitted.Text() != s.Text() {
			t.Errorf("%d buttons count as %d components, and leave %d rows and accent %d", c.buttons, s.Components(), len(fitted.Rows), fitted.Accent)
		}
	}
}

func TestTextIsCutToTheLimitOverAllParts(t *testing.T) {
	s := New(strings.Repeat("a", MaxCharacters-3))
	s.Add(Section{Text: "🙂🙂"}, Text("lost"), Row{}, File{Name: "kept"})
	fitted := s.Fitted()
	if s.Fits() || !fitted.Fits() || !strings.HasSuffix(fitted.Text(), "a\n🙂") || len(fitted.Body) != 3 || len(fitted.Files()) != 1 {
		t.Errorf("%d characters are left, in %d parts", fitted.Characters(), len(fitted.Body))
	}
}
