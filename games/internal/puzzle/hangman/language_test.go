package hangman_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games"
	"parlor/games/internal/gametest"
	"parlor/games/text"
	"parlor/games/words"
)

func myWordIn(s *gametest.Server, language, word string) *gametest.Game {
	return s.Start(ann, "hangman", engine.Options{"mode": "myword", "word": word, "language": language})
}

// entryOf fails the test unless the game's word is in a language's list.
func entryOf(t *testing.T, g *gametest.Game, language text.Language) words.Entry {
	t.Helper()
	secret := g.Secret()
	i := slices.IndexFunc(words.In(language), func(e words.Entry) bool { return strings.ToUpper(e.Word) == secret })
	if i < 0 {
		t.Fatalf("%s is not in the list for %s", secret, language)
	}
	return words.In(language)[i]
}

func TestEachLanguageHasItsLetters(t *testing.T) {
	for _, c := range []struct{ language, word, guess, want string }{
		{"es", "mañana", "n", "_ _ _ _ N _"},
		{"es", "mañana", "ñ", "_ _ Ñ _ _ _"},
		{"es", "mañana", "n\u0303", "_ _ Ñ _ _ _"},
		{"es", "año", "ano", "5 lives left"},
		{"es", "ano", "año", "Wrong words: AÑO"},
		{"es", "año", "AÑO", "solved it"},
		{"es", "pingüino", "u", "_ _ _ _ Ü _ _ _"},
		{"es", "montaña", "móntaña", "solved it"},
		{"en", "año", "ano", "solved it"},
		{"de", "Bärlauch", "a", "_ _ _ _ A _ _ _"},
		{"de", "schön", "schon", "Wrong words: SCHON"},
		{"de", "Größe", "ß", "_ _ _ ß _"},
		{"de", "Größe", "grösse", "solved it"},
		{"de", "Größe", "grosse", "6 lives left"},
		{"de", "Grüsse", "grüße", "solved it"},
		{"de", "Käse", "kaese", "solved it"},
		{"de", "Feuerwehrübung", "feuerwehruebung", "solved it"},
		{"de", "Größe", "groesse", "solved it"},
		{"de", "Käse", "loewe", "Wrong words: LÖWE"},
		{"de", "Käse", "ae", "_ Ä _ _"},
		{"de", "Tiger", "feuer", "Wrong words: FEUER"},
		{"sv", "räv", "raev", "_ _ _"},
		{"fr", "élève", "e", "É _ È _ E"},
		{"fr", "cœur", "coeur", "solved it"},
		{"pt", "maçã", "c", "_ _ Ç _"},
		{"pl", "żółw", "o", "Missed letters: O"},
		{"pl", "żółw", "ł", "_ _ Ł _"},
		{"tr", "şehir", "ı", "Missed letters: I"},
		{"tr", "şehir", "i", "_ _ _ İ _"},
		{"tr", "şehir", "ŞEHİR", "The word was ŞEHİR"},
		{"tr", "IŞIK", "ı", "I _ I _"},
		{"tr", "ışık", "i", "Missed letters: İ"},
		{"tr", "millî", "i", "_ İ _ _ Î"},
		{"no", "blåbær", "a", "Missed letters: A"},
		{"no", "blåbær", "æ", "_ _ _ _ Æ _"},
		{"sv", "smörgås", "ö", "_ _ Ö _ _ _ _"},
		{"is", "þú", "t", "Missed letters: T"},
		{"es", "ёжик", "е", "Ё _ _ _"},
	} {
		t.Run(c.language+" "+c.word+" "+c.guess, func(t *testing.T) {
			g := myWordIn(gametest.NewServer(t), c.language, c.word)
			_, _ = g.Match.Play(gametest.Typed(c.guess), g.As(bob)) // A refusal shows as an unchanged board.
			g.Match = gametest.Reload(t, g.Match)
			g.Shows(c.want)
		})
	}
}

