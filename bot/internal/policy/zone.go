package policy

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"parlor/games"
	"parlor/storage"
)

// zoneTable has a name on each line, and a country unless the name is an alias or
// an offset. deploy/zones writes it from the tz database, which is public domain.
//
//go:embed zones.tsv
var zoneTable string

// cityTable has a zone on each line, and large cities in it that no zone is named after.
//
//go:embed cities.tsv
var cityTable string

// A TimeZone is a name in the tz database, and how it is offered.
type TimeZone struct {
	Name, Label string
	// These are folded, to be compared with what is typed.
	name, label, city, country string
}

// readableZone also turns offsets round, as the tz database counts them westwards.
var readableZone = strings.NewReplacer("Etc/GMT+", "UTC-", "Etc/GMT-", "UTC+", "_", " ")

var zones = sync.OnceValue(func() []TimeZone {
	var cities, others []TimeZone
	for line := range strings.Lines(zoneTable) {
		name, country, _ := strings.Cut(strings.TrimSpace(line), "\t")
		label := readableZone.Replace(name)
		city := path.Base(label)
		list := &others
		if country != "" {
			label, list = city+", "+country, &cities
		}
		*list = append(*list, TimeZone{name, label, foldZone(name), foldZone(label), foldZone(city), foldZone(country)})
	}
	for line := range strings.Lines(cityTable) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		for _, city := range row[1:] {
			others = append(others, TimeZone{Name: row[0], Label: city, label: foldZone(city), city: foldZone(city)})
		}
	}
	return append(cities, others...)
})

var zoneSeparators = strings.NewReplacer("_", " ", ".", "")

// gmtOffset matches "GMT+2", by which people mean UTC+2 and never Etc/GMT+2.
var gmtOffset = regexp.MustCompile(`^GMT([+-][1-9])`)

func foldZone(typed string) string {
	return gmtOffset.ReplaceAllString(games.Fold(zoneSeparators.Replace(typed)), "UTC$1")
}

// ZoneName returns the name of a server's zone, as people read it.
func ZoneName(s storage.Settings) string { return readableZone.Replace(cmp.Or(s.Zone, "UTC")) }

// Zone returns the one zone that a name, a label, a city or a country stands for.
func Zone(typed string) (name string, ok bool) {
	if typed = foldZone(typed); typed == "" {
		return "", false
	}
	for _, fits := range []func(TimeZone) bool{
		func(z TimeZone) bool { return z.name == typed || z.label == typed },
		func(z TimeZone) bool { return z.city == typed && z.country != "" },
		func(z TimeZone) bool { return z.country == typed },
		func(z TimeZone) bool { return z.city == typed },
	} {
		if found := zonesThat(fits); len(found) > 0 {
			if len(found) > 1 {
				break
			}
			return found[0].Name, true
		}
	}
	return "", false
}

// ZonesLike returns the zones that part of a name could mean, likeliest first.
func ZonesLike(typed string) []TimeZone {
	exact, _ := Zone(typed)
	typed = foldZone(typed)
	distance := func(z TimeZone) int {
		return slices.Index([]bool{
			z.Name == exact && (z.name != "" || z.city == typed), strings.HasPrefix(z.city, typed), strings.HasPrefix(z.country, typed),
			strings.Contains(z.label, typed) || strings.Contains(z.name, typed),
		}, true)
	}
	found := zonesThat(func(z TimeZone) bool { return distance(z) >= 0 })
	slices.SortStableFunc(found, func(a, b TimeZone) int { return distance(a) - distance(b) })
	return found
}

func zonesThat(fits func(TimeZone) bool) []TimeZone {
	return slices.DeleteFunc(slices.Clone(zones()), func(z TimeZone) bool { return !fits(z) })
}
