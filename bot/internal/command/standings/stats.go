package standings

import (
	"context"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games"
	"parlor/games/layout"
	"parlor/games/text"
	"parlor/storage/players"
	"parlor/storage/scores"
)

// adjustmentsShown is how many of an admin's corrections /stats lists.
const adjustmentsShown = 3

func (s *Standings) stats(ctx context.Context, r *request.Request) error {
	player := r.User
	if named := r.Interaction.Option("player").User; named.ID != 0 {
		player = named
	}
	own := player.ID == r.User.ID
	switch {
	case !own && !r.Place.InServer:
		return text.New("record.own_only").Err()
	case !own && !r.MaySeeStandings():
		return text.New("record.admins_only").Err()
	}
	profile, err := s.Store.Players.Profile(ctx, r.Place.Guild, player.ID)
	if err != nil {
		return err
	}
	ranks, err := s.rankLines(ctx, r, player.ID)
	if err != nil {
		return err
	}
	lines := append([]text.Message{text.New("record.title").Nest("Name", format.Name(player.Name))}, ranks...)
	if own || r.IsManager() {
		requester, err := s.Store.Requester(ctx, r.Place.Guild, player.ID)
		if err != nil {
			return err
		}
		lines = append(lines, moderationLines(profile, requester.Banned)...)
	}

	env := s.Play.Env(ctx, r, &err)
	env.Player.ID = player.ID
	played := text.Verbatim(games.All.Stats(profile.Records, env))
	if err != nil {
		return err
	}
	if played.IsZero() {
		played = text.New("record.no_games")
	}
	r.Tell(append(lines, played)...)
	return nil
}

func (s *Standings) rankLines(ctx context.Context, r *request.Request, player discord.ID) ([]text.Message, error) {
	if !r.Place.InServer {
		return []text.Message{text.New("record.personal")}, nil
	}
	var lines []text.Message
	for _, value := range []string{thisSeason, allTime} {
		p, err := s.period(ctx, r, value)
		if err != nil {
			return nil, err
		}
		standing, err := s.Store.Scores.Standing(ctx, scores.Leaderboard{Guild: r.Place.Guild, Period: p.key}, player)
		switch title := podium.Escaped(r.Language, p.title()); {
		case err != nil:
			return nil, err
		case standing.Rank > 0 && r.MaySeeStandings():
			lines = append(lines, text.New("record.points_and_rank").With("Period", title).Count(standing.Points).Int("Rank", standing.Rank))
		case standing.Score != scores.Score{}:
			lines = append(lines, text.New("record.points").With("Period", title).Count(standing.Points))
		}
	}
	return lines, nil
}

func moderationLines(profile players.Profile, banned bool) []text.Message {
	var lines []text.Message
	if banned {
		lines = append(lines, text.New("record.banned"))
	}
	if profile.Excluded {
		lines = append(lines, text.New("record.excluded"))
	}
	for _, a := range profile.Adjustments[max(0, len(profile.Adjustments)-adjustmentsShown):] {
		lines = append(lines, text.New("record.adjusted").With("Points", signed(a.Points)).With("Reason", layout.Escape(a.Reason, maxReason)))
	}
	return lines
}
