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
		meant := policy.ZonesMeant(zone)
		if loaded := (servers.Settings{Zone: zone}).Location().String(); len(meant) != 1 || meant[0].Name != zone || loaded != zone {
			t.Errorf("%s is read as %v, and loads as %q", zone, meant, loaded)
		}
	}
}
