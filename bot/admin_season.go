package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

const (
	// maxSeasonName lets the name travel in the confirming button.
	maxSeasonName = 32
	podiumRanks   = 3
)

func (r *request) season(ctx context.Context) error {
	name, monthly := strings.Join(strings.Fields(r.option("name")), " "), r.option("monthly")
	if monthly != "" && name == "" {
		return r.setMonthly(ctx, monthly == "true")
	}
	calendar, err := r.store.Calendar(ctx, r.guild)
	if err != nil {
		return err
	}

	question := fmt.Sprintf("End %s and start %s? ", seasonName(calendar.Current.Name), either(name == "", "the next", seasonName(name)))
	question += "Everybody starts from zero. The old standings stay readable, and " +
		either(r.settings.AdminStandings, "only admins see their podium.", "their podium is posted here.")
	// The button holds the season that it ends, so that pressing it twice ends only one.
	r.confirm(question, "Start the season", games.Control{Game: seasonControl, Round: calendar.Current.Number, Verb: games.Verb(monthly), Arg: name})
	return nil
}

func (r *request) setMonthly(ctx context.Context, monthly bool) error {
	if err := r.store.SetMonthly(ctx, r.guild, r.channel, monthly, r.now); err != nil {
		return err
	}
	calendar, err := r.store.Calendar(ctx, r.guild)
	if err == nil {
		r.tell(describeSeason(calendar))
	}
	return err
}

func (r *request) startSeason(ctx context.Context) error {
	err := r.store.StartSeason(ctx, r.guild, r.channel, r.control.Round, r.control.Arg, r.now)
	if errors.Is(err, storage.ErrConflict) {
		return refuse("That season has already ended.")
	}
	if monthly := r.control.Verb; err == nil && monthly != "" {
		err = r.store.SetMonthly(ctx, r.guild, r.channel, monthly == "true", r.now)
	}
	if err != nil {
		return err
	}
	calendar, err := r.store.Calendar(ctx, r.guild)
	if err != nil {
		return err
	}
	text := describeSeason(calendar)
	if r.settings.AdminStandings || !canPost(r.in) {
		podium, err := r.podium(ctx, r.guild, calendar.Past[len(calendar.Past)-1])
		if err != nil {
			return err
		}
		text = podium + "\n\n" + text
	}
	r.replace(discord.Message{Content: text})
	return nil
}

func seasonName(name string) string { return "**" + games.Escape(name, 2*maxSeasonName) + "**" }

func describeSeason(calendar storage.Calendar) string {
	if calendar.Rollover.IsZero() {
		return seasonName(calendar.Current.Name) + " is on. It lasts until you start another."
	}
	return fmt.Sprintf("%s is on. A new season starts each month, next on %s.", seasonName(calendar.Current.Name), timestamp(calendar.Rollover))
}

// announceSeasons posts the podium of each season that has ended, by the month
// or by an admin. The store keeps it owed until Discord has taken it.
func (b *Bot) announceSeasons(ctx context.Context) error {
	guilds, err := b.store.SeasonsDue(ctx, b.config.Now(), b.gateway.Serves)
	for _, guild := range guilds {
		err = errors.Join(err, b.announceSeasonsOf(ctx, guild))
	}
	return err
}

func (b *Bot) announceSeasonsOf(ctx context.Context, guild id) error {
	calendar, calendarErr := b.store.Calendar(ctx, guild)
	settings, settingsErr := b.store.Settings(ctx, guild)
	if errors.Is(settingsErr, storage.ErrDamaged) {
		// A podium that may have been meant for admins only is better not posted.
		settings.AdminStandings, settingsErr = true, nil
	}
	if err := errors.Join(calendarErr, settingsErr); err != nil {
		return err
	}
	for _, season := range calendar.Past {
		if !season.Unannounced {
			continue
		}
		if !settings.AdminStandings {
			podium, err := b.podium(ctx, guild, season)
			if err != nil {
				return err
			}
			_, err = b.client.Post(ctx, inChannel(calendar.Channel, discord.Background, discord.Message{Content: podium}), nonce(guild, uint64(season.Number)))
			if errors.Is(err, discord.ErrUnavailable) || ctx.Err() != nil {
				return err
			}
			logUnsent(b.log, err)
		}
		if err := b.store.Announced(ctx, guild, season.Number); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bot) podium(ctx context.Context, guild id, season storage.Season) (string, error) {
	rows, err := b.store.Standings(ctx, storage.Board{Guild: guild, Period: season.Period()}, 0, pageSize)
	lines := []string{"🏆 " + seasonName(season.Name) + " is over!"}
	for _, row := range rows {
		if row.Rank <= podiumRanks {
			lines = append(lines, standingLine(row))
		}
	}
	if len(rows) == 0 {
		lines = append(lines, "Nobody scored.")
	}
	lines = append(lines, fmt.Sprintf("-# All of it: `/leaderboard period:season-%d`", season.Number))
	return strings.Join(lines, "\n"), err
}
