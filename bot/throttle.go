package bot

import "golang.org/x/time/rate"

// userBurst is how many actions a player may make at once.
const userBurst = 10

// A throttle keeps one player from flooding the bot.
type throttle struct {
	rate     rate.Limit
	limiters *recent[id, *rate.Limiter]
}

func newThrottle(perSecond float64) *throttle {
	return &throttle{rate.Limit(perSecond), newRecent[id, *rate.Limiter]()}
}

func (t *throttle) allow(user id) (allowed bool) {
	if t.rate <= 0 {
		return true
	}
	t.limiters.change(user, func(limiter *rate.Limiter) *rate.Limiter {
		if limiter == nil {
			limiter = rate.NewLimiter(t.rate, userBurst)
		}
		allowed = limiter.Allow()
		return limiter
	})
	return allowed
}
