package schedule

import (
	"strings"
	"testing"
)

// typedTimes holds what each is read as, or "" if it is refused.
var typedTimes = map[string]string{
	"9": "09:00", "09:00": "09:00", "0": "00:00", "23:59": "23:59", "0930": "09:30", "1930": "19:30", " 09 : 05 ": "09:05",
	"7:30pm": "19:30", "7.30 PM": "19:30", "7 p.m.": "19:00", "7p": "19:00", "7 30 am": "07:30", "19:30pm": "19:30",
	"03:00": "03:00", "3am": "03:00", "3h": "03:00", "11": "11:00", "12:30": "12:30",
	"12am": "00:00", "12:15 AM": "00:15", "12pm": "12:00", "0:30am": "00:30",
	"19h30": "19:30", "19 h 30": "19:30", "19h": "19:00", "19:30h": "19:30",
	"noon": "12:00", "Midnight": "00:00", "12 noon": "12:00",
	"19 Uhr": "19:00", "19 Uhr 30": "19:30", "19.30 Uhr": "19:30", "7 heures 15": "07:15", "20hs": "20:00", "9 o’clock": "09:00",
	"mittags": "12:00", "Mitternacht": "00:00", "midi": "12:00", "mediodia": "12:00", "Mediodía": "12:00", "meia-noite": "00:00",
	"１９：３０": "19:30", "７ｐｍ": "19:00", "7:30\u202fPM": "19:30",

	"": "", "24": "", "24:00": "", "9:60": "", "9:5": "", "7.5": "", "970": "", "13am": "", "0pm": "", "-1": "", "9:": "",
	"9:00:00": "", "7-9": "", "evening": "", "7pm EST": "", "pm": "", "19300": "",
	"afternoon": "", "7 noon": "", "midi 30": "", "Uhr": "",
}

func TestTimesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range typedTimes {
		got := ""
		if minute, err := parseTime(typed); err == nil {
			got = formatTime(minute)
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", typed, got, want)
		}
	}
}

func TestATimeThatCouldBeMorningOrEveningAsksWhich(t *testing.T) {
	for typed, want := range map[string]string{
		"3:00": "`03:00` or `15:00`", "7": "`07:00` or `19:00`", "930": "`09:30` or `21:30`",
		"6.15": "`06:15` or `18:15`", "8 o'clock": "`08:00` or `20:00`",
	} {
		if _, err := parseTime(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want a choice of %s", typed, err, want)
		}
	}
}

func FuzzParseTime(f *testing.F) {
	for typed := range typedTimes {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		minute, err := parseTime(typed)
		if err != nil {
			return
		}
		if again, err := parseTime(formatTime(minute)); err != nil || again != minute || minute < 0 || minute >= 24*minutesPerHour {
			t.Errorf("%q is minute %d, which is written %q and read back as %d", typed, minute, formatTime(minute), again)
		}
	})
}
