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
	"parlor/games/text"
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

// nameTable has a city or a country on each line, in the languages of its first line.
// deploy/zones writes it from Unicode's CLDR, whose notice is in zone_names.LICENSE.
//
//go:embed zone_names.tsv
var nameTable string

// placeNames holds each language's names for places, by their English names.
var placeNames = sync.OnceValue(func() map[text.Language]map[string]string {
	header, rows, _ := strings.Cut(nameTable, "\n")
	names := map[text.Language]map[string]string{}
	for column, language := range strings.Fields(header) {
		own := map[string]string{}
		for line := range strings.Lines(rows) {
			row := strings.Split(strings.TrimSpace(line), "\t")
			own[row[0]] = row[column]
		}
		names[text.Language(language)] = own
	}
	return names
})

func placeName(language text.Language, english string) string {
	return cmp.Or(placeNames()[language][english], english)
}

// A TimeZone is a name in the tz database, and how it is offered.
type TimeZone struct {
	Name, Label string
	// These are folded, to be compared with what is typed. An alias stands
	// in place of the city, and has no name or country.
	name, label, city, country string
}

// readableZone also turns offsets round, as the tz database counts them westwards.
var readableZone = strings.NewReplacer("Etc/GMT+", "UTC-", "Etc/GMT-", "UTC+", "_", " ")

// zones holds each language's list, which is built when it is first needed. All are in one order.
var zones = func() map[text.Language]func() []TimeZone {
	lists := map[text.Language]func() []TimeZone{}
	for _, language := range text.Languages() {
		lists[language] = sync.OnceValue(func() []TimeZone { return listZones(language) })
	}
	return lists
}()

func listZones(language text.Language) []TimeZone {
	var cities, others []TimeZone
	for line := range strings.Lines(zoneTable) {
		name, country, _ := strings.Cut(strings.TrimSpace(line), "\t")
		label := readableZone.Replace(name)
		city := path.Base(label)
		list := &others
		if country != "" {
			city, country = placeName(language, city), placeName(language, country)
			label, list = city+", "+country, &cities
		}
		*list = append(*list, TimeZone{name, label, foldZone(name), foldZone(label), foldZone(city), foldZone(country)})
	}
	for line := range strings.Lines(aliasTable) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		for _, alias := range row[1:] {
			label := alias + " (" + ZoneName(language, servers.Settings{Zone: row[0]}) + ")"
			cities = append(cities, TimeZone{Name: row[0], Label: label, label: foldZone(label), city: foldZone(alias)})
		}
	}
	return append(cities, others...)
}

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

// ZoneName returns the name of a server's zone, as people read it. The tz database's
// names are English, so other languages get the city alone.
func ZoneName(language text.Language, s servers.Settings) string {
	name := readableZone.Replace(cmp.Or(s.Zone, "UTC"))
	if language == text.English {
		return name
	}
	return placeName(language, path.Base(name))
}

// ZonesMeant returns every zone that a name, a label, an alias, a city or a country stands for.
// It tries English, and then the other languages.
func ZonesMeant(typed string) []TimeZone {
	if typed = foldZone(typed); typed == "" {
		return nil
	}
	for _, language := range append([]text.Language{text.English}, text.Languages()...) {
		if found := meantIn(zones[language](), typed); len(found) > 0 {
			return found
		}
	}
	return nil
}

func meantIn(zones []TimeZone, typed string) []TimeZone {
	for _, fits := range []func(TimeZone) bool{
		func(z TimeZone) bool { return z.name == typed || z.label == typed },
		func(z TimeZone) bool { return z.city == typed && z.name == "" },
		func(z TimeZone) bool { return z.city == typed && z.country != "" },
		func(z TimeZone) bool { return z.country == typed },
		func(z TimeZone) bool { return z.city == typed },
	} {
		if found := slices.DeleteFunc(slices.Clone(zones), func(z TimeZone) bool { return !fits(z) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// ZonesLike returns the zones that part of a name could mean, in a language or in
// English, likeliest first. They are labelled in that language.
func ZonesLike(language text.Language, typed string) []TimeZone {
	meant, english := ZonesMeant(typed), zones[text.English]()
	own := english
	if list, known := zones[language]; known {
		own = list()
	}
	typed = foldZone(typed)
	const far = 5
	distance := func(z TimeZone) int {
		return slices.Index([]bool{
			slices.Contains(meant, z), strings.HasPrefix(z.city+" TIME", typed), strings.HasPrefix(z.country, typed),
			z.name != "" && strings.Contains(z.label+" "+z.name, typed), strings.Contains(z.city, typed), far: true,
		}, true)
	}
	var byDistance [far + 1][]TimeZone
	for i, zone := range own {
		d := min(distance(zone), distance(english[i]))
		byDistance[d] = append(byDistance[d], zone)
	}
	return slices.Concat(byDistance[:far]...)
}
