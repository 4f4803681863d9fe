package games_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games/internal/gametest"
	"parlor/games/internal/lobby"
	bagels "parlor/games/internal/puzzle/bagels/rules"
	hangman "parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/letters"
	"parlor/games/screen"
)

// A twin differs from its match only in what is still secret. So the two must have the
// same text and controls, down to each button's id, colour and disabled state, and
// refuse the same moves in the same words.
func TestSecretsStaySecret(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			twin := twinOf(s.T, s.Match)
			if twin == nil {
				_, _ = s.advance(next)
				continue
			}
			scene := gametest.Scenes[int(next.seed)%len(gametest.Scenes)]
			scene.Colour = true // Colour only ever shows more.
			if !sameBoard(s.Match, twin, scene) {
				s.T.Fatalf("%s looks like\n%+v\nand its twin %s like\n%+v", gametest.Save(s.T, s.Match), s.Match.Board(scene), gametest.Save(s.T, twin), twin.Board(scene))
			}
			if got, other := s.Match.Narrate(s.As(next.player)), twin.Narrate(s.As(next.player)); got != other {
				s.T.Fatalf("the summary is\n%s\nand with another secret\n%s", got, other)
			}
			_, twinErr := s.take(next, twin)
			if _, err := s.advance(next); fmt.Sprint(err) != fmt.Sprint(twinErr) {
				s.T.Fatalf("%+v gives %v, and with another secret %v", next, err, twinErr)
			}
		}
	})
}

var (
	fieldName = regexp.MustCompile(`"\w+":`)
	teamName  = regexp.MustCompile(`\*\*(Foxes|Owls|Frogs|Whales)\*\*`)
)

// A private board shows nothing of what another side has done in a round, and a
// memo that a player can export holds only what they typed themselves.
func TestPrivateBoardsKeepTheirSecrets(t *testing.T) {
	forEveryGame(t, func(s *story) {
		if !s.Match.Traits().NeedsOthers {
			return
		}
		typed := map[uint64]string{}
		for next := range s.steps {
			before, secret := s.looks(), s.Secret()
			typed[next.player.ID] += " " + strings.ToUpper(next.move.Text)
			outcome, _ := s.advance(next)
			for _, memo := range outcome.Memos {
				value := strings.ToUpper(string(memo.Value))
				if memo.Name.Label == "level, badges and trophies" {
					value = fieldName.ReplaceAllString(value, "") // A badge may be named like the secret.
				}
				mayHold := len(secret) <= 3 || !strings.Contains(value, secret) || strings.Contains(typed[memo.Name.Player], secret)
				if memo.Name.Player != 0 && (!mayHold || strings.Contains(value, `"RULES"`)) {
					s.T.Fatalf("%+v holds the secret %s: %s", memo.Name, secret, memo.Value)
				}
			}
			// A move may end the round, or the hand, or remove a player, and that is no secret.
			if !next.lasting || next.move.Verb == lobby.Remove || outcome.Reply == nil || outcome.Match != nil && !strings.Contains(s.Text(), "still going") && !strings.Contains(s.Text(), "has thrown") ||
				strings.Contains(s.Text(), "Your throw stays hidden") && !strings.Contains(outcome.Reply.Text(), "Waiting for") || len(before) == 0 {
				continue
			}
			mine := teamName.FindString(outcome.Reply.Text())
			for player, after := range s.looks() {
				isTeammate := mine != "" && teamName.FindString(after.Text()) == mine
				wasForgotten := !slices.Contains(s.Match.Players(), player)
				if was, had := before[player]; had && player != next.player && !isTeammate && !wasForgotten && !reflect.DeepEqual(was, after) {
					s.T.Fatalf("%+v turns the board of %+v from\n%s\ninto\n%s", next, player, was.Text(), after.Text())
				}
			}
		}
	})
}

// looks returns each private board that can be opened now without changing the match.
func (s *story) looks() map[model.Player]screen.Screen {
	boards := map[model.Player]screen.Screen{}
	for _, row := range s.Match.Board(engine.Scene{}).AllRows() {
		for _, button := range row.Buttons {
			if button.Label != "Play" && button.Label != "My match" {
				continue
			}
			for _, player := range s.people {
				outcome, _ := s.take(step{player, gametest.MoveOf(button.Control), true, 1}, gametest.Reload(s.T, s.Match))
				if outcome.Reply != nil && outcome.Match == nil {
					// That an opponent has thrown is no secret. What they threw is.
					board := *outcome.Reply
					board.Body = slices.DeleteFunc(board.Body, func(part screen.Part) bool {
						line, _ := part.(screen.Text)
						return strings.HasSuffix(string(line), " has thrown.")
					})
					boards[player] = board
				}
			}
		}
	}
	return boards
}

func TestTwinsHaveAnotherSecret(t *testing.T) {
	s := gametest.NewServer(t)
	duel := s.Duel(ann, bob, "1")
	duel.Press(ann, "Rock")
	contest := s.Contest(cy, bob, "hangman", "")
	contest.Open(bob, "Play")
	for _, g := range []*gametest.Game{s.Hangman("planet").Guess(ann, "p", "z"), s.Bagels(2, 568).Guess(ann, "012"), s.Daily(ann), duel, s.Lesson("race", "planet").Gather(bob), contest} {
		if twinOf(t, g.Match) == nil {
			t.Errorf("%s has no twin", gametest.Save(t, g.Match))
		}
	}
}

func sameBoard(a, b *engine.Match, scene engine.Scene) bool {
	return reflect.DeepEqual(a.Board(scene), b.Board(scene))
}

// An object is a JSON object, one level deep.
type object map[string]json.RawMessage

// twinOf returns nil if no other secret fits what has been shown.
func twinOf(t gametest.Tester, m *engine.Match) *engine.Match {
	rules := gametest.Rules(t, m)
	if rules == nil {
		return nil
	}
	fields := gametest.Decode[object](t, rules)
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
	return gametest.WithRules(t, m, gametest.Encode(t, fields))
}

// changeWord puts one untried letter in every blank, and changes a hidden meaning.
func changeWord(t gametest.Tester, fields object) bool {
	view := gametest.Decode[*hangman.Game](t, gametest.Encode(t, fields)).View()
	if view.Over {
		return false
	}
	filler := cmp.Or(append(hangman.Untried(view.Keys), "龘")...)
	var word strings.Builder
	for _, position := range view.Positions {
		word.WriteString(cmp.Or(position.Text, filler))
	}
	if view.HasHint {
		fields["meaning"] = gametest.Encode(t, "another meaning")
	}
	fields["word"] = gametest.Encode(t, word.String())
	return !slices.Contains(view.WrongWords, letters.Fold(word.String()))
}

// changeNumber finds another number that gives the same clues.
func changeNumber(t gametest.Tester, fields object) bool {
	view := gametest.Decode[*bagels.Game](t, gametest.Encode(t, fields)).View()
	secret := gametest.Decode[int](t, fields["secret"])
	// The search is short: the nearest numbers are the likeliest to fit.
	for _, other := range []int{secret + 1, secret - 1, secret + 10, secret - 10, secret + 100, secret - 100} {
		fields["secret"] = gametest.Encode(t, other)
		var twin bagels.Game
		if !view.Over && json.Unmarshal(gametest.Encode(t, fields), &twin) == nil && slices.Equal(twin.View().Rows, view.Rows) {
			return true
		}
	}
	return false
}
