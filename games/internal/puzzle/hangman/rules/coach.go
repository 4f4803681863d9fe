package rules

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"

	"parlor/games/internal/review/score"
)

// A Lesson is the coach's judgement of one guess. Its costs are in misses.
type Lesson struct {
	Step
	score.Costs
	// Better is the coach's letter, as a place in the alphabet.
	Better int
	// Before counts the words that fitted the moment, and Left are those that still did.
	Before int
	Left   []string
	// BySpelling tells that too few words fitted, so the guess was judged by how the
	// language's words are spelled.
	BySpelling bool
}

const (
	// enoughToGoBy is how many words must fit to say anything of a secret that is none of them.
	enoughToGoBy = 10
	// A letter is rare if only one word in rareShare has it.
	rareShare = 10
	// luckiest is in misses saved.
	luckiest = 2
)

// A moment is a Trail, part of the way through.
type moment struct {
	alphabet []rune
	// untried has a bit for each letter, and steps are those taken.
	untried uint32
	steps   []Step
	shown   positions
	fitting []*spelling
}

// Review judges each guess against those of the words that fitted the board.
// isListed tells that the secret is one of the words.
func (t Trail) Review(alphabet string, words []string, isListed bool) (lessons []Lesson) {
	b := moment{alphabet: []rune(alphabet), untried: 1<<utf8.RuneCountInString(alphabet) - 1}
	for _, text := range words {
		// Spelling is slow, so the length is checked first.
		if min(utf8.RuneCountInString(text), trailSize) == t.Size {
			if word, ok := spellIn(b.alphabet, text); ok && word.gaps == t.Gaps {
				b.fitting = append(b.fitting, word)
			}
		}
	}
	moments := []moment{b}
	for i, step := range t.Steps {
		moments = append(moments, moments[i].after(step))
	}
	isListed = isListed && len(moments[len(t.Steps)].fitting) > 0 // The words may have changed since.
	pairs := sync.OnceValue(func() *letterPairs { return countPairs(b.alphabet, words) })
	for i := t.Given; i < len(t.Steps); i++ {
		before, after := moments[i], moments[i+1]
		lesson := Lesson{Step: t.Steps[i], Before: len(before.fitting), BySpelling: !isListed && len(after.fitting) < enoughToGoBy}
		lesson.Luckiest = luckiest
		for _, word := range after.fitting {
			lesson.Left = append(lesson.Left, word.text)
		}
		if lesson.BySpelling {
			lesson.judgeBySpelling(before, pairs().missChances(t, before))
		} else {
			lesson.judgeByWords(before, after)
		}
		lessons = append(lessons, lesson)
	}
	return lessons
}

func (b moment) after(step Step) moment {
	b.steps = append(slices.Clip(b.steps), step)
	b.fitting = slices.DeleteFunc(slices.Clone(b.fitting), func(word *spelling) bool {
		if step.Whole {
			return !step.Hit && word.checksum == step.checksum
		}
		return word.at[step.Letter]&^b.shown != step.revealed || (word.has>>step.Letter&1 != 0) != step.Hit
	})
	if !step.Whole {
		b.untried, b.shown = b.untried&^(1<<step.Letter), b.shown|step.revealed
	}
	return b
}

func (l *Lesson) judgeByWords(before, after moment) {
	n, words := float64(len(before.fitting)), slices.Clone(before.fitting)
	counts, usual := countLettersIn(words, before.untried), misses(words, before.untried)
	l.compare(before, func(letter int) float64 {
		// A rare letter is never the best, and leaves much the same words.
		if letter != l.Letter && counts[letter] <= len(words)/rareShare {
			return float64(len(words)-counts[letter]+usual) / n
		}
		return float64(missesAfter(letter, words, before.untried)) / n
	})
	if !l.Hit || !l.Whole {
		l.Actual = l.cost() + float64(misses(slices.Clone(after.fitting), after.untried))/float64(len(after.fitting))
	}
	switch {
	case !l.Whole:
	case l.Hit:
		// Had it been wrong, all the words but one would have been left.
		l.Chosen = (n - 1 + float64(misses(slices.Clone(before.fitting[1:]), before.untried))) / n
	default:
		l.Chosen = l.Actual * float64(len(after.fitting)) / n
	}
	l.Best = min(l.Best, l.Chosen)
}

func (l *Lesson) judgeBySpelling(before moment, missChances []float64) {
	l.compare(before, func(letter int) float64 { return missChances[letter] })
	if l.Actual = l.cost(); l.Whole {
		l.Chosen = l.Actual // Nothing tells how likely the word was.
	}
	l.Best = min(l.Best, l.Chosen)
}

// cost is the lives that the step took.
func (s Step) cost() float64 {
	if s.Hit {
		return 0
	}
	return 1
}

// compare sets the cost of the player's letter beside those of all that were untried.
func (l *Lesson) compare(b moment, costOf func(letter int) float64) {
	l.Best = math.Inf(1)
	for letter := range b.alphabet {
		if b.untried>>letter&1 == 0 {
			continue
		}
		cost := costOf(letter)
		l.Blind += cost / float64(bits.OnesCount32(b.untried))
		if cost < l.Best {
			l.Best, l.Better = cost, letter
		}
		if letter == l.Letter {
			l.Chosen = cost
		}
	}
}

// misses returns the sum, over the words, of the misses that each takes for a solver
// who always tries the letter that the most of them have. It reorders the words.
func misses(words []*spelling, untried uint32) int {
	if len(words) <= 1 {
		return 0
	}
	counts := countLettersIn(words, untried)
	most := slices.Max(counts[:])
	if most == 0 {
		return 0 // The words differ only in their accents.
	}
	return missesAfter(slices.Index(counts[:], most), words, untried)
}

// countLettersIn returns how many of the words have each untried letter.
func countLettersIn(words []*spelling, untried uint32) (counts [mostLetters]int) {
	for _, word := range words {
		for has := word.has & untried; has != 0; has &= has - 1 {
			counts[bits.TrailingZeros32(has)]++
		}
	}
	return counts
}

// missesAfter is misses for a solver who must try this letter first.
func missesAfter(letter int, words []*spelling, untried uint32) (total int) {
	untried &^= 1 << letter
	missed := moveToFront(words, func(word *spelling) bool { return word.has>>letter&1 == 0 })
	total = missed + misses(words[:missed], untried)
	for words = words[missed:]; len(words) > 1; {
		at := words[0].at[letter]
		alike := moveToFront(words, func(word *spelling) bool { return word.at[letter] == at })
		total, words = total+misses(words[:alike], untried), words[alike:]
	}
	return total
}

// moveToFront returns how many words it has moved.
func moveToFront(words []*spelling, wanted func(*spelling) bool) (n int) {
	for i, word := range words {
		if wanted(word) {
			words[i], words[n] = words[n], word
			n++
		}
	}
	return n
}
