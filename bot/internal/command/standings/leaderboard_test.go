package standings

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parlor/games/model"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/place"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/storage"
)

func TestALeaderboardShowsItsViewersNewName(t *testing.T) {
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	r := request.New(place.Of(1, 2))
	r.User, r.Now = discord.User{ID: 3, Name: "After"}, time.Now()
	won := model.Result{Player: model.Player{ID: 3, Name: "Before"}, Game: "rps", Record: "rps", Won: true, Points: 1}
	if _, err := store.Apply(t.Context(), storage.Change{Guild: 1, At: r.Now, Results: []model.Result{won}}); err != nil {
		t.Fatal(err)
	}
	s := New(podium.New(podium.Config{Store: store, Member: func(discord.ID) (bool, bool) { return true, true }}))
	m, err := s.drawPage(t.Context(), r, page{})
	if err != nil || strings.Count(m.Text(), "After") != 2 {
		t.Errorf("want the new name in the row and below it; got %v:\n%s", err, m.Text())
	}
}
