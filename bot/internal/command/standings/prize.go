package standings

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games/model"
	"parlor/games/text"
	"parlor/storage"
)

const (
	// noPrize is what an admin types to take a season's prize away.
	noPrize = "-"
	// prizeHeld is how long a prize waits for its season to be confirmed.
	prizeHeld = time.Hour
)

// typedPrize returns the prize option. It is nil if that was left out, and empty for noPrize.
func typedPrize(r *request.Request) (*string, error) {
	prize := strings.Join(strings.Fields(r.Option("prize")), " ")
	switch {
	case r.Option("prize") == "":
		return nil, nil
	case prize == noPrize:
		return new(""), nil
	case !podium.IsVisible(prize):
		return nil, text.New("season.prize_blank").Err()
	case policy.Screening(r.Settings, "").Blocks(prize):
		return nil, text.New("season.prize_blocked").Err()
	}
	return &prize, nil
}

func heldPrizeName(id storage.ID) model.Name {
	return model.Name{Label: fmt.Sprint("prize named by ", id)}
}

// holdPrize keeps a prize that is too long for a button, and returns the id for that to
// hold instead. The id is zero if there is no prize.
func (s *Standings) holdPrize(ctx context.Context, r *request.Request, prize *string) (storage.ID, error) {
	if prize == nil || *prize == "" {
		return 0, nil
	}
	value, err := json.Marshal(prize)
	if err != nil {
		return 0, err
	}
	memo := model.Memo{Name: heldPrizeName(r.Event), Value: value, Expires: r.Now.Add(prizeHeld)}
	_, err = s.Store.Apply(ctx, storage.Change{Guild: r.Place.Guild, Event: r.Event, At: r.Now, Memos: []model.Memo{memo}})
	return r.Event, err
}

// heldPrize returns the prize that holdPrize gave an id.
func (s *Standings) heldPrize(ctx context.Context, r *request.Request, id storage.ID) (prize *string, _ error) {
	if id == 0 {
		return nil, nil
	}
	memo, err := s.Store.Memos.Get(ctx, r.Place.Guild, heldPrizeName(id), r.Now)
	if err == nil && memo.Value == nil {
		return nil, text.New("season.prize_expired").Err()
	}
	if err == nil {
		err = json.Unmarshal(memo.Value, &prize)
	}
	return prize, err
}
