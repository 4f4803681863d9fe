package filter

import (
	"strings"
	"testing"

	"parlor/games/text"
)

func TestAWordIsNotHiddenForWhatItHoldsByChance(t *testing.T) {
	for language, words := range map[text.Language]string{
		"en": "therapist therapists grapes scraper cockpit canal raccoons Scunthorpe mustard spices basement circumference",
		"es": "vehículo artículos computadora disputa tarde peculiar lavarse folleto sexto fagot",
		"fr": "conseil habiter violon classes cornichon communiquer douche biches annonces asperge",
		"de": "Nachbarschaft Marsch Methoden witzig Schinken spazieren Kanal Grafikkarte auspacken Fakultät",
		"pt": "computador enviado tarde semente artesão caixote sexta torpedos",
	} {
		for word := range strings.FieldsSeq(words) {
			if f := (Filter{}).In(language, language); f.Blocks(word) || f.Hides(word) {
				t.Errorf("%s: %q is hidden", language, word)
			}
		}
	}
}

func TestAPaddedWordIsHidden(t *testing.T) {
	for language, words := range map[text.Language]string{
		"en": "xrapex rapeeee analxx bigcock cockabc arapist retardqq wretardw kysxxxx xfagx cuntwrm spicface h0moxx",
		"es": "xculox tuculo putaaaa penexx",
		"fr": "salepute bitexxx xconnex",
		"de": "deinarsch arschxx xhurex",
		"pt": "viadokk xputax suaputa",
	} {
		for word := range strings.FieldsSeq(words) {
			if !(Filter{}).In(language, language).Hides(word) {
				t.Errorf("%s: %q is shown", language, word)
			}
		}
	}
}

func TestAMildWordIsBlockedOnlyWhenItIsAimed(t *testing.T) {
	for _, c := range []struct {
		language    text.Language
		aimed, fair string
	}{
		{"en", "you're such a loser", "the loser buys lunch"},
		{"en", "go jump off a bridge", "a bungee jump from a bridge"},
		{"es", "eres un inútil", "un objeto inútil"},
		{"es", "tírate por el balcón", "el gato salta por la ventana"},
		{"fr", "espèce d'abruti", "une espèce de thon"},
		{"fr", "ferme ta gueule", "ferme la porte"},
		{"de", "du dummes Opfer", "das Opfer des Unfalls"},
		{"de", "bring dich doch einfach um", "ich bring dich nach Hause"},
		{"pt", "se mata", "ela se mata de estudar"},
		{"pt", "seu burro", "o burro come capim"},
	} {
		if f := (Filter{}).In(c.language, c.language); !f.Blocks(c.aimed) || f.Blocks(c.fair) {
			t.Errorf("%s: %q is blocked: %t, and %q: %t", c.language, c.aimed, f.Blocks(c.aimed), c.fair, f.Blocks(c.fair))
		}
	}
}
