package discord

import (
	"errors"
	"log/slog"
	"sync"
	"time"
)

const (
	// callbackDeadline is how long Discord waits for an interaction's first answer.
	callbackDeadline = 3 * time.Second
	// So many answers lost within lostWindow are no accident.
	lostAnswers = 3
	lostWindow  = 10 * time.Minute
	warnEvery   = time.Hour
)

// A duplicateWatch notices a second process on the same token. Both get every
// interaction, and Discord takes only the first answer.
type duplicateWatch struct {
	mu     sync.Mutex
	lost   recentCount
	warned time.Time
}

// note takes the failure of the first attempt to answer an interaction of that age.
func (d *duplicateWatch) note(log *slog.Logger, age time.Duration, err error) {
	// Discord also calls an interaction unknown when the answer is late.
	if !errors.Is(err, ErrAcknowledged) && (!errors.Is(err, ErrExpired) || age >= callbackDeadline) {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lost.add(); d.lost.within(lostWindow) >= lostAnswers && time.Since(d.warned) >= warnEvery {
		d.warned = time.Now()
		log.Warn("another process seems to be answering with this bot's token, so players may see wrong or missing boards. " +
			"Stop the other copy; if you cannot find it, reset the token on the Bot page of the developer portal")
	}
}
