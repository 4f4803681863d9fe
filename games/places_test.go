package games_test

import (
	"regexp"
	"testing"

	"parlor/games/model"

	"parlor/games/engine"

	"parlor/games"
	"parlor/games/internal/gametest"
	"parlor/games/text"
)

var (
	ofReplies = regexp.MustCompile(`(?i)\brepl(y|ies)`)
	ofServers = regexp.MustCompile(`(?i)server|limit|\+\d+ point`)
)

// forEveryText checks what a story shows, boards and private answers alike.
func (s *story) forEveryText(check func(shown string)) {
	scene := engine.Scene{NoReplies: s.NoReplies}
	check(s.Match.Board(scene).Text())
	for next := range s.steps {
		outcome, err := s.advance(next)
		if err != nil {
			check(err.Error())
		}
		if outcome.Reply != nil {
			check(outcome.Reply.Text())
		}
		check(outcome.Receipt)
		check(s.Match.Board(scene).Text())
	}
}

func TestNobodyIsToldToReplyInVain(t *testing.T) {
	for _, command := range games.All.Commands() {
		s := gametest.NewServer(t)
		s.NoReplies, s.Packs["ours"] = true, []model.Word{{Text: "agua", Hint: "water"}}
		for _, level := range []string{"1", "2"} {
			started, _ := games.All.Start(engine.Setup{Game: command.Name, Options: engine.Options{"level": level, "choice": "rock", "pack": "ours"}}, s.As(ann))
			if told := text.English.Say(command.Help) + started.Receipt; started.Match == nil || ofReplies.MatchString(told) {
				t.Errorf("%s did not start, or says:\n%s", command.Name, told)
			}
		}
	}
	forEveryGame(t, func(s *story) {
		s.NoReplies = true
		s.forEveryText(func(shown string) {
			// A word, or its meaning, may be anything.
			if ofReplies.MatchString(wordLines.ReplaceAllString(shown, "")) {
				s.T.Fatalf("replies cannot be heard, and yet:\n%s", shown)
			}
		})
	})
}

var wordLines = regexp.MustCompile(`(?m)^.*(The word was|Hint:).*$`)

func TestOutsideServersGamesAreRecordedForFun(t *testing.T) {
	s := gametest.NewServer(t)
	s.Ranked = false
	rps := s.Start(ann, "rps", engine.Options{"choice": "rock"})
	for _, g := range []*gametest.Game{
		rps, s.Hangman("planet").Solve(ann), s.Bagels(2, 431).Solve(ann), s.Daily(ann).WithWord("planet").Solve(ann), s.Duel(ann, bob, "1").Beat(ann, bob),
		s.MyWord("planet", "").Solve(bob), s.Start(ann, "hangman", engine.Options{"lives": "12"}).WithWord("planet").Solve(ann),
	} {
		if shown := g.Text(); ofServers.MatchString(shown) {
			t.Errorf("outside a server:\n%s", shown)
		}
	}
	var records string
	for _, result := range s.Results {
		records += result.Record + " "
	}
	if s.WantPoints(ann, 0); records != "rps hangman bagels daily duel duel " || s.DayResults != nil {
		t.Errorf("recorded %s, and ranked %v", records, s.DayResults)
	}
}

func TestWhichGamesNeedOthers(t *testing.T) {
	s := gametest.NewServer(t)
	for g, want := range map[*gametest.Game]bool{s.Duel(ann, bob, "1"): true, s.MyWord("planet", ""): true, s.Hangman("planet"): false, s.Daily(ann): false} {
		if g.Match.Traits().NeedsOthers != want {
			t.Errorf("NeedsOthers is %t for:\n%s", !want, g.Text())
		}
	}
}
