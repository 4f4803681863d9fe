package typed

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"parlor/games/internal/letters"
)

// Word returns the form in which a typed word is looked up: bare and folded.
func Word(text string) string { return letters.Fold(Bare(text)) }

var yeses = []string{
	"Y", "YES", "YES PLEASE", "YEAH", "YEA", "YEP", "YUP", "SURE",
	"AGAIN", "PLAY AGAIN", "ANOTHER", "ANOTHER ONE", "ONE MORE", "REMATCH",
}

// IsYes reports whether text asks for another game.
func IsYes(text string) bool { return slices.Contains(yeses, Word(text)) }

var leadIn = regexp.MustCompile(`(?i)^(is it|is there an?|it'?s|maybe|how about|what about|(i |my )?guess( is)?|(the )?letter|try):? (.+)`)

// AfterLeadIn returns the guess in a sentence such as "is it planet?".
func AfterLeadIn(text string) (guess string, found bool) {
	parts := leadIn.FindStringSubmatch(Bare(text))
	if parts == nil {
		return "", false
	}
	return parts[len(parts)-1], true
}

// smallTalk holds the words of remarks that people make about a game, unstretched.
var smallTalk = strings.Fields(unstretch(`
	A AGAIN AH ALMOST ALL AMAZING AND ARGH AW AWESOME BAD BRAVO BRB BRO BRUH BYE CHEERS CLOSE COME CONGRATS COOL DAMN DANG
	DONE DUDE DUNNO EVERYONE GG GL GO GOOD GOT GREAT GUYS HARD HELLO HEY HI HM HUH I IDEA IDK IS IT ITS JOB LETS LMAO LMFAO
	LOL LUCK ME MY NAH NEVERMIND NICE NO NOPE NOT NVM OH OK OKAY OMG ON ONE OOF OOPS OUCH PHEW PLAYED PLEASE PLS REALLY ROFL
	SERIOUSLY SO SORRY SURE THANK THANKS THAT THATS THE THIS THX TOO TRY TY UGH UH UM VERY WAIT WAS WAY WE WELL WHAT WHATEVER
	WHOA WHOOPS WHY WOAH WOOHOO WOW WP WTF XD YAY YEAH YEP YES YIKES YOU YUP`))

var laughter = regexp.MustCompile(`^(A?(HA|HE|JA){2,}H?|(LO){2,}L)$`)

// IsSmallTalk reports whether text is only words such as "thanks" or "nice one".
func IsSmallTalk(text string) bool {
	words := strings.FieldsFunc(unstretch(strings.ReplaceAll(Word(text), "'", "")), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(smallTalk, word) && !laughter.MatchString(word) })
}

// unstretch makes "NIIICE" and "NICE" alike.
func unstretch(text string) string { return string(slices.Compact([]rune(text))) }
