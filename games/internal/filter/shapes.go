package filter

import (
	"strings"
	"unicode/utf8"
)

// capitalShapes maps what folding leaves of a look-alike to the Latin capital
// that it passes for.
var capitalShapes = shapes(
	"АВСЕНІЈКМОРЅТХУҮԚԜӀҺԌ", "ABCEHIJKMOPSTXYYQWIHG", // Cyrillic
	"ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϜϹͿ", "ABEZHIKMNOPTYXFCJ", // Greek
	"ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "ABCDEFGHIJKLMNOPRSTUVWYZ", // small capitals
	"ꞮƦꞬⱭƑ", "IRGAF", // phonetic letters, once in capitals
	alphabetFrom('🇦'), alphabetFrom('A'),
	alphabetFrom('🅐'), alphabetFrom('A'),
	alphabetFrom('🅰'), alphabetFrom('A'),
)

// smallShapes holds the look-alikes whose capitals look like something else.
var smallShapes = shapes(
	"ԁгпиьѵш", "drnubvw", // Cyrillic
	"γηνυμωςσ", "ynvuuwco", // Greek
)

// shapes takes pairs of strings, and maps each character of the first of a pair
// to the ASCII letter at the same place in the second.
func shapes(pairs ...string) map[rune]rune {
	table := map[rune]rune{}
	for i := 0; i < len(pairs); i += 2 {
		for place, r := range []rune(pairs[i]) {
			table[r] = rune(pairs[i+1][place])
		}
	}
	return table
}

func alphabetFrom(a rune) string {
	var alphabet []byte
	for i := range rune(26) {
		alphabet = utf8.AppendRune(alphabet, a+i)
	}
	return string(alphabet)
}

func latinize(text string, table map[rune]rune) string {
	return strings.Map(func(r rune) rune {
		if latin, ok := table[r]; ok {
			return latin
		}
		return r
	}, text)
}
