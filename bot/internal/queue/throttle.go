package queue

import (
	"golang.org/x/time/rate"

	"parlor/bot/internal/recent"
)

const (
	// userBurst is how many actions a player may make at once.
	userBurst = 10
	// usersKept is how many players' rates are remembered.
	usersKept = 20_000
)

// A Throttle keeps one player from flooding the bot.
type Throttle struct {
	rate     rate.Limit
	limiters *recent.Map[uint64, *rate.Limiter]
}

// NewThrottle allows each player so many actions a second. Zero is no limit.
func NewThrottle(perSecond float64) *Throttle {
	return &Throttle{rate.Limit(perSecond), recent.New[uint64, *rate.Limiter](usersKept)}
}

// Allow counts an action, and reports whether it is within the limit.
func (t *Throttle) Allow(user uint64) (allowed bool) {
	if t.rate <= 0 {
		return true
	}
	t.limiters.Change(user, func(limiter *rate.Limiter) *rate.Limiter {
		if limiter == nil {
			limiter = rate.NewLimiter(t.rate, userBurst)
		}
		allowed = limiter.Allow()
		return limiter
	})
	return allowed
}
