package games_test

import (
	"testing"

	"parlor/games"
	"parlor/games/internal/gametest"
)

func TestAnAllowedWordPassesEverywhere(t *testing.T) {
	s, file := gametest.NewServer(t), []byte("cock\nhen\n")
	s.RefusesStart(ann, games.Setup{Game: "hangman", Options: games.Options{"mode": "myword", "word": "cock"}}, "isn't allowed")
	s.Hangman("lamp").Guess(ann, "cock").Hides("COCK")
	if list, _, _ := games.ImportPack(file, games.Import{}); len(list) != 1 {
		t.Errorf("imported %v", list)
	}

	s.Allowed = []string{"cock"}
	s.MyWord("cock", "")
	s.Hangman("lamp").Guess(ann, "cock").Shows("COCK")
	if list, _, _ := games.ImportPack(file, games.Import{Allowed: s.Allowed}); len(list) != 2 {
		t.Errorf("imported %v", list)
	}
}
