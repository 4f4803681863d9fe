package schedule

import (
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
	runs.TooLate:      text.New("skipped.too_late"),
	runs.NotAMember:   text.New("skipped.not_a_member"),
	runs.RuledOut:     text.New("skipped.ruled_out"),
	runs.NobodyScored: text.New("skipped.nobody_scored"),
}

// skippedLine lists the runs that were skipped lately, if there are any.
func skippedLine(skipped schedules.Skipped, now time.Time) text.Message {
	var times []string
	for _, run := range skipped.Runs {
		if now.Sub(run) < skipsListedFor {
			times = append(times, format.Time(run))
		}
	}
	if len(times) == 0 {
		return text.Message{}
	}
	return text.New("skipped.runs").With("Times", strings.Join(times, ", ")).Nest("Reason", skipWordings[runs.SkipReason(skipped.Reason)])
}
