package policy

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"parlor/games/letters"
	"parlor/storage/servers"
)

// zoneTable has a name on each line, and a country unless the name is an old one or
// an offset. deploy/zones writes it from the tz database, which is public domain.
//
//go:embed zones.tsv
var zoneTable string

// aliasTable has a zone on each line, and what else people call it: large cities,
// countries, abbreviations and offsets. An alias on several lines is ambiguous.
//
//go:embed zone_aliases.tsv
var aliasTable string

// A TimeZone is a name in the tz database, and how it is offered.
type TimeZone struct {
	Name, Label string
	// These are folded, to be compared with what is typed. An alias stands
	// in place of the city, and has no name or country.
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
	for line := range strings.Lines(aliasTable) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		for _, alias := range row[1:] {
			label := alias + " (" + readableZone.Replace(row[0]) + ")"
			cities = append(cities, TimeZone{Name: row[0], Label: label, label: foldZone(label), city: foldZone(alias)})
		}
	}
	return append(cities, others...)
})

var (
	zoneSeparators = strings.NewReplacer("_", " ", ".", "")
	// zoneFiller is the words around a zone's name, as in "Pacific Standard Time".
	zoneFiller = regexp.MustCompile(`^(HORA|HORARIO|HEURE) DE |( (STANDARD|DAYLIGHT|SAVINGS?|SUMMER|TIME|ZONE|TIMEZONE|ZEIT|SOMMERZEIT))+( \(US.*\))?$`)
	// typedOffset captures a sign, hours and minutes. By "GMT+2" people mean UTC+2, and never Etc/GMT+2.
	typedOffset = regexp.MustCompile(`^(?:UTC|GMT)? ?([+-]) ?0?(\d\d??)(?:[:.]?(00|30|45)|[.,](5))?$`)
)

// foldZone gives the ways to write one name a single spelling.
func foldZone(typed string) string {
	typed = letters.Fold(strings.ReplaceAll(typed, "−", "-"))
	parts := typedOffset.FindStringSubmatch(typed)
	if parts == nil {
		return zoneFiller.ReplaceAllString(strings.TrimSpace(zoneSeparators.Replace(typed)), "")
	}
	switch hours, minutes, half := "UTC"+parts[1]+parts[2], parts[3], parts[4]; {
	case half != "":
		return hours + ":30"
	case minutes == "" || minutes == "00":
		return hours
	default:
		return hours + ":" + minutes
	}
}

// ZoneName returns the name of a server's zone, as people read it.
func ZoneName(s servers.Settings) string { return readableZone.Replace(cmp.Or(s.Zone, "UTC")) }

// Zone returns the zone that a text stands for, if there is only one.
func Zone(typed string) (name string, ok bool) {
	if meant := ZonesMeant(typed); len(meant) == 1 {
		return meant[0].Name, true
	}
	return "", false
}

// ZonesMeant returns every zone that a name, a label, an alias, a city or a country stands for.
func ZonesMeant(typed string) []TimeZone {
	if typed = foldZone(typed); typed == "" {
		return nil
	}
	for _, fits := range []func(TimeZone) bool{
		func(z TimeZone) bool { return z.name == typed || z.label == typed },
		func(z TimeZone) bool { return z.city == typed && z.name == "" },
		func(z TimeZone) bool { return z.city == typed && z.country != "" },
		func(z TimeZone) bool { return z.country == typed },
		func(z TimeZone) bool { return z.city == typed },
	} {
		if found := zonesThat(fits); len(found) > 0 {
			return found
		}
	}
	return nil
}

// ZonesLike returns the zones that part of a name could mean, likeliest first.
func ZonesLike(typed string) []TimeZone {
	meant := ZonesMeant(typed)
	typed = foldZone(typed)
	distance := func(z TimeZone) int {
		return slices.Index([]bool{
			slices.Contains(meant, z), strings.HasPrefix(z.city+" TIME", typed), strings.HasPrefix(z.country, typed),
			z.name != "" && strings.Contains(z.label+" "+z.name, typed), strings.Contains(z.city, typed),
		}, true)
	}
	found := zonesThat(func(z TimeZone) bool { return distance(z) >= 0 })
	slices.SortStableFunc(found, func(a, b TimeZone) int { return distance(a) - distance(b) })
	return found
}

func zonesThat(fits func(TimeZone) bool) []TimeZone {
	return slices.DeleteFunc(slices.Clone(zones()), func(z TimeZone) bool { return !fits(z) })
}
