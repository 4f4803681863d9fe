package bot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

const (
	defaultIdleMinutes, maxIdleMinutes = 30, 24 * 60
	defaultDailyLimit, maxDailyLimit   = 10, 1000
	// maxChannels keeps the list of allowed channels within one message.
	maxChannels = 50

	intentFix = "whoever hosts the bot must turn on Message Content Intent on the Bot page of the developer portal, and restart it"
)

var (
	looks = []string{string(games.Gallows), string(games.Gentle), string(games.Text)}
	// switches are the games, and the one mode in which players write the text.
	switches = append(games.Names(), "myword")
	viewers  = []string{"everyone", "admins"}
)

func idleTime(s storage.Settings) time.Duration {
	return time.Duration(cmp.Or(s.IdleMinutes, defaultIdleMinutes)) * time.Minute
}

func dailyLimit(s storage.Settings) int { return cmp.Or(s.DailyLimit, defaultDailyLimit) }

// channelAllowed reports whether games may start here. Threads follow their parent.
func (r *request) channelAllowed() bool {
	allowed := r.settings.Channels
	return len(allowed) == 0 || slices.Contains(allowed, cmp.Or(r.in.Parent, r.channel))
}

func (r *request) checkAllowed(game string) error {
	switch {
	case slices.Contains(r.settings.GamesOff, game):
		return refuse("`/%s` is turned off in this server.", game)
	case !r.channelAllowed():
		return refuse("Games are played in %s here.\n-# Admins can change that with `/parlor settings`.", channelList(r.settings.Channels))
	}
	return nil
}

func channelList(channels []id) string {
	mentions := make([]string, len(channels))
	for i, channel := range channels {
		mentions[i] = fmt.Sprintf("<#%d>", channel)
	}
	return strings.Join(mentions, ", ")
}

func (r *request) changeSettings(ctx context.Context) (err error) {
	title := "**Settings**"
	if len(r.in.Options) > 0 {
		title = "**Settings saved**"
		r.settings, err = r.store.ChangeSettings(ctx, r.guild, func(s *storage.Settings) error {
			// By name, so that a channel is added before another is removed.
			for _, o := range slices.SortedFunc(slices.Values(r.in.Options), func(a, b discord.Option) int { return strings.Compare(a.Name, b.Name) }) {
				if err := r.set(s, o); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err == nil {
		r.overhears.change(r.guild, func(*bool) *bool { return new(r.settings.ChatGuesses) })
		r.tell(title + "\n" + r.describeSettings())
	}
	return err
}

// set applies one option, whose value checkOptions has passed.
func (r *request) set(s *storage.Settings, o discord.Option) error {
	number, _ := strconv.ParseUint(o.Value, 10, 64)
	on := o.Value == "true"
	switch o.Name {
	case "add_channel":
		if s.Channels = append(without(s.Channels, number), number); len(s.Channels) > maxChannels {
			return refuse("At most %d channels can be listed. Remove one, or use `all_channels`.", maxChannels)
		}
	case "remove_channel":
		if !slices.Contains(s.Channels, number) {
			return refuse("That channel isn't on the list. To limit where games are played, use `add_channel`.")
		}
		if s.Channels = without(s.Channels, number); len(s.Channels) == 0 {
			return refuse("That is the only allowed channel. Add another first, or use `all_channels:true`.")
		}
	case "all_channels":
		if !on {
			return refuse("To limit where games are played, use `add_channel`.")
		}
		s.Channels = nil
	case "turn_on":
		s.GamesOff = without(s.GamesOff, o.Value)
	case "turn_off":
		s.GamesOff = append(without(s.GamesOff, o.Value), o.Value)
	case "idle_minutes":
		s.IdleMinutes = int(number)
	case "daily_limit":
		s.DailyLimit = int(number)
	case "leaderboards":
		s.AdminStandings = o.Value == "admins"
	case "look":
		s.Look = o.Value
	case "colour":
		s.NoColour = !on
	case "chat_guesses":
		if on && !r.app.MessageContent {
			return refuse("I can't read ordinary chat, so nothing was changed. For `chat_guesses`, %s.", intentFix)
		}
		s.ChatGuesses = on
	}
	return nil
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

func (r *request) describeSettings() string {
	s := r.settings
	chat := either(s.ChatGuesses, "on", "off")
	if s.ChatGuesses && !r.app.MessageContent {
		chat = "on, but not working: " + intentFix
	}
	return strings.Join([]string{
		"Channels: " + cmp.Or(channelList(s.Channels), "all"),
		"Games: " + either(len(s.GamesOff) == 0, "all on", "all but "+strings.Join(s.GamesOff, ", ")+"\n-# `/daily` and `/gamenight` have their own switches, and offer both games."),
		"Idle time: " + count(int(idleTime(s).Minutes()), "minute"),
		"Daily limit: " + count(dailyLimit(s), "game") + " of each kind",
		"Leaderboards: " + either(s.AdminStandings, "admins", "everyone"),
		"Look: " + cmp.Or(s.Look, looks[0]) + ", colour " + either(s.NoColour, "off", "on"),
		"Chat guesses: " + chat,
		"-# Add an option to change one, as in `/parlor settings look:gentle`.",
	}, "\n")
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
