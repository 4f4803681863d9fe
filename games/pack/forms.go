package pack

import (
	"regexp"
	"slices"
	"strings"

	"parlor/games/letters"
	"parlor/games/model"
)

var (
	// grammar matches a note, as in "l'école (f)", "ami(e)" and "(to) run", or an ending, as in "alto, -a".
	grammar = regexp.MustCompile(`\([-\p{Ll}.,/ ]{1,6}\)|\(\p{Ll}+\.\)|\([MFN]\)| ?[,/] ?-\pL+|/(as?|e|se|ve|in)$`)
	// twoEndings matches "heureux/heureuse" if its two groups are the same, as they are not in "AC/DC".
	twoEndings = regexp.MustCompile(`^(\pL{3})\pL*/(\pL{3})\pL*$`)
	// twoArticles matches "le/la prof".
	twoArticles = regexp.MustCompile(`^(\p{Ll}{1,4})/(\p{Ll}{1,4})( [^/]+)$`)
	// withEnding matches one word and an ending, as in "alto, -a" and "bueno/a (adj.)".
	withEnding = regexp.MustCompile(`^(\pL+)(?: ?[,/] ?-|/)(\pL+)(?: \(.*\))?$`)
)

// feminines pairs the end of a word with an ending that takes its place. Endings that are
// only added are left out, since "-e" is as often a German plural.
var feminines = strings.Fields(`o/a os/as eux/euse eur/euse x/se eur/se teur/trice eur/rice if/ive f/ve er/ère ier/ière
	en/enne ien/ienne éen/éenne el/elle on/onne`)

// Forms returns the answers that solve an entry in a textbook's notation. The first is
// the one to spell: "l'école" for "l'école (f)", and "heureux" for "heureux / heureuse".
func Forms(entry string) (forms []string) {
	between := " / "
	bare := twoArticles.ReplaceAllString(strings.TrimSpace(grammar.ReplaceAllString(entry, "")), "$1$3 / $2$3")
	if match := twoEndings.FindStringSubmatch(bare); match != nil && match[1] == match[2] {
		between = "/"
	}
	for form := range strings.SplitSeq(bare, between) {
		if hasLetter(form) {
			forms = append(forms, strings.Join(strings.Fields(form), " "))
		}
	}
	return slices.Compact(slices.Concat(forms, feminineOf(entry), []string{entry}))
}

// feminineOf returns "ennuyeuse" for "ennuyeux, -euse", and nothing for an ending that it does not know.
func feminineOf(entry string) []string {
	match := withEnding.FindStringSubmatch(entry)
	if match == nil {
		return nil
	}
	for _, pair := range feminines {
		masculine, feminine, _ := strings.Cut(pair, "/")
		if stem, fits := strings.CutSuffix(match[1], masculine); fits && feminine == match[2] {
			return []string{stem + feminine}
		}
	}
	return nil
}

// TooShortToDeal reports whether an entry has only one letter to guess. It can still be typed.
func TooShortToDeal(entry model.Word) bool { return len(letters.Keys(Forms(entry.Text)[0])) < 2 }
