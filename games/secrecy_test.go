package games

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parlor/games/internal/bagels"
	"parlor/games/internal/hangman"
	"parlor/games/internal/letters"
)

// A twin differs from its match only in what is still secret. So the two must have
// the same text and controls, and refuse the same moves in the same words.
func TestSecretsStaySecret(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			twin := twinOf(s.t, s.match)
			if twin == nil {
				_, _ = s.advance(next)
				continue
			}
			if scene := scenes[int(next.seed)%len(scenes)]; !sameBoard(s.match, twin, scene) {
				s.t.Fatalf("%s looks like\n%+v\nand its twin %s like\n%+v", save(s.t, s.match), s.match.Board(scene), save(s.t, twin), twin.Board(scene))
			}
			_, twinErr := s.take(next, twin)
			if _, err := s.advance(next); fmt.Sprint(err) != fmt.Sprint(twinErr) {
				s.t.Fatalf("%+v gives %v, and with another secret %v", next, err, twinErr)
			}
		}
	})
}

func TestTwinsHaveAnotherSecret(t *testing.T) {
	s := newServer(t)
	duel := s.duel(ann, bob, "1")
	duel.press(ann, "Rock")
	for _, g := range []*table{s.hangman("planet").guess(ann, "p", "z"), s.bagels(2, 568).guess(ann, "012"), s.daily(ann), duel} {
		if twinOf(t, g.match) == nil {
			t.Errorf("%s has no twin", save(t, g.match))
		}
	}
}

func sameBoard(a, b *Match, scene Scene) bool {
	return reflect.DeepEqual(a.Board(scene), b.Board(scene))
}

// An object is a JSON object, one level deep.
type object map[string]json.RawMessage

// twinOf returns nil if no other secret fits what has been shown.
func twinOf(t tester, m *Match) *Match {
	head, body, _ := bytes.Cut(save(t, m), []byte("\n"))
	// Every game saves its secrets under this key.
	_, rest, found := bytes.Cut(body, []byte(`"rules":`))
	if !found {
		return nil
	}
	var rules json.RawMessage
	if err := json.NewDecoder(bytes.NewReader(rest)).Decode(&rules); err != nil {
		t.Fatalf("%s: %v", rest, err)
	}

	fields := decode[object](t, rules)
	var changed bool
	switch {
	case fields["word"] != nil:
		changed = changeWord(t, fields)
	case fields["secret"] != nil:
		changed = changeNumber(t, fields)
	case fields["pending"] != nil:
		was := string(fields["pending"])
		fields["pending"] = []byte(strings.NewReplacer("rock", "paper", "paper", "scissors", "scissors", "rock").Replace(was))
		changed = string(fields["pending"]) != was
	default:
		t.Fatalf("twinOf must learn what is secret in %s", rules)
	}
	if !changed {
		return nil
	}
	twin, err := Load(slices.Concat(head, []byte("\n"), bytes.Replace(body, rules, encode(t, fields), 1)), slices.Clone(m.Players()))
	if err != nil {
		t.Fatalf("loading a twin with %s: %v", encode(t, fields), err)
	}
	return twin
}

// changeWord puts one untried letter in every blank, and changes a hidden meaning.
func changeWord(t tester, fields object) bool {
	view := decode[*hangman.Game](t, encode(t, fields)).View()
	if view.Over {
		return false
	}
	filler := cmp.Or(append(view.Offered, "龘")...)
	var word strings.Builder
	for _, position := range view.Positions {
		word.WriteString(cmp.Or(position.Text, filler))
	}
	if view.HasHint {
		fields["meaning"] = encode(t, "another meaning")
	}
	fields["word"] = encode(t, word.String())
	return !slices.Contains(view.WrongWords, letters.Fold(word.String()))
}

// changeNumber finds another number that gives the same clues.
func changeNumber(t tester, fields object) bool {
	view := decode[*bagels.Game](t, encode(t, fields)).View()
	secret := decode[int](t, fields["secret"])
	// The search is short: the nearest numbers are the likeliest to fit.
	for _, other := range []int{secret + 1, secret - 1, secret + 10, secret - 10, secret + 100, secret - 100} {
		fields["secret"] = encode(t, other)
		var twin bagels.Game
		if !view.Over && json.Unmarshal(encode(t, fields), &twin) == nil && slices.Equal(twin.View().Rows, view.Rows) {
			return true
		}
	}
	return false
}

func decode[T any](t tester, data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return value
}

func encode[T any](t tester, value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatalf("%v: %v", value, err)
	}
	return data
}
