package standings

import (
	"context"
	"errors"
	"slices"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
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
	if r.Option("rename")+r.Option("which") != "" {
		return s.renameSeason(ctx, r)
	}
	name, monthly := seasonName(r.Option("name")), r.Option("monthly")
	if name != "" && !podium.IsVisible(name) {
		return text.New("season.blank_name").Err()
	}
	prize, err := typedPrize(r)
	if err != nil {
		return err
	}
	if name == "" && (monthly != "" || prize != nil) {
		return s.changeSeason(ctx, r, scores.SeasonPlan{Channel: r.Place.Channel, Monthly: command.YesOrNo(monthly), Prize: prize})
	}
	calendar, err := s.Store.Scores.Calendar(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	effect := text.New("season.effect_posted")
	if r.Settings.AdminStandings {
		effect = text.New("season.effect_private")
	}
	if monthly == "true" || monthly == "" && !calendar.Rollover.IsZero() {
		effect = text.New("season.effect_monthly").Nest("Effect", effect).With("End", format.Time(r.Settings.NextMonth(r.Now)))
	}
	current := podium.Escaped(r.Language, podium.SeasonName(calendar.Current))
	question := text.New("season.question").With("Current", current).Nest("Effect", effect)
	if name != "" {
		question = text.New("season.question_named").With("Current", current).With("Next", podium.Escaped(r.Language, text.Verbatim(name))).Nest("Effect", effect)
	}
	held, err := s.holdPrize(ctx, r, prize)
	if err != nil {
		return err
	} else if held != 0 {
		question = text.Verbatim(r.Say(question, podium.Prize(*prize)))
	}
	// The button holds the season that it ends, so that pressing it twice ends only one.
	r.Confirm(question, text.New("season.button"), screen.Control{Game: seasonControl, Session: held, Round: calendar.Current.Number, Verb: screen.Verb(monthly), Arg: name})
	return nil
}

func seasonName(typed string) string { return strings.Join(strings.Fields(typed), " ") }

func (s *Standings) renameSeason(ctx context.Context, r *request.Request) error {
	name := seasonName(r.Option("rename"))
	switch {
	case r.Option("rename") == "" || r.Option("name")+r.Option("monthly")+r.Option("prize") != "":
		return text.New("season.rename_alone").Err()
	case !podium.IsVisible(name):
		return text.New("season.blank_name").Err()
	}
	which, err := s.period(ctx, r, r.Option("which"))
	if err != nil {
		return err
	}
	err = s.Store.Scores.RenameSeason(ctx, r.Place.Guild, which.key, name)
	if errors.Is(err, storage.ErrNotFound) {
		return text.New("season.not_a_season").Err()
	} else if err == nil {
		r.Tell(text.New("season.renamed").With("Old", podium.Escaped(r.Language, which.name)).With("New", podium.Escaped(r.Language, text.Verbatim(name))))
	}
	return err
}

func (s *Standings) suggestSeasons(ctx context.Context, r *request.Request, typed string) ([]command.Suggestion, error) {
	suggestions, err := s.suggestPeriods(ctx, r, typed)
	return slices.DeleteFunc(suggestions, func(s command.Suggestion) bool { return !strings.HasPrefix(s.Value, thisSeason) }), err
}

// changeSeason carries out a plan that ends no season, and so needs no confirmation.
func (s *Standings) changeSeason(ctx context.Context, r *request.Request, plan scores.SeasonPlan) error {
	calendar, err := s.Store.Scores.PlanSeasons(ctx, r.Place.Guild, plan, r.Now)
	if err == nil {
		r.Tell(describeSeason(r.Language, calendar), podium.Prize(calendar.Current.Prize))
	}
	return err
}

func (s *Standings) startSeason(ctx context.Context, r *request.Request) error {
	guild := r.Place.Guild
	for _, option := range [][2]string{{"name", r.Control.Arg}, {"monthly", string(r.Control.Verb)}} {
		if option[1] != "" {
			r.LogOption(option[0], option[1])
		}
	}
	plan := scores.SeasonPlan{Channel: r.Place.Channel, Ends: r.Control.Round, Name: r.Control.Arg}
	if plan.Ends == 0 {
		return panel.ErrUnknown
	}
	prize, err := s.heldPrize(ctx, r, r.Control.Session)
	if err != nil {
		return err
	} else if prize != nil {
		r.LogOption("prize", *prize)
	}
	plan.Monthly, plan.Prize = command.YesOrNo(string(r.Control.Verb)), prize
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
		rows, err := s.Leaders(ctx, guild, ended.Period(), discord.Urgent)
		if err != nil && !errors.Is(err, discord.ErrUnavailable) {
			return err
		}
		answer = podium.OfSeason(r.OwnScene(), ended, rows)
		answer.Add(screen.Divider{})
	}
	answer.Write(r.Say(describeSeason(r.Language, calendar), podium.Prize(calendar.Current.Prize)))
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
