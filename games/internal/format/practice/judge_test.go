package practice

import (
	"testing"

	"parlor/games/model"
	"parlor/games/pack"
)

func FuzzAnswers(f *testing.F) {
	for _, seed := range [][3]string{
		{"el niño", "the boy, child (m)", "El nino"}, {"heureux / heureuse", "happy; glad", "glad!"}, {"l'école (f)", "l'", ""}, {"Größe", "🙂", "groesse"},
		{"para", "to ...", "to"},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	f.Fuzz(func(t *testing.T, word, hint, given string) {
		if pack.CheckWord(word) != nil {
			return
		}
		lenient, strict := judge{Language: "de"}, judge{Language: "de", Accents: true}
		for _, isToMeaning := range []bool{false, true} {
			answers := answersTo(model.Word{Text: word, Hint: hint}, isToMeaning)
			if len(answers) > 0 && strict.verdict(answers[0], answers) != right {
				t.Errorf("%q is shown as the answer, and is not right", answers[0])
			}
			if lenient.verdict("?", answers) == right {
				t.Errorf("a question mark is right for %q", answers)
			}
			if strict.verdict(given, answers) == right && lenient.verdict(given, answers) != right {
				t.Errorf("%q is right for %q only if accents are required", given, answers)
			}
		}
	})
}
