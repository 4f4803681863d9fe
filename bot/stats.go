package bot

import (
	"context"
	"fmt"
	"strings"

	"parlor/games"
	"parlor/storage"
)

// adjustmentsShown is how many of an admin's corrections /stats lists.
const adjustmentsShown = 3

func (r *request) stats(ctx context.Context) error {
	player := r.user
	if named := r.in.Option("player").User; named.ID != 0 {
		player = named
	}
	own := player.ID == r.user.ID
	if !own && !r.maySeeStandings() {
		return refuse("Only admins can view other players' records here.")
	}
	profile, err := r.store.Profile(ctx, r.guild, player.ID)
	if err != nil {
		return err
	}
	ranks, err := r.rankLines(ctx, player.ID)
	if err != nil {
		return err
	}
	lines := append([]string{"**Stats** · " + boldName(player.Name)}, ranks...)
	if own || r.isAdmin() {
		lines = append(lines, moderationLines(profile)...)
	}

	records := map[string]games.Record{}
	for name, record := range profile.Records {
		records[name] = games.Record(record)
	}
	env := r.env(ctx)
	env.Player.ID = player.ID
	played := games.Stats(records, env)
	if r.readErr != nil {
		return r.readErr
	}
	if played == "" {
		played = "No finished games here yet. Try `/hangman`."
	}
	r.tell(fitContent(strings.Join(append(lines, played), "\n")))
	return nil
}

func (r *request) rankLines(ctx context.Context, player id) ([]string, error) {
	var lines []string
	for _, name := range []string{"season", "all"} {
		p, err := r.period(ctx, name)
		if err != nil {
			return nil, err
		}
		standing, err := r.store.Standing(ctx, storage.Board{Guild: r.guild, Period: p.key}, player)
		if err != nil {
			return nil, err
		}
		line := "-# " + games.Escape(p.title, 2*maxSeasonName) + ": " + count(standing.Points, "point")
		if standing.Rank > 0 && r.maySeeStandings() {
			line += fmt.Sprint(", rank ", standing.Rank)
		}
		if standing != (storage.Standing{Player: standing.Player}) {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func moderationLines(profile storage.Profile) []string {
	var lines []string
	if profile.Excluded {
		lines = append(lines, "-# Excluded from the standings by an admin.")
	}
	for _, a := range profile.Adjustments[max(0, len(profile.Adjustments)-adjustmentsShown):] {
		lines = append(lines, fmt.Sprintf("-# Adjusted by %+d: %s", a.Points, games.Escape(a.Reason, maxReason)))
	}
	return lines
}
