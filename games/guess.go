package games

import (
	"strconv"

	"parlor/games/internal/letters"
)

// FormFor returns the form that a control opens, if it opens one. It needs no
// match, because a form cannot wait for the disk.
func FormFor(control Control) (Form, bool) {
	if control.Verb != ask {
		return Form{}, false
	}
	form := Form{Control: control, Title: "Guess the number", Fields: []Field{{Name: "guess", Label: "Your guess", Required: true, MaxLength: 10}}}
	if control.Arg == hangmanName {
		form.Title = "Solve the word"
		form.Fields = []Field{{Name: "guess", Label: "The whole word, or one letter", Required: true, MaxLength: maxTyped}}
	}
	form.Verb, form.Arg = Guess, ""
	return form, true
}

// IsBareGuess reports whether text is only a letter, or only a short number.
func IsBareGuess(text string) bool {
	const longest = 16 // bytes: room for three full-width digits
	if len(text) > longest {
		return false
	}
	tidy := letters.Tidy(text)
	_, err := strconv.ParseUint(tidy, 10, 16)
	return err == nil && len(tidy) <= 3 || len(letters.Split(tidy)) == 1 && len(letters.Keys(tidy)) == 1
}
