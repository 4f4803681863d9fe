package hangman

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"parlor/games/model"
)

// A table deals as a channel does, and stores its deck between games.
type table struct {
	testing.TB
	random *rand.Rand
	stored []byte
	recent []string
	pool   []model.Word
	fits   func(model.Word) bool
}

func newTable(tb testing.TB, size int) *table {
	return &table{TB: tb, random: rand.New(rand.NewPCG(1, 2)), stored: []byte("{}"), pool: numbered(0, size), fits: func(model.Word) bool { return true }}
}

func numbered(from, to int) (list []model.Word) {
	for i := from; i < to; i++ {
		list = append(list, model.Word{Text: strconv.Itoa(i)})
	}
	return list
}

func (t *table) deal(n int) (dealt []string) {
	const mostBytes = 4000
	for range n {
		var d deck
		if err := json.Unmarshal(t.stored, &d); err != nil {
			t.Fatal(err)
		}
		word := d.deal(t.random, t.pool, t.fits, t.recent).Text
		if t.stored, _ = json.Marshal(d); len(t.stored) > mostBytes {
			t.Fatalf("the deck takes %d bytes after %d games", len(t.stored), len(dealt))
		}
		dealt, t.recent = append(dealt, word), last(append(t.recent, word), remembered)
	}
	return dealt
}

func wantNoRepeat(t *testing.T, dealt []string) {
	t.Helper()
	if n := len(slices.Compact(slices.Sorted(slices.Values(dealt)))); n != len(dealt) {
		t.Fatalf("%d games had only %d words", len(dealt), n)
	}
}

func TestADeckRunsOutThenTakesANewOrder(t *testing.T) {
	for _, size := range []int{20, batchSize, 300, 1000} {
		table := newTable(t, size)
		first, second := table.deal(size), table.deal(size)
		wantNoRepeat(t, first)
		wantNoRepeat(t, second)
		gap := min(size/2, remembered)
		for i := range gap {
			wantNoRepeat(t, slices.Concat(last(first, gap-i), second[:i+1]))
		}
		if slices.Equal(first[:5], second[:5]) {
			t.Errorf("a pool of %d starts with %v twice", size, first[:5])
		}
	}
}

func TestADeckSurvivesChangesOfItsPool(t *testing.T) {
	table := newTable(t, 600)
	dealt := table.deal(300)
	table.pool = numbered(100, 900)
	slices.Reverse(table.pool)
	table.fits = func(word model.Word) bool { return word.Text[0] != '2' }
	for owed := func(word model.Word) bool { return !slices.Contains(dealt, word.Text) }; slices.ContainsFunc(numbered(300, 600), owed); {
		dealt = append(dealt, table.deal(1)...)
		wantNoRepeat(t, dealt)
	}
	if i := slices.IndexFunc(dealt[300:], func(word string) bool { return word[0] == '2' }); i >= 0 {
		t.Errorf("dealt %s, which is blocked", dealt[300+i])
	}
}

func TestAWordAddedToASmallPoolComesBeforeAnyRepeat(t *testing.T) {
	table := newTable(t, 20)
	dealt := table.deal(15)
	table.pool = numbered(0, 40)
	wantNoRepeat(t, append(dealt, table.deal(25)...))
}

func TestADeckStaysSmallWhenItsPoolGrows(t *testing.T) {
	table := newTable(t, 20)
	dealt := table.deal(5)
	table.pool = numbered(0, 1000)
	wantNoRepeat(t, append(dealt, table.deal(995)...))
}

func TestADeckContinuesWhatAReleaseDealtFromAPack(t *testing.T) {
	table := newTable(t, 4)
	table.stored = []byte("[450215437,2212294583,4108050209]") // the words 2, 1 and 0
	if got := table.deal(1)[0]; got != "3" {
		t.Errorf("dealt %s again", got)
	}
}

func TestEvenADecksSaltDoesNotTellTheNextWord(t *testing.T) {
	table := newTable(t, 1000)
	table.deal(10)
	stored, seen := table.stored, map[string]bool{}
	for range 100 {
		table.stored, table.recent = stored, nil
		seen[table.deal(1)[0]] = true
	}
	if len(seen) < 50 {
		t.Errorf("one deck dealt only %d different words in 100 tries", len(seen))
	}
}

func BenchmarkDeck(b *testing.B) {
	for _, played := range []int{0, 2500, 10_000} {
		b.Run(fmt.Sprint("after ", played), func(b *testing.B) {
			table := newTable(b, 3000)
			table.deal(played)
			for b.Loop() {
				table.deal(1)
			}
		})
	}
}
