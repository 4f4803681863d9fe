package schedule

import (
	"slices"
	"strings"
	"time"

	"parlor/bot/internal/format"
	"parlor/bot/internal/timed/runs"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// skipsListedFor lets an admin who looks once a month learn of a weekly run.
const skipsListedFor = 35 * 24 * time.Hour

var skipWordings = map[runs.SkipReason]text.Message{
	schedules.OnPurpose: text.New("skipped.on_purpose"),
	runs.TooLate:        text.New("skipped.too_late"),
	runs.NotAMember:     text.New("skipped.not_a_member"),
	runs.RuledOut:       text.New("skipped.ruled_out"),
	runs.NobodyScored:   text.New("skipped.nobody_scored"),
}

// skipsSeveral reports whether more than one run to come is skipped, which is shown as a pause.
func skipsSeveral(s schedules.Schedule, now time.Time) bool {
	i := slices.IndexFunc(s.Skipped.Runs, now.Before)
	return i >= 0 && i < len(s.Skipped.Runs)-1
}

// skippedLine lists the runs that were skipped lately, and the next if it will be.
func skippedLine(s schedules.Schedule, now time.Time) text.Message {
	skipped := s.Skipped
	var times []string
	for _, run := range skipped.Runs {
		if now.Sub(run) < skipsListedFor && (!run.After(now) || !skipsSeveral(s, now)) {
			times = append(times, format.Time(run))
		}
	}
	if len(times) == 0 {
		return text.Message{}
	}
	return text.New("skipped.runs").With("Times", strings.Join(times, ", ")).Nest("Reason", skipWordings[runs.SkipReason(skipped.Reason)])
}
