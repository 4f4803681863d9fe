package letters_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"parlor/games/letters"
)

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "",
		"  ice \t cream\r\n":        "ice cream",
		"Don’t “panic” — ever":      `Don't "panic" - ever`,
		"Hawaiʻi":                   "Hawai'i",
		"ｐｌａｎｅｔ\u3000１":             "planet 1",
		"cafe\u0301":                "café",
		"pla\u200bnet\u202e\ufeff":  "planet",
		"a\u00a0b\u2800c\u3164\x00": "a b c",
		"bro\xffken":                "broken",
		"ﬁsh":                       "fish",
	} {
		if got := letters.Tidy(text); got != want {
			t.Errorf("Tidy(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTidyKeepsEmojiWhole(t *testing.T) {
	const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
	for _, emoji := range []string{
		"🧑\u200d🚒", "👩🏽\u200d🔬", "👨\u200d👩\u200d👧", "🏳\ufe0f\u200d🌈", "🏃\u200d♀\ufe0f", "🙂\u200d↔\ufe0f",
		"❤\ufe0f", "7\ufe0f\u20e3", "🇫🇷", scotland,
	} {
		if got, want := letters.Tidy(" ａ\u200d"+emoji+"\u200d  b"), "a"+emoji+" b"; got != want {
			t.Errorf("Tidy gives %+q, want %+q", got, want)
		}
		if folded := letters.Fold(emoji); strings.ContainsFunc(folded, isInvisible) {
			t.Errorf("Fold(%+q) = %+q", emoji, folded)
		}
	}
}

func TestTidyDropsWhatHoldsNoEmojiTogether(t *testing.T) {
	for text, want := range map[string]string{
		"ca\u200dt\ufe0f":                 "cat",
		"🐈\u200dcat\u200d🐈":               "🐈cat🐈",
		"🐈\u200d\u200d🐕":                  "🐈🐕",
		"❤\ufe0f\ufe0f\ufe01":             "❤\ufe0f",
		"1\ufe0f2":                        "12",
		"🇦\u200d🇧":                        "🇦🇧",
		"🏴\U000e0068\U000e0069\U000e007f": "🏴",
	} {
		if got := letters.Tidy(text); got != want {
			t.Errorf("Tidy(%+q) = %+q, want %+q", text, got, want)
		}
	}
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector)
}

// hiddenAmongText matches an invisible character that does not follow a symbol, or that joins one to text.
var hiddenAmongText = regexp.MustCompile(`\p{Cc}|(^|[\pL\pZ])[\p{Cf}\x{fe0f}]|\x{200d}([\pL\pZ]|$)`)

func TestSplit(t *testing.T) {
	type cells = []letters.Cell
	for text, want := range map[string]cells{
		"t-2 a": {{"T", "T"}, {"-", ""}, {"2", ""}, {" ", ""}, {"A", "A"}},
		"né":    {{"N", "N"}, {"É", "E"}},
		"ßø":    {{"S", "S"}, {"S", "S"}, {"Ø", "O"}},
		"йё":    {{"Й", "Й"}, {"Ё", "Е"}},
		"がか":    {{"が", "が"}, {"か", "か"}},
		"किक":   {{"कि", "कि"}, {"क", "क"}},
		"🇫🇷a":   {{"🇫🇷", ""}, {"A", "A"}},
	} {
		if diff := cmp.Diff(want, letters.Split(text)); diff != "" {
			t.Errorf("Split(%q) (-want +got):\n%s", text, diff)
		}
	}
}

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		" don't  panic ": "DON'T PANIC",
		"Don’t  Café":    "DON'T CAFE",
		"Straße":         "STRASSE",
		"œuvre ǽ":        "OEUVRE AE",
		"Łódź":           "LODZ",
		"İstanbul ılık":  "ISTANBUL ILIK",
		"Việt":           "VIET",
		"λόγος ΐ":        "ΛΟΓΟΣ Ι",
		"моло́ко":        "МОЛОКО",
		"שָׁלוֹם":        "שלומ",
		"أَسـد":          "اسد",
	} {
		if got := letters.Fold(text); got != want {
			t.Errorf("Fold(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestKeys(t *testing.T) {
	if got, want := letters.Keys("R2-d2, é!"), []string{"R", "D", "E"}; !slices.Equal(got, want) {
		t.Errorf("Keys = %q, want %q", got, want)
	}
}

func TestEveryLetterWithACaseCanBeGuessedInEither(t *testing.T) {
	for r := range rune(0x20000) {
		if !unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt) {
			continue
		}
		text := string(r)
		checkCells(t, text)
		for _, other := range []string{strings.ToLower(text), strings.ToUpper(text)} {
			if got, want := letters.Fold(other), letters.Fold(text); got != want {
				t.Errorf("%q folds to %q, but %q to %q", other, got, text, want)
			}
		}
	}
}

// checkCells holds that a word can be won by typing either the keys of its
// cells or what they show.
func checkCells(t *testing.T, text string) {
	t.Helper()
	for _, cell := range letters.Split(text) {
		if cell.Key == "" {
			continue
		}
		for _, guess := range []string{cell.Key, cell.Shown} {
			if got := letters.Keys(guess); !slices.Equal(got, []string{cell.Key}) {
				t.Errorf("in %+q, guessing %+q gives %+q, want %+q", text, guess, got, cell.Key)
			}
		}
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{
		"planet", " Don’t  Café ", "Straße ǽ", "ｆｕｌｌ", "λόγος ᾳ ΐ", "й ё", "がｶﾞ", "한글", "น้ำ", "क्षि",
		"👩‍💻", "a❤\ufe0f\u200d🔥\u200d", "¨a", "\ufe7d\ufe79", "\xff\x00", "a" + strings.Repeat("\u0301", 40),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tidy := letters.Tidy(text)
		if !utf8.ValidString(tidy) || strings.Contains(" "+tidy+" ", "  ") && tidy != "" ||
			hiddenAmongText.MatchString(tidy) || strings.ContainsFunc(letters.Fold(tidy), isInvisible) ||
			strings.ContainsFunc(tidy, func(r rune) bool { return unicode.Is(unicode.Cf, r) && r != '\u200d' && r < '\U000e0061' }) {
			t.Errorf("Tidy(%+q) = %+q is not tidy", text, tidy)
		}
		if again := letters.Tidy(tidy); again != tidy {
			t.Errorf("Tidy(%+q) = %+q, and then %+q", text, tidy, again)
		}
		// An invisible character takes plain ASCII off its fast path.
		if diff := cmp.Diff(letters.Split(text), letters.Split(text+"\u200b")); diff != "" {
			t.Errorf("Split(%+q) depends on its path:\n%s", text, diff)
		}
		if fast, slow := letters.Fold(text), letters.Fold(text+"\u200b"); fast != slow {
			t.Errorf("Fold(%+q) is %+q or %+q, by its path", text, fast, slow)
		}
		checkCells(t, text)
	})
}

func BenchmarkFold(b *testing.B) {
	for name, text := range map[string]string{"ascii": "don't panic", "accented": "Don’t Café"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				letters.Fold(text)
			}
		})
	}
}
