package queue

import (
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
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
	limiters *lru.Cache[uint64, *rate.Limiter]
}

// NewThrottle allows each player so many actions a second. Zero is no limit.
func NewThrottle(perSecond float64) *Throttle {
	limiters, _ := lru.New[uint64, *rate.Limiter](usersKept) // It fails only for a size below one.
	return &Throttle{rate.Limit(perSecond), limiters}
}

// Allow counts an action, and reports whether it is within the limit.
func (t *Throttle) Allow(user uint64) bool {
	if t.rate <= 0 {
		return true
	}
	limiter, known := t.limiters.Get(user)
	if !known {
		limiter = rate.NewLimiter(t.rate, userBurst)
		t.limiters.Add(user, limiter)
	}
	return limiter.Allow()
}
