package localdiscord

import (
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	globalLimit   = 50 // a second
	channelLimit  = 5
	channelPeriod = 5 * time.Second
)

// A window allows so many uses in a period that begins with the first of them.
type window struct {
	used  int
	reset time.Time
}

func (w *window) take(now time.Time, limit int, period time.Duration) bool {
	if !now.Before(w.reset) {
		*w = window{reset: now.Add(period)}
	}
	if w.used == limit {
		return false
	}
	w.used++
	return true
}

// limit counts a call, describes its bucket in header, and returns a 429 if the
// call is one too many.
func (s *Server) limit(c *call, header http.Header) (response, bool) {
	now := time.Now()
	if !s.global.take(now, globalLimit, time.Second) {
		return tooManyRequests(s.global.reset.Sub(now), true), true
	}
	if c.channel == nil || c.Method == http.MethodGet {
		return response{}, false
	}
	if c.channel.buckets == nil {
		c.channel.buckets = map[string]*window{http.MethodPost: {}, http.MethodPatch: {}, http.MethodDelete: {}}
	}
	bucket := c.channel.buckets[c.Method]
	allowed := bucket.take(now, channelLimit, channelPeriod)
	header.Set("X-RateLimit-Bucket", "messages-"+strings.ToLower(c.Method))
	header.Set("X-RateLimit-Limit", strconv.Itoa(channelLimit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(channelLimit-bucket.used))
	header.Set("X-RateLimit-Reset", strconv.FormatFloat(float64(bucket.reset.UnixMilli()+1)/1000, 'f', 3, 64))
	header.Set("X-RateLimit-Reset-After", strconv.FormatFloat(seconds(bucket.reset.Sub(now)), 'f', 3, 64))
	if !allowed {
		return tooManyRequests(bucket.reset.Sub(now), false), true
	}
	return response{}, false
}

// seconds rounds up to a millisecond, so that waiting that long is enough.
func seconds(d time.Duration) float64 { return math.Ceil(float64(d)/float64(time.Millisecond)) / 1000 }

type wireRateLimit struct {
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after"`
	Global     bool    `json:"global"`
}

func tooManyRequests(wait time.Duration, global bool) response {
	header := http.Header{}
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	header.Set("X-RateLimit-Scope", "user")
	if global {
		header.Set("X-RateLimit-Scope", "global")
		header.Set("X-RateLimit-Global", "true")
	}
	return response{
		status: http.StatusTooManyRequests, header: header,
		body: wireRateLimit{"You are being rate limited.", seconds(wait), global},
	}
}
