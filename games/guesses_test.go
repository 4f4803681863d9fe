package games_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"parlor/games/engine"
	"parlor/games/letters"
	"parlor/games/model"

	"pgregory.net/rapid"

	"parlor/games/internal/gametest"
	"parlor/games/internal/proptest"
	"parlor/games/internal/typed"
	"parlor/games/words"
)

// spellings holds secrets of many scripts, and the letters that their readers see in them.
var spellings = [][2]string{
	{"planet", "p l a n e t"}, {"ice cream", "i c e r a m"}, {"don't panic", "d o n t p a i c"}, {"salt & pepper", "s a l t p e r"},
	{"straße", "s t r a ß e"}, {"blåbær", "b l å æ r"}, {"cœur", "c œ o e u r"}, {"ёжик", "ё е ж и к"}, {"λόγος", "λ ό ο γ ς σ"},
	{"किताब", "क ि कि त ा ता ब"}, {"น้ำแข็ง", "น ้ ำ แ ข ็ ง"}, {"한글", "ㅎ ㅏ ㄴ ㄱ ㅡ ㄹ 한 글"}, {"없다", "ㅇ ㅓ ㅂ ㅅ ㅄ ㄷ ㅏ"}, {"사과", "ㅅ ㅏ ㄱ ㅗ ㅘ"},
	{"ラーメン", "ら ラ ー め メ ん ﾝ"}, {"がっこう", "が か ガ っ つ こ う"},
	{"\u06a9\u06cc\u0641", "\u06a9 \u0643 \u06cc \u064a \u0641"}, {"\u0643\u0631\u0633\u064a", "\u06a9 \u0631 \u0633 \u06cc"},
}

var decorations = []string{
	"%s.", "%s!!", "%s?", "%s…", "%s。", "¿%s?", " %s ", "||%s||", "**%s**", "_%s_", "`%s`", `"%s"`, "“%s”", "(%s)",
	"%s 🎉", "🤔 %s", "%s👍🏽", "%s ❤️", "%s <:party:1234567890>", "%s :)",
}

func decorate(t *rapid.T, text string) string {
	for _, decoration := range rapid.SliceOfN(rapid.SampledFrom(decorations), 1, 3).Draw(t, "decorations") {
		text = fmt.Sprintf(decoration, text)
	}
	return text
}

// midGame returns a game in which some of the secret's own letters have been tried.
func midGame(t *rapid.T) (g *gametest.Game, secret string) {
	spelling := rapid.SampledFrom(spellings).Draw(t, "secret")
	g = gametest.NewServer(t).Hangman(spelling[0])
	for _, letter := range rapid.SliceOfN(rapid.SampledFrom(strings.Fields(spelling[1])), 0, 3).Draw(t, "letters") {
		next := gametest.Reload(t, g.Match)
		if _, err := next.Play(gametest.Typed(letter), g.As(ann)); err == nil && !next.Deadline().IsZero() {
			g.Match = next
		}
	}
	return g, spelling[0]
}

func isChat(err error) bool {
	return engine.IsChat(err)
}

func TestDecorationNeverMatters(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		word, secret := midGame(t)
		plain := rapid.OneOf(
			rapid.StringMatching(`[a-z]|[a-z]{5,7}|[0-9]{1,3}`), rapid.SampledFrom([]string{secret, "hint", "nice one", "ㅎ", "क", "٥٠"}),
		).Draw(t, "text")
		decorated := decorate(t, plain)
		if len(decorated) <= 64 && engine.IsBareGuess(decorated) != engine.IsBareGuess(plain) {
			t.Fatalf("only one of %q and %q is a bare guess", plain, decorated)
		}
		for _, g := range []*gametest.Game{word, word.Bagels(1, 50), word.Bagels(2, 123)} {
			result := func(text string) string {
				match := gametest.Reload(t, g.Match)
				accepts := match.Accepts(gametest.Typed(text), g.As(ann))
				_, err := match.Play(gametest.Typed(text), g.As(ann))
				return fmt.Sprint(accepts, err, isChat(err), string(gametest.Save(t, match)))
			}
			if got, want := result(decorated), result(plain); got != want {
				t.Fatalf("%q gives\n%s\nand %q\n%s", decorated, got, plain, want)
			}
		}
	})
}

func TestARightAnswerAlwaysWins(t *testing.T) {
	respellings := []func(string) string{
		strings.ToUpper, letters.Fold, strings.NewReplacer(" ", "-").Replace, strings.NewReplacer(" ", "", "'", "").Replace,
		strings.NewReplacer("&", "and", "ラ", "ら", "メ", "め", "\u06cc", "\u064a", "an", "a n").Replace,
	}
	proptest.Check(t, func(t *rapid.T) {
		g, secret := midGame(t)
		g.Guess(ann, decorate(t, rapid.SampledFrom(respellings).Draw(t, "respelling")(secret))).Shows("solved it")
	})
}

