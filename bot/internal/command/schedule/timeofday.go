package schedule

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"parlor/games/letters"
	"parlor/games/text"
)

const minutesPerHour, daysPerWeek = 60, 7

// typedTime captures the hour, the minutes, and the first letter of am or pm.
var typedTime = regexp.MustCompile(`^(\d\d?)(?: ?[:.H]? ?([0-5]\d))? ?(?:H|([AP])\.?(?: ?M\.?)?)?$`)

// clockWords turns every language's words for a time into what typedTime reads.
var clockWords = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, language := range text.Languages() {
		readAs := func(meaning string, list text.Message) {
			for word := range strings.SplitSeq(language.Say(list), ",") {
				pairs = append(pairs, letters.Fold(word), meaning)
			}
		}
		readAs("12:00", text.New("clock.noon"))
		readAs("00:00", text.New("clock.midnight"))
		if language == text.English {
			readAs("", text.New("clock.hour")) // "7 o'clock" may be the evening, unlike "7 Uhr".
		} else {
			readAs("H", text.New("clock.hour"))
		}
	}
	return strings.NewReplacer(pairs...)
})

// parseTime reads a time of day as people type it, and returns its minute of the day.
// It refuses one that could be the morning or the evening, and asks which.
func parseTime(typed string) (minute int, err error) {
	typed = clockWords().Replace(letters.Fold(typed))
	parts := typedTime.FindStringSubmatch(typed)
	if parts == nil {
		return 0, text.New("schedule.bad_time").Err()
	}
	// The pattern lets only digits through.
	hour, _ := strconv.Atoi(parts[1])
	minute, _ = strconv.Atoi(cmp.Or(parts[2], "0"))
	switch half := parts[3]; {
	case hour > 23, half == "A" && hour > 12, half == "P" && hour == 0:
		return 0, text.New("schedule.bad_time").Err()
	case half == "A":
		hour %= 12
	case half == "P":
		hour = hour%12 + 12
	case len(parts[1]) == 2, hour == 0, strings.Contains(typed, "H"): // These are on the 24-hour clock.
	case hour == 9 && parts[2] == "": // The command's own description offers "9" for the morning.
	default:
		return 0, text.New("clock.which_half").
			With("Morning", formatTime(hour*minutesPerHour+minute)).With("Evening", formatTime((hour+12)*minutesPerHour+minute)).Err()
	}
	return hour*minutesPerHour + minute, nil
}

// formatTime writes a minute of the day on the 24-hour clock.
func formatTime(minute int) string {
	return fmt.Sprintf("%02d:%02d", minute/minutesPerHour, minute%minutesPerHour)
}

// timeChoices returns each full hour, and one other minute of the day.
func timeChoices(own int) []string {
	times := []string{formatTime(own)}
	for hour := range 24 {
		times = append(times, formatTime(hour*minutesPerHour))
	}
	slices.Sort(times)
	return slices.Compact(times)
}

// week is the order in which days are offered and kept.
var week = []time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday, time.Saturday, time.Sunday}

// dayChoices returns the values of the option day.
func dayChoices() (names []string) {
	for _, day := range week {
		names = append(names, dayName(day))
	}
	return names
}

// parseDays leaves out anything that is not one of dayChoices.
func parseDays(names []string) []time.Weekday {
	return slices.DeleteFunc(slices.Clone(week), func(day time.Weekday) bool { return !slices.Contains(names, dayName(day)) })
}

func dayName(day time.Weekday) string { return strings.ToLower(day.String()) }
