package admin

import (
	"testing"

	"parlor/bot/internal/policy"
	"parlor/storage/servers"
)

func TestEveryCommonZoneCanBePicked(t *testing.T) {
	if len(commonZones) >= 25 {
		t.Errorf("%d zones leave no place for a server's own", len(commonZones))
	}
	for _, zone := range commonZones {
		name, _ := policy.Zone(zone)
		if loaded := (servers.Settings{Zone: zone}).Location().String(); name != zone || loaded != zone {
			t.Errorf("%s is read as %q, and loads as %q", zone, name, loaded)
		}
	}
}
