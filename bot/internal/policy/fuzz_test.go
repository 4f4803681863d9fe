package policy

import (
	"slices"
	"testing"
	"time"

	"parlor/games/text"
)

func FuzzZones(f *testing.F) {
	for _, typed := range []string{"são paulo", "IST", "Eastern Time (US & Canada)", "GMT +05:30", "utc−3", "../../etc/localtime", "\xff"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		offered := ZonesLike(text.English, typed)
		for _, zone := range ZonesMeant(typed) {
			if _, err := time.LoadLocation(zone.Name); err != nil {
				t.Errorf("%q means %q: %v", typed, zone.Name, err)
			}
			if !slices.ContainsFunc(offered, func(z TimeZone) bool { return z.Name == zone.Name }) {
				t.Errorf("%q means %s, which is not offered", typed, zone.Name)
			}
		}
	})
}
