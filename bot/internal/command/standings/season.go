package standings

import (
	"context"
	"errors"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/podium"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/scores"
)

func (s *Standings) planSeason(ctx context.Context, r *request.Request) error {
	name, monthly := strings.Join(strings.Fields(r.Option("name")), " "), r.Option("monthly")
	if name != "" && !podium.IsVisible(name) {
		return text.New("season.blank_name").Err()
	}
	if monthly != "" && name == "" {
		return s.setMonthly(ctx, r, monthly == "true")
	}
	calendar, err := s.Store.Scores.Calendar(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	effect := text.New("season.effect_posted")
	if r.Settings.AdminStandings {
		effect = text.New("season.effect_private")
	}
	current := podium.Escaped(r.Language, podium.SeasonName(calendar.Current))
	question := text.New("season.question").With("Current", current).Nest("Effect", effect)
	if name != "" {
		question = text.New("season.question_named").With("Current", current).With("Next", podium.Escaped(r.Language, text.Verbatim(name))).Nest("Effect", effect)
	}
	// The button holds the season that it ends, so that pressing it twice ends only one.
	r.Confirm(question, text.New("season.button"), screen.Control{Game: seasonControl, Round: calendar.Current.Number, Verb: screen.Verb(monthly), Arg: name})
	return nil
}

func (s *Standings) setMonthly(ctx context.Context, r *request.Request, monthly bool) error {
	calendar, err := s.Store.Scores.PlanSeasons(ctx, r.Place.Guild, scores.SeasonPlan{Channel: r.Place.Channel, Monthly: &monthly}, r.Now)
	if err == nil {
		r.Tell(describeSeason(r.Language, calendar))
	}
	return err
}

func (s *Standings) startSeason(ctx context.Context, r *request.Request) error {
	guild := r.Place.Guild
	r.Action.Options = nil
	for _, option := range [][2]string{{"name", r.Control.Arg}, {"monthly", string(r.Control.Verb)}} {
		if option[1] != "" {
			r.LogOption(option[0], option[1])
		}
	}
	plan := scores.SeasonPlan{Channel: r.Place.Channel, Ends: r.Control.Round, Name: r.Control.Arg}
	if plan.Ends == 0 {
		return text.New("request.unknown_control").Err()
	}
	if monthly := r.Control.Verb; monthly != "" {
		plan.Monthly = new(monthly == "true")
	}
	calendar, err := s.Store.Scores.PlanSeasons(ctx, guild, plan, r.Now)
	if errors.Is(err, storage.ErrConflict) {
		return text.New("season.already_ended").Err()
	} else if err != nil {
		return err
	}
	var answer screen.Screen
	if r.Settings.AdminStandings || !r.Place.MayPost {
		ended := calendar.Past[len(calendar.Past)-1]
		// The season has begun, so a podium that could not be checked is better than none.
		rows, err := s.Podiums.Leaders(ctx, guild, ended.Period(), discord.Urgent)
		if err != nil && !errors.Is(err, discord.ErrUnavailable) {
			return err
		}
		answer = podium.OfSeason(r.OwnScene(), ended, rows)
		answer.Add(screen.Divider{})
	}
	answer.Write(r.Say(describeSeason(r.Language, calendar)))
	r.Replace(answer)
	return nil
}

func describeSeason(language text.Language, calendar scores.Calendar) text.Message {
	name := podium.Escaped(language, podium.SeasonName(calendar.Current))
	if calendar.Rollover.IsZero() {
		return text.New("season.on").With("Season", name)
	}
	return text.New("season.on_monthly").With("Season", name).With("Next", format.Time(calendar.Rollover))
}
