package admin

import (
	"path"
	"slices"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/servers"
)

// commonZones run from west to east. They leave one of a menu's 25 places for a
// server's own zone.
var commonZones = []string{
	"America/Los_Angeles", "America/Denver", "America/Mexico_City", "America/Chicago", "America/Bogota", "America/New_York",
	"America/Sao_Paulo", "UTC", "Europe/London", "Europe/Berlin", "Africa/Lagos", "Europe/Athens",
	"Africa/Johannesburg", "Europe/Istanbul", "Europe/Moscow", "Asia/Dubai", "Asia/Karachi", "Asia/Kolkata",
	"Asia/Jakarta", "Asia/Singapore", "Asia/Tokyo", "Australia/Brisbane", "Australia/Sydney", "Pacific/Auckland",
}

func zoneSetting(r *request.Request, s *servers.Settings) panel.Setting {
	return panel.Setting{
		Option: command.Option{Type: command.Text, Name: ZoneOption, About: text.New("about.settings_timezone"), Suggest: command.SuggestZones},
		Label:  text.New("settings.zone"), Values: []string{s.Zone},
		Says:   text.New("settings.zone_is").With("Zone", policy.ZoneName(r.Language, *s)).With("Next", format.Time(s.Today(r.Now).End)),
		Offers: func() []screen.Choice { return zoneChoices(r, s.Zone) },
		Set:    func(given discord.Option) error { return setZone(s, given) },
	}
}

// zoneChoices show the time now in each zone, by which an admin can tell their own.
func zoneChoices(r *request.Request, own string) (choices []screen.Choice) {
	zones := commonZones
	if own != "" && !slices.Contains(zones, own) {
		zones = append([]string{own}, zones...)
	}
	for _, zone := range zones {
		there := servers.Settings{Zone: zone}
		city, now := path.Base(policy.ZoneName(r.Language, there)), r.Now.In(there.Location()).Format("15:04")
		choices = append(choices, panel.Choice(r, zone, text.New("settings.zone_choice").With("City", city).With("Time", now)))
	}
	return choices
}

func setZone(s *servers.Settings, given discord.Option) error {
	const mostOffered = 5
	meant := policy.ZonesMeant(given.Value)
	switch len(meant) {
	case 0:
		return text.New("settings.unknown_zone").Err()
	case 1:
		s.Zone = meant[0].Name
		return nil
	}
	var names []string
	for _, zone := range meant[:min(len(meant), mostOffered)] {
		names = append(names, "`"+zone.Name+"`")
	}
	return text.New("clock.which_zone").With("Zones", strings.Join(names, ", ")).Err()
}
