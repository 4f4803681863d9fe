package servers

import (
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// UpgradeToFormat3 replaces the zones that format 2 saved as they were typed. In the tz
// database these have no summer time, which few who type EST or MST intend.
func UpgradeToFormat3(w kv.Writer) {
	meant := map[string]string{"EST": "America/New_York", "MST": "America/Denver", "GMT": "UTC"}
	records.Editing(settingsKeys.Key().All(), func(stored *storedSettings) (replaced bool) {
		stored.Zone, replaced = meant[stored.Zone]
		return replaced
	}).Run(w)
}
