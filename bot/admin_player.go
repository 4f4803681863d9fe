package bot

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"parlor/games"
	"parlor/storage"
)

const (
	maxAdjustment = 100_000
	maxReason     = 100
)

func (r *request) managePlayer(ctx context.Context) error {
	named := r.in.Option("player").User
	if named.ID == 0 || named.Bot {
		return refuse("Pick a person: bots have no points.")
	}
	player := storage.Player{ID: named.ID, Name: named.Name}
	action := r.option("action")
	if action == "adjust" {
		return r.adjust(ctx, player)
	}
	if r.option("points")+r.option("game") != "" {
		return refuse("`points` and `game` go with `action:adjust`. Nothing was changed.")
	}

	exclude := action == "exclude"
	if err := r.store.SetExcluded(ctx, r.guild, player, exclude); err != nil {
		return err
	}
	r.tell(boldName(player.Name) + either(exclude,
		" is off the standings. They can still play, and `action:include` brings them back with their points.",
		" is on the standings again.") +
		either(r.option("reason") == "", "", "\n-# A reason is kept only for an adjustment."))
	return nil
}

func (r *request) adjust(ctx context.Context, player storage.Player) error {
	points, _ := strconv.Atoi(r.option("points"))
	by := storage.Adjustment{At: r.now, Points: points, Game: r.option("game"), Reason: strings.TrimSpace(r.option("reason"))}
	if points == 0 || by.Reason == "" {
		return refuse("To adjust, give `points` (such as 5 or -5) and a `reason`.")
	}
	if err := r.store.Adjust(ctx, r.guild, r.event, player, by); err != nil {
		return err
	}
	season, err := r.period(ctx, "")
	if err != nil {
		return err
	}
	now, err := r.store.Standing(ctx, storage.Board{Guild: r.guild, Period: season.key}, player.ID)
	if err != nil {
		return err
	}
	r.tell(fmt.Sprintf("%s %+d: %s\nThey have %s this season.\n-# It counts for this week, this season and all time, and stops at zero.",
		boldName(player.Name), points, games.Escape(by.Reason, maxReason), count(now.Points, "point")))
	return nil
}
