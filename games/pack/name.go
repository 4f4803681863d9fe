package pack

import (
	"strings"

	"parlor/games/letters"
)

// MaxName is the longest name of a pack, in characters. It must fit in a Play
// again control.
const MaxName = 32

// NameKey returns the form in which the names of packs and themes are compared.
func NameKey(typed string) string { return strings.ToLower(letters.Tidy(typed)) }
