package schedule

import (
	"strings"
	"time"

	"parlor/bot/internal/format"
	"parlor/games/text"
	"parlor/storage"
)

// skipsListedFor lets an admin who looks once a month learn of a weekly run.
const skipsListedFor = 35 * 24 * time.Hour

// A skipReason is why a run was not made. Its value is stored.
type skipReason string

const (
	notSkipped   skipReason = ""
	tooLate      skipReason = "too_late"
	notAMember   skipReason = "not_a_member"
	ruledOut     skipReason = "ruled_out"
	nobodyScored skipReason = "nobody_scored"
)

var skipWordings = map[skipReason]text.Message{
	tooLate:      text.New("skipped.too_late"),
	notAMember:   text.New("skipped.not_a_member"),
	ruledOut:     text.New("skipped.ruled_out"),
	nobodyScored: text.New("skipped.nobody_scored"),
}

// skippedLine lists the runs that were skipped lately, if there are any.
func skippedLine(skipped storage.Skipped, now time.Time) text.Message {
	var times []string
	for _, run := range skipped.Runs {
		if now.Sub(run) < skipsListedFor {
			times = append(times, format.Time(run))
		}
	}
	if len(times) == 0 {
		return text.Message{}
	}
	return text.New("skipped.runs").With("Times", strings.Join(times, ", ")).Nest("Reason", skipWordings[skipReason(skipped.Reason)])
}
