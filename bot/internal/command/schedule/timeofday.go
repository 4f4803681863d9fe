package schedule

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

const minutesPerHour, daysPerWeek = 60, 7

var (
	namedTimes = map[string]int{
		"midnight": 0, "12 midnight": 0,
		"noon": 12 * minutesPerHour, "12 noon": 12 * minutesPerHour, "midday": 12 * minutesPerHour,
	}
	// typedTime captures the hour, the minutes, and the first letter of am or pm.
	typedTime = regexp.MustCompile(`^(\d\d?)(?: ?[:.h]? ?([0-5]\d))? ?(?:h|([ap])\.?(?: ?m\.?)?)?$`)
)

// parseTime reads a time of day as people type it, and returns its minute of the day.
// Without am or pm, it is on the 24-hour clock.
func parseTime(typed string) (minute int, ok bool) {
	typed = strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(typed))), " ")
	if minute, named := namedTimes[typed]; named {
		return minute, true
	}
	parts := typedTime.FindStringSubmatch(typed)
	if parts == nil {
		return 0, false
	}
	// The pattern lets only digits through.
	hour, _ := strconv.Atoi(parts[1])
	minute, _ = strconv.Atoi(cmp.Or(parts[2], "0"))
	switch half := parts[3]; {
	case hour > 23, half == "a" && hour > 12, half == "p" && hour == 0:
		return 0, false
	case half == "a":
		hour %= 12
	case half == "p":
		hour = hour%12 + 12
	}
	return hour*minutesPerHour + minute, true
}

// formatTime writes a minute of the day on the 24-hour clock.
func formatTime(minute int) string {
	return fmt.Sprintf("%02d:%02d", minute/minutesPerHour, minute%minutesPerHour)
}

// dayChoices returns the values of the option day, from Monday on.
func dayChoices() (names []string) {
	for day := range time.Weekday(daysPerWeek) {
		names = append(names, dayName(new((day+1)%daysPerWeek)))
	}
	return names
}

// parseDay returns nil, which is every day, for anything but one of dayChoices.
func parseDay(name string) *time.Weekday {
	for day := range time.Weekday(daysPerWeek) {
		if dayName(&day) == name {
			return &day
		}
	}
	return nil
}

func dayName(day *time.Weekday) string {
	if day == nil {
		return ""
	}
	return strings.ToLower(day.String())
}
