package games_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parlor/games/model"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
	"parlor/games/screen"
)

func TestOnlyAnAcceptedMoveChangesARunningMatch(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			state, players, wasOver := gametest.Save(s.T, s.Match), slices.Clone(s.Match.Players()), s.Over()
			outcome, err := s.advance(next)
			changed := !bytes.Equal(state, gametest.Save(s.T, s.Match)) || !slices.Equal(players, s.Match.Players())
			switch {
			case changed && outcome.Match == nil:
				s.T.Fatalf("%+v changed the match without saying so: %v", next, err)
			case err != nil && !cmp.Equal(outcome, engine.Outcome{}):
				s.T.Fatalf("%+v was refused, and yet gives %+v", next, outcome)
			case wasOver && (outcome.Match != nil || outcome.Results != nil || !s.Over()):
				s.T.Fatalf("%+v moved a finished match: %+v", next, outcome)
			}
		}
	})
}

var sameRefusal = cmp.Comparer(func(a, b error) bool { return reflect.DeepEqual(a, b) })

var sameAmendment = cmp.Comparer(func(a, b func([]byte) []byte) bool {
	return a == nil && b == nil || a != nil && b != nil && bytes.Equal(a(nil), b(nil))
})

func TestSavingAndLoadingChangesNothing(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			loaded := gametest.Reload(s.T, s.Match)
			got, gotErr := s.take(next, loaded)
			want, wantErr := s.advance(next)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(engine.Outcome{}, "Match"), sameAmendment) + cmp.Diff(wantErr, gotErr, sameRefusal); diff != "" {
				s.T.Fatalf("%+v has another outcome after loading:\n%s", next, diff)
			}
			if !bytes.Equal(gametest.Save(s.T, loaded), gametest.Save(s.T, s.Match)) || !sameBoard(loaded, s.Match, gametest.Scenes[0]) {
				s.T.Fatalf("after %+v, the loaded match is\n%s, want\n%s", next, gametest.Save(s.T, loaded), gametest.Save(s.T, s.Match))
			}
		}
	})
}

func TestNobodyIsPaidTwice(t *testing.T) {
	forEveryGame(t, func(s *story) {
		// A player who has had a result must move again to have another.
		// A contest's last puzzle ends the contest too, which is a record of its own.
		settled := map[uint64][]string{}
		for next := range s.steps {
			outcome, err := s.advance(next)
			if err == nil && next.move.Verb != engine.Stop && next.move.Verb != "skip" {
				delete(settled, next.player.ID)
			}
			for _, r := range outcome.Results {
				if !r.Day.IsZero() {
					continue // A place on a day's ranking pays nothing.
				}
				if slices.Contains(settled[r.Player.ID], r.Record) || r.Player.ID == 0 || !slices.Contains(s.Match.Players(), r.Player) || !slices.Contains(games.All.Leaderboards(), r.Game) && r.Game != model.Practice ||
					r.Points < 0 || r.Points > 30 || r.Points > 0 && (!r.Won || !s.Ranked) {
					s.T.Fatalf("%+v gives %+v, after %+v", next, r, s.Results)
				}
				settled[r.Player.ID] = append(settled[r.Player.ID], r.Record)
			}
		}
	})
}

func TestBoardsFit(t *testing.T) {
	forEveryGame(t, func(s *story) {
		s.CheckBoards()
		for next := range s.steps {
			outcome, err := s.advance(next)
			if err != nil {
				gametest.CheckBoard(s.T, screen.New(err.Error()), layout.Text)
			}
			if outcome.Reply != nil {
				gametest.CheckBoard(s.T, *outcome.Reply, s.Look)
			}
			if outcome.Match != nil {
				s.CheckBoards()
				gametest.CheckBoard(s.T, screen.New(s.Match.Narrate(s.As(next.player))), layout.Text)
			}
		}
	})
}

func TestDowntimeForfeitsNothing(t *testing.T) {
	forEveryGame(t, func(s *story) {
		for next := range s.steps {
			if !s.Over() && next.seed%8 == 0 {
				before := strings.Replace(s.Text(), layout.Relative(s.Match.Deadline()), "", 1)
				s.Pass(3 * engine.Day)
				s.UpSince = s.Now
				outcome := s.Match.Expire(s.As(model.Player{}))
				if outcome.Discard || outcome.Results != nil || !s.Match.Deadline().After(s.Now) ||
					strings.Replace(s.Text(), layout.Relative(s.Match.Deadline()), "", 1) != before {
					s.T.Fatalf("downtime gives %+v, and turns\n%s\ninto\n%s", outcome, before, s.Text())
				}
			}
			deadline := s.Match.Deadline()
			if outcome, _ := s.advance(next); next.player.ID == 0 && !deadline.IsZero() && !deadline.After(s.Now) &&
				!outcome.Discard && s.Match.Deadline().Equal(deadline) {
				s.T.Fatalf("the deadline came, and nothing happened to\n%s", s.Text())
			}
		}
	})
}

func TestOnlyAModeratorStopsAMatchWithNoHost(t *testing.T) {
	forEveryGame(t, func(s *story) {
		if !s.hostless {
			return
		}
		for next := range s.steps {
			controls := !s.Over() && (next.move.Verb == engine.Stop || next.move.Verb == "skip")
			moderator := s.As(next.player).Moderator
			if !s.Over() && s.Match.Accepts(engine.Move{Verb: engine.Stop}, s.As(next.player)) != moderator {
				s.T.Fatalf("a stop by %+v is wrongly taken or passed over", next.player)
			}
			_, err := s.advance(next)
			if controls && (err == nil) != moderator || err != nil && strings.Contains(err.Error(), "Someone") {
				s.T.Fatalf("%+v gives %v", next, err)
			}
		}
	})
}
