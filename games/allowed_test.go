package games_test

import (
	"testing"

	"parlor/games/engine"
	"parlor/games/pack"

	"parlor/games/internal/gametest"
)

func TestAnAllowedWordPassesEverywhere(t *testing.T) {
	s, file := gametest.NewServer(t), []byte("cock\nhen\n")
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"mode": "myword", "word": "cock"}}, "isn't allowed")
	s.Hangman("lamp").Guess(ann, "cock").Hides("COCK")
	if list, _ := pack.Import(file, pack.Screening{}, nil); len(list.Words) != 1 {
		t.Errorf("imported %v", list)
	}

	s.Allowed = []string{"cock"}
	s.MyWord("cock", "")
	s.Hangman("lamp").Guess(ann, "cock").Shows("COCK")
	if list, _ := pack.Import(file, pack.Screening{Allowed: s.Allowed}, nil); len(list.Words) != 2 {
		t.Errorf("imported %v", list)
	}
}
