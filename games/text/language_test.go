package text

import (
	"errors"
	"fmt"
	"testing"
)

func TestSay(t *testing.T) {
	for _, c := range []struct {
		message Message
		want    string
	}{
		{Message{}, ""},
		{Verbatim("{{.Count}} as typed"), "{{.Count}} as typed"},
		{New("no.such.key"), "no.such.key"},
		{New("help.limit").Count(1), "-# You can earn points in 1 game of each kind a day."},
		{New("help.limit").Count(1000), "-# You can earn points in 1000 games of each kind a day."},
	} {
		for _, l := range []Language{English, "", "tlh"} {
			if got := l.Say(c.message); got != c.want {
				t.Errorf("%q says %q, want %q", l, got, c.want)
			}
		}
	}
}

func TestAddingAnArgumentLeavesTheOriginalAlone(t *testing.T) {
	base := New("help.limit").With("A", "a").With("B", "b").With("C", "c")
	one, two := base.Count(1), base.Count(2)
	if English.Say(one) == English.Say(two) {
		t.Errorf("both say %q", English.Say(one))
	}
}

func TestAnErrorKeepsItsMessage(t *testing.T) {
	err := fmt.Errorf("wrapped: %w", Verbatim("No.").Err())
	if refusal, ok := errors.AsType[*Error](err); !ok || English.Say(refusal.Message) != "No." || refusal.Error() != "No." {
		t.Errorf("got %v", err)
	}
}