func TestSmallTalkIsJudgedAlikeInEveryLanguage(t *testing.T) {
	s := gametest.NewServer(t)
	s.BoardLanguage = "es"
	for remark, word := range map[string]string{"genial": "tendal", "thanks": "planet"} {
		if refusal := s.Hangman(word).Refuses(ann, gametest.Typed(remark), ""); !refusal.Chat {
			t.Errorf("%s is answered: %+v", remark, refusal)
		}
		s.Hangman(word).Guess(ann, "a", "n", remark).Shows("Wrong words: " + strings.ToUpper(remark))
	}
}

func TestEveryLetterOfEveryAlphabetIsOneGuess(t *testing.T) {
	for _, language := range text.WithAlphabets() {
		alphabet := strings.Split(language.Alphabet(), "")
		s := gametest.NewServer(t)
		s.Packs["abc"] = []model.Word{{Text: language.Alphabet()}}
		for _, mode := range []string{"classic", "headstart"} {
			g := s.Start(ann, "hangman", engine.Options{"theme": "abc", "mode": mode, "language": string(language)})
			left := offeredLetters(g.Match.Board(engine.Scene{}))
			if mode == "classic" && !slices.Equal(left, alphabet) {
				t.Fatalf("%s offers %v", language, left)
			}
			for ; len(left) > 0; left = left[1:] {
				if got := offeredLetters(g.Match.Board(engine.Scene{})); !slices.Equal(got, left) {
					t.Fatalf("%s, %s: the board offers %v, want %v", language, mode, got, left)
				}
				g.Guess(ann, left[0])
			}
			g.Shows("A perfect game!")
		}
	}
}

func TestMissesAreInTheAlphabetsOrder(t *testing.T) {
	s := gametest.NewServer(t)
	s.Packs["ours"] = []model.Word{{Text: "casa"}}
	s.Start(ann, "hangman", engine.Options{"theme": "ours", "language": "es"}).Guess(ann, "z", "ñ", "o", "n").Shows("Missed letters: N Ñ O Z")
}

func TestWordsAreInTheBoardsLanguageUnlessAnotherIsAskedFor(t *testing.T) {
	for _, c := range []struct{ board, asked, want text.Language }{
		{"", "", "en"}, {"es", "", "es"}, {"en", "fr", "fr"}, {"de", "en", "en"}, {"pl", "", "en"},
	} {
		s := gametest.NewServer(t)
		s.BoardLanguage = c.board
		options := engine.Options{"language": string(c.asked)}
		entryOf(t, s.Start(ann, "gamenight", options), c.want)

		g := s.Start(ann, "hangman", options)
		entryOf(t, g, c.want)
		if shown := strings.Contains(g.Text(), "Language: "+c.want.Name()); shown != (c.want != text.English) {
			t.Errorf("%+v, read in English:\n%s", c, g.Text())
		}
		entryOf(t, s.Begin(ann, *g.Solve(ann).Press(ann, "Play again").Start), c.want)
	}
}

func TestWhatALanguageLacksIsRefused(t *testing.T) {
	s := gametest.NewServer(t)
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"language": "pl"}}, "no word list for Polski")
	s.RefusesStart(ann, engine.Setup{Game: "gamenight", Options: engine.Options{"language": "tr"}}, "no word list for Türkçe")
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"language": "xx"}}, "must be one of")
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"language": "es", "theme": "phrases"}}, `Español has no theme "phrases". Its themes are animals, body`)
}

func TestAThemeMayBeTypedAsAnyLanguageShowsIt(t *testing.T) {
	s := gametest.NewServer(t)
	for _, language := range text.Languages() {
		for _, theme := range words.Themes() {
			label := language.Say(text.Choice(theme))
			if entry := entryOf(t, s.Start(ann, "hangman", engine.Options{"theme": label}), "en"); !slices.Contains(entry.Themes, theme) {
				t.Errorf("%s: %s is for %s, and draws %+v", language, label, theme, entry)
			}
		}
	}
	s.Packs["animales"] = []model.Word{{Text: "ornitorrinco"}}
	s.Start(ann, "hangman", engine.Options{"theme": "animales"}).Guess(ann, "ornitorrinco").Shows("Just for fun")
}

