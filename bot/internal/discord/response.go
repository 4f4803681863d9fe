package discord

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"
)

// A response is the outcome of one attempt.
type response struct {
	status int // zero after a network error
	header http.Header
	body   []byte
	// refusal is decoded from the body of an unsuccessful response.
	refusal refusal
	// err is nil on success.
	err error
	// uncertain marks a failure that may have come after the call took effect.
	uncertain bool
}

// invalid reports whether the response counts toward a ban.
func (r response) invalid() bool {
	return r.status == http.StatusUnauthorized || r.status == http.StatusForbidden ||
		r.status == http.StatusTooManyRequests && r.header.Get("X-Ratelimit-Scope") != "shared"
}

// stoppedAtEdge reports a 403 from Cloudflare, which says nothing of permissions.
func (r response) stoppedAtEdge() bool {
	return r.refusal.Code == codeStoppedAtEdge || r.status == http.StatusForbidden && !json.Valid(r.body)
}

// addressBanned reports a 429 that has none of the marks of a rate limit.
func (r response) addressBanned() bool {
	return r.status == http.StatusTooManyRequests && r.refusal.Code == 0 && r.refusal.RetryAfter == 0 &&
		!r.globallyLimited() && r.header.Get("X-Ratelimit-Scope") == ""
}

func (r response) globallyLimited() bool {
	return r.status == http.StatusTooManyRequests && (r.refusal.Global || r.header.Get("X-Ratelimit-Global") == "true")
}

// retryAfter is how long a 429 asks the bot to wait.
func (r response) retryAfter() time.Duration {
	if wait := seconds(r.refusal.RetryAfter); wait > 0 {
		return wait
	}
	if wait := r.headerSeconds("Retry-After"); wait > 0 {
		return wait
	}
	return time.Second
}

// headerSeconds is zero for a header that is missing or no number.
func (r response) headerSeconds(name string) time.Duration {
	n, _ := strconv.ParseFloat(r.header.Get(name), 64)
	return seconds(n)
}

// seconds converts a figure of Discord's, held between zero and a day.
func seconds(n float64) time.Duration {
	if n > 0 {
		return time.Duration(min(n, 24*60*60) * float64(time.Second))
	}
	return 0
}
