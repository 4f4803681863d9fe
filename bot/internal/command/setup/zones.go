package setup

import (
	"path"
	"slices"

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

// zoneMenu shows the time now in each zone, by which an admin can tell their own.
func zoneMenu(r *request.Request, to target) screen.Menu {
	menu := screen.Menu{Control: to.control(pickZone, 0), Placeholder: r.Say(text.New("setup.pick_zone"))}
	zones := commonZones
	if own := r.Settings.Zone; own != "" && !slices.Contains(zones, own) {
		zones = append([]string{own}, zones...)
	}
	for _, zone := range zones {
		there := servers.Settings{Zone: zone}
		label := text.New("setup.zone_choice").With("City", path.Base(policy.ZoneName(there))).With("Time", r.Now.In(there.Location()).Format("15:04"))
		menu.Choices = append(menu.Choices, screen.Choice{Label: r.Say(label), Value: zone, Picked: zone == r.Settings.Zone})
	}
	return menu
}
