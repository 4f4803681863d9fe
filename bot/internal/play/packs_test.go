package play

import (
	"path/filepath"
	"slices"
	"testing"

	"parlor/bot/internal/paint"
	"parlor/games/model"
	"parlor/storage"
)

func TestALargePackIsReadAgainOnceItIsReplaced(t *testing.T) {
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	var readErr error
	stored := reader{ctx: t.Context(), service: New(Config{Store: store, Painter: &paint.Painter{}}), guild: 1, failures: &readErr}
	for _, word := range []string{"apple", "melon"} {
		if err := store.Packs.Put(t.Context(), 1, "fruit", "", slices.Repeat([]model.Word{{Text: word}}, smallestKept)); err != nil {
			t.Fatal(err)
		}
		words, _ := stored.Pack("fruit")
		if readErr != nil || len(words) != smallestKept {
			t.Fatalf("read %d words: %v", len(words), readErr)
		}
		if words[0].Text != word {
			t.Errorf("the pack of %s deals %s", word, words[0].Text)
		}
	}
}