func TestALetterInTheWordNeverCostsALife(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		spelling := rapid.SampledFrom(spellings).Draw(t, "secret")
		s := gametest.NewServer(t)
		s.Random, s.Packs["ours"] = gametest.Seeded(rapid.Uint64().Draw(t, "seed")), []model.Word{{Text: spelling[0]}}
		g := s.Start(ann, "hangman", engine.Options{"theme": "ours", "mode": rapid.SampledFrom([]string{"classic", "headstart"}).Draw(t, "mode")})
		for _, letter := range rapid.Permutation(strings.Fields(spelling[1])).Draw(t, "order") {
			if _, err := g.Match.Play(gametest.Typed(letter), g.As(ann)); err != nil && !g.Over() {
				gametest.WantRefusal(t, err, "already tried")
			}
			g.Match = gametest.Reload(t, g.Match)
		}
		g.Shows("Missed letters: none", "solved it", "The word was "+strings.ToUpper(spelling[0]))
	})
}

var singleWords = rapid.SampledFrom(words.In("en")).Filter(func(e words.Entry) bool { return !strings.ContainsAny(e.Word, " -'") })

func TestATryNeverMeetsSilence(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		secret := singleWords.Filter(func(e words.Entry) bool { return len(e.Word) > 4 }).Draw(t, "secret").Word
		g := gametest.NewServer(t).Hangman(secret).Guess(ann, rapid.StringMatching(`[a-z]`).Draw(t, "letter"))
		// One letter is dropped, added or changed.
		at := rapid.IntRange(0, len(secret)-1).Draw(t, "place")
		slip := secret[:at] + rapid.StringMatching(`[a-z]{0,2}`).Draw(t, "slip") + secret[at+1:]
		try := decorate(t, rapid.SampledFrom([]string{slip, "is it " + secret, secret + " lol"}).Draw(t, "try"))
		if _, err := g.Match.Play(gametest.Typed(try), g.As(ann)); isChat(err) && !typed.In("").IsSmallTalk(try) {
			t.Fatalf("%q for %s is taken for chat", try, secret)
		}
	})
}

func TestChatIsFreeAndUnanswered(t *testing.T) {
	chat := []string{"nice one", "thanks", "lol", "loool", "hahaha", "gg", "good luck", "so close", "I'll be back in ten minutes", "🎉", ":D", "10/10", "https://a.b/c"}
	proptest.Check(t, func(t *rapid.T) {
		s := gametest.NewServer(t)
		remark := decorate(t, rapid.SampledFrom(chat).Draw(t, "chat"))
		for _, g := range []*gametest.Game{s.Hangman(singleWords.Draw(t, "secret").Word), s.Hangman("good time"), s.Bagels(2, 123)} {
			before := gametest.Save(t, g.Match)
			if _, err := g.Match.Play(gametest.Typed(remark), g.As(bob)); !isChat(err) || !bytes.Equal(before, gametest.Save(t, g.Match)) {
				t.Fatalf("%q gives %v for %s", remark, err, before)
			}
		}
	})
}

// Wrong small talk is free, so it would be a free try at such a word.
func TestNoWordOfTheDailyIsSmallTalk(t *testing.T) {
	const shortest = 7
	for _, language := range words.Languages() {
		for _, entry := range words.In(language) {
			if utf8.RuneCountInString(entry.Word) >= shortest && typed.In(language).IsSmallTalk(entry.Word) {
				t.Error(language, entry.Word)
			}
		}
	}
}

func TestTheEmojiOfALetterIsThatLetter(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet")
	g.Guess(ann, "🇹", "e 🇫🇷").Shows("_ _ _ _ E T")
	if _, err := g.Match.Play(gametest.Typed("🇫🇷"), g.As(ann)); !isChat(err) {
		t.Errorf("a flag gives %v", err)
	}
}

func TestDigitsOfEveryScript(t *testing.T) {
	var digits []rune
	for r := range rune(unicode.MaxRune) {
		if unicode.IsDigit(r) {
			digits = append(digits, r)
		}
	}
	for ten := range slices.Chunk(digits, 10) {
		gametest.NewServer(t).Bagels(1, 90).Guess(ann, string([]rune{ten[9], ten[0]})).Shows("You got it!")
	}
	gametest.NewServer(t).Bagels(2, 123).Guess(ann, "4, 5, 6", "1-2-3").Shows("`456` Bagels", "You got it!")
}
