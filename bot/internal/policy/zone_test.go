package policy

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestZonesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"los angeles":         "America/Los_Angeles",
		" London ":            "Europe/London",
		"são paulo":           "America/Sao_Paulo",
		"ZÜRICH":              "Europe/Zurich",
		"St. Johns":           "America/St_Johns",
		"buenos aires":        "America/Argentina/Buenos_Aires",
		"america/new york":    "America/New_York",
		"Paris, France":       "Europe/Paris",
		"india":               "Asia/Kolkata",
		"delhi":               "Asia/Kolkata",
		"calcutta":            "Asia/Calcutta",
		"us/pacific":          "US/Pacific",
		"utc":                 "UTC",
		"UTC+2":               "Etc/GMT-2",
		"gmt+2":               "Etc/GMT-2",
		"United States":       "",
		"central":             "",
		"Local":               "",
		"../../etc/localtime": "",
		" ":                   "",
	} {
		if got, ok := Zone(typed); got != want || ok != (want != "") {
			t.Errorf("Zone(%q) = %q, %t; want %q", typed, got, ok, want)
		}
	}
}

func TestEveryZoneLoadsAndIsFoundByItsNameAndLabel(t *testing.T) {
	for _, zone := range zones() {
		if _, err := time.LoadLocation(zone.Name); err != nil {
			t.Error(err)
		}
		for _, typed := range []string{zone.Name, zone.Label} {
			if got, _ := Zone(typed); got != zone.Name {
				t.Errorf("Zone(%q) = %q; want %q", typed, got, zone.Name)
			}
		}
	}
}

func TestTheLikeliestZoneComesFirst(t *testing.T) {
	for typed, want := range map[string]string{
		"lond": "Europe/London", "são p": "America/Sao_Paulo", "germ": "Europe/Berlin", "india": "Asia/Kolkata", "utc": "UTC",
		"san fr": "America/Los_Angeles", "münch": "Europe/Berlin",
	} {
		if got := ZonesLike(typed); len(got) == 0 || got[0].Name != want {
			t.Errorf("ZonesLike(%q) = %v; want %s first", typed, got, want)
		}
	}
}
