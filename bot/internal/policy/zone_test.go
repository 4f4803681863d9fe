package policy

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"

	"parlor/games/text"
	"parlor/storage/servers"
)

func TestZonesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"los angeles":      "America/Los_Angeles",
		" London ":         "Europe/London",
		"são paulo":        "America/Sao_Paulo",
		"ZÜRICH":           "Europe/Zurich",
		"St. Johns":        "America/St_Johns",
		"buenos aires":     "America/Argentina/Buenos_Aires",
		"america/new york": "America/New_York",
		"Paris, France":    "Europe/Paris",
		"india":            "Asia/Kolkata",
		"delhi":            "Asia/Kolkata",
		"calcutta":         "Asia/Calcutta",
		"us/pacific":       "US/Pacific",
		"utc":              "UTC",
		"UTC+2":            "Etc/GMT-2",
		"gmt+2":            "Etc/GMT-2",
		"United States":    "",
		"EST":              "America/New_York", "edt": "America/New_York", "Eastern Time (US & Canada)": "America/New_York",
		"MST": "America/Denver", "PST": "America/Los_Angeles", "Pacific Standard Time": "America/Los_Angeles",
		"central": "America/Chicago", "CEST": "Europe/Berlin", "Germany": "Europe/Berlin",
		"U.K.": "Europe/London", "British Summer Time": "Europe/London", "horário de Brasília": "America/Sao_Paulo",
		"UTC+5:30": "Asia/Kolkata", "GMT +05:30": "Asia/Kolkata", "utc+5.5": "Asia/Kolkata", "+0545": "Asia/Kathmandu",
		"UTC−03:00": "Etc/GMT+3", "UTC+10": "Etc/GMT-10", "GMT+0": "Etc/GMT-0", "UTC+5:20": "",
		"Local":               "",
		"../../etc/localtime": "",
		" ":                   "",
	} {
		if got, ok := onlyZone(typed); got != want || ok != (want != "") {
			t.Errorf("Zone(%q) = %q, %t; want %q", typed, got, ok, want)
		}
	}
}

func TestAnAmbiguousNameMeansEachOfItsZones(t *testing.T) {
	for typed, want := range map[string][]string{
		"IST":  {"Asia/Jerusalem", "Asia/Kolkata", "Europe/Dublin"},
		"cst":  {"America/Chicago", "America/Mexico_City", "Asia/Shanghai"},
		"GMT":  {"Europe/London", "UTC"},
		"AEST": {"Australia/Brisbane", "Australia/Sydney"},
	} {
		var meant []string
		for _, zone := range ZonesMeant(typed) {
			meant = append(meant, zone.Name)
		}
		if !slices.Equal(meant, want) || !slices.Equal(ZonesLike(text.English, typed)[:len(meant)], ZonesMeant(typed)) {
			t.Errorf("%s means %v and suggests %v; want %v", typed, meant, ZonesLike(text.English, typed), want)
		}
	}
}

func TestEveryZoneLoadsAndIsFoundByItsNameAndLabel(t *testing.T) {
	for _, zone := range zones[text.English]() {
		if _, err := time.LoadLocation(zone.Name); err != nil {
			t.Error(err)
		}
		for _, typed := range []string{zone.Name, zone.Label} {
			if got, _ := onlyZone(typed); got != zone.Name {
				t.Errorf("Zone(%q) = %q; want %q", typed, got, zone.Name)
			}
		}
	}
}

func TestTheLikeliestZoneComesFirst(t *testing.T) {
	for typed, want := range map[string]string{
		"lond": "Europe/London", "são p": "America/Sao_Paulo", "germ": "Europe/Berlin", "india": "Asia/Kolkata", "utc": "UTC", "UK": "Europe/London", "pacific t": "America/Los_Angeles",
		"san fr": "America/Los_Angeles", "münch": "Europe/Berlin",
	} {
		if got := ZonesLike(text.English, typed); len(got) == 0 || got[0].Name != want {
			t.Errorf("ZonesLike(%q) = %v; want %s first", typed, got, want)
		}
	}
}

func TestZonesAreNamedAndUnderstoodInEachLanguage(t *testing.T) {
	for language, want := range map[text.Language]string{"de": "Moskau", "es": "Moscú", "fr": "Moscou", "pt": "Moscou"} {
		name := ZoneName(language, servers.Settings{Zone: "Europe/Moscow"})
		if zone, _ := onlyZone(name); name != want || zone != "Europe/Moscow" {
			t.Errorf("%s calls it %q, which means %q; want %q", language, name, zone, want)
		}
		// A client may send a suggestion's label in place of its value.
		for _, offered := range ZonesLike(language, "Mos") {
			if zone, _ := onlyZone(offered.Label); zone != offered.Name {
				t.Errorf("%s offers %s as %q, which means %q", language, offered.Name, offered.Label, zone)
			}
		}
	}
}

// onlyZone returns the zone that a text stands for, if there is only one.
func onlyZone(typed string) (name string, ok bool) {
	if meant := ZonesMeant(typed); len(meant) == 1 {
		return meant[0].Name, true
	}
	return "", false
}
