package localdiscord

import (
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// GlobalLimit is the calls a second allowed outside the interaction routes.
const GlobalLimit = 50

const (
	bucketLimit   = 5
	channelPeriod = 5 * time.Second
	guildPeriod   = 5 * time.Second
	tokenPeriod   = 2 * time.Second
	// followUpsInMinute is shared by a channel's interactions, as reported in discord-api-docs#2701.
	followUpsInMinute = 30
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

// SetRateLimits turns the limits of [Options.RateLimits] on or off.
func (s *Server) SetRateLimits(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.limited = on
}

// limit counts a call, describes its bucket in header, and returns a 429 if the
// call is one too many.
func (s *Server) limit(c *call, header http.Header) (response, bool) {
	now := time.Now()
	if c.Global && !s.global.take(now, GlobalLimit, time.Second) {
		return tooManyRequests(s.global.reset.Sub(now), true), true
	}
	bucket, name, period := c.bucket()
	if bucket == nil {
		return response{}, false
	}
	allowed := bucket.take(now, bucketLimit, period)
	header.Set("X-RateLimit-Bucket", name)
	header.Set("X-RateLimit-Limit", strconv.Itoa(bucketLimit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(bucketLimit-bucket.used))
	header.Set("X-RateLimit-Reset", strconv.FormatFloat(float64(bucket.reset.UnixMilli()+1)/1000, 'f', 3, 64))
	header.Set("X-RateLimit-Reset-After", strconv.FormatFloat(seconds(bucket.reset.Sub(now)), 'f', 3, 64))
	if !allowed {
		return tooManyRequests(bucket.reset.Sub(now), false), true
	}
	// No header warns of this limit.
	if c.isFollowUp() && !c.channel.followUps.take(now, followUpsInMinute, time.Minute) {
		return tooManyRequests(c.channel.followUps.reset.Sub(now), false), true
	}
	return response{}, false
}

// bucket returns the limit of a call's own route, or nil if it has none.
func (c *call) bucket() (w *window, name string, period time.Duration) {
	switch {
	case c.grant != nil && strings.HasPrefix(c.Path, "/webhooks/"):
		return &c.grant.bucket, "webhook", tokenPeriod
	case c.guild != nil && strings.Contains(c.Path, "/members/"):
		return &c.guild.bucket, "members", guildPeriod
	case !c.Global || c.channel == nil || c.Method == http.MethodGet:
		return nil, "", 0
	}
	if c.channel.buckets == nil {
		c.channel.buckets = map[string]*window{http.MethodPost: {}, http.MethodPatch: {}, http.MethodDelete: {}}
	}
	return c.channel.buckets[c.Method], "messages-" + strings.ToLower(c.Method), channelPeriod
}

// seconds rounds up to a millisecond, so that waiting that long is enough.
func seconds(d time.Duration) float64 { return math.Ceil(float64(d)/float64(time.Millisecond)) / 1000 }

func wholeSeconds(d time.Duration) string { return strconv.Itoa(int(math.Ceil(d.Seconds()))) }

type wireRateLimit struct {
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after"`
	Global     bool    `json:"global"`
}

func tooManyRequests(wait time.Duration, global bool) response {
	header := http.Header{}
	header.Set("Retry-After", wholeSeconds(wait))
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