func TestAChangeOfLanguageGivesNoSecondDaily(t *testing.T) {
	s := gametest.NewServer(t)
	s.BoardLanguage = "es"
	first := s.Daily(ann)
	word := entryOf(t, first, "es")
	first.Solve(ann)

	s.BoardLanguage = "fr"
	if outcome, err := games.All.Start(engine.Setup{Game: "daily"}, s.As(ann)); err != nil || outcome.Match != nil {
		t.Fatalf("a second daily: %+v, %v", outcome, err)
	}
	if got := entryOf(t, s.Daily(bob), "es"); got.Word != word.Word {
		t.Errorf("Ann had %s and Bob %s", word.Word, got.Word)
	}
	s.Pass(24 * time.Hour)
	entryOf(t, s.Daily(ann), "fr")
}

func TestAPackFoldsUnlessALanguageIsNamed(t *testing.T) {
	s := gametest.NewServer(t)
	s.BoardLanguage, s.Packs["ours"] = "es", []model.Word{{Text: "leña"}}
	s.Start(ann, "hangman", engine.Options{"theme": "ours"}).Guess(ann, "n").Shows("_ _ Ñ _")
	s.Start(ann, "hangman", engine.Options{"theme": "ours", "language": "es"}).Guess(ann, "n").Shows("Missed letters: N")
	s.PackLanguage = "es"
	s.Start(ann, "hangman", engine.Options{"theme": "ours", "language": "fr"}).Guess(ann, "n").Shows("Missed letters: N", "Español")
}

func TestAPackWinsOverAThemeOfItsName(t *testing.T) {
	s := gametest.NewServer(t)
	s.Packs["capitals"] = []model.Word{{Text: "Ankh-Morpork"}}
	s.Start(ann, "hangman", engine.Options{"theme": "capitals"}).Guess(ann, "ankh morpork").Shows("Just for fun")

	clear(s.Packs)
	entryOf(t, s.Start(ann, "hangman", engine.Options{"theme": "capitals"}), "en")
}

func TestTheFilterGoesByTheWordsLanguage(t *testing.T) {
	s := gametest.NewServer(t)
	myWordIn(s, "fr", "en retard").Guess(bob, "en retard").Shows("solved it")
	myWordIn(s, "fr", "navire").Guess(bob, "retard").Shows("Wrong words: RETARD")
	myWordIn(s, "es", "camino").Guess(bob, "mierda").Shows("Wrong words: (hidden)")
	for language, word := range map[string]string{"en": "en retard", "es": "hijo de puta"} {
		s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"mode": "myword", "word": word, "language": language}}, "isn't allowed")
	}
	s.BoardLanguage = "es"
	myWordIn(s, "en", "planet").Guess(bob, "mierda").Shows("Wrong words: (hidden)")
}

func TestAThemesShortWordsGiveMoreLivesAndStillRank(t *testing.T) {
	livesFor := map[int]string{4: "9 lives", 5: "8 lives", 6: "7 lives", 7: "6 lives"}
	s := gametest.NewServer(t)
	s.DailyLimit = 100
	for range 30 {
		g := s.Start(ann, "hangman", engine.Options{"theme": "animals"})
		length := len(strings.NewReplacer(" ", "", "-", "").Replace(g.Secret()))
		g.Shows(livesFor[min(length, 7)] + " left")
		g.Solve(ann).Shows("Ann** +")
	}
}

func TestASayingWithoutItsArticleIsAnswered(t *testing.T) {
	s := gametest.NewServer(t)
	s.Hangman("a blessing in disguise").Refuses(ann, gametest.Typed("blessing in disguise"), "has 19 letters")
	s.Hangman("piece of cake").Refuses(ann, gametest.Typed("a piece of cake"), "has 11 letters")
	if refusal := s.Hangman("ice cream").Refuses(ann, gametest.Typed("is she here"), "Guess one letter"); !refusal.Chat {
		t.Errorf("chat is answered: %+v", refusal)
	}
}
