package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxAttempts = 6
	// maxEdgeAttempts is lower, because each 403 counts toward a ban.
	maxEdgeAttempts  = 2
	maxResponseBytes = 8 << 20
	// uploadBytes is the size from which a body takes noticeable time to send.
	uploadBytes = 32 << 10
	// patience is how long after its first attempt a call may start another,
	// and the longest that it waits for a rate limit.
	patience = 20 * time.Second
)

// A route is a kind of call. Its name appears in errors in place of the URL,
// which may hold a token.
type route struct {
	name, method string
	access       access
	// atMostOnce marks a call that would post twice if it were repeated.
	atMostOnce bool
}

// An access is what entitles a call, and so decides which limits bind it.
type access int

const (
	asBot      access = iota // the bot's token; global and route limits
	asWebhook                // an interaction's token; route limits
	asCallback               // an interaction's token, usable once; no limit to track
)

// A request is one call, however many attempts it takes.
type request struct {
	route
	// resource is the channel, server or interaction whose limit the call uses.
	resource ID
	path     string
	// secret is the interaction's token, if path holds one.
	secret token
	// body is called before each attempt. It is nil for a call that has none.
	body      func() body
	priority  Priority
	interrupt <-chan struct{}
}

// call makes the request, with retries, and decodes the answer into a T.
func call[T any](ctx context.Context, c *Client, req request) (T, error) {
	var result T
	answer, err := c.do(ctx, req)
	if err == nil && json.Unmarshal(answer, &result) != nil {
		err = fmt.Errorf("%s: %w: the response is not what Discord would send", req.name, ErrUnavailable)
	}
	return result, err
}

// do makes the request, with retries, and returns the body of the answer.
func (c *Client) do(ctx context.Context, req request) ([]byte, error) {
	if err := c.denials.check(req); err != nil {
		return nil, noEffectError{fmt.Errorf("%s: %w", req.name, err)}
	}
	answer, uncertain, err := c.persist(ctx, req)
	c.denials.note(req, err)
	switch {
	case err == nil:
		return answer, nil
	case uncertain:
		return nil, fmt.Errorf("%s: %w", req.name, err)
	default:
		return nil, noEffectError{fmt.Errorf("%s: %w", req.name, err)}
	}
}

// persist also reports whether an attempt that failed may have taken effect.
func (c *Client) persist(ctx context.Context, req request) (answer []byte, uncertain bool, err error) {
	var firstAttempt time.Time
	pauses := c.timing.retry
	for attempt := 1; ; attempt++ {
		done, err := c.limiter.admit(ctx, req)
		if err != nil {
			return nil, uncertain, err
		}
		if attempt == 1 {
			firstAttempt = time.Now()
		}
		resp := c.attempt(ctx, req, done)
		if attempt == 1 && req.access == asCallback {
			c.duplicates.note(c.log, c.clock.Now().Sub(madeAt(req.resource)), resp.err)
		}

		switch {
		case resp.err == nil:
			return resp.body, uncertain, nil
		case uncertain && errors.Is(resp.err, ErrAcknowledged):
			return nil, uncertain, nil // The earlier attempt got through.
		}
		if uncertain = uncertain || resp.uncertain; !errors.Is(resp.err, ErrUnavailable) {
			return nil, uncertain, resp.err
		}

		pause := pauses.NextBackOff()
		if resp.status == http.StatusTooManyRequests {
			pause = resp.retryAfter()
		}
		spent := attempt == maxAttempts || resp.stoppedAtEdge() && attempt >= maxEdgeAttempts
		late := req.access == asCallback && time.Since(firstAttempt) >= c.timing.callback
		if spent || late || (uncertain && req.atMostOnce) || time.Since(firstAttempt)+pause > patience {
			return nil, uncertain, resp.err
		}
		c.log.Debug("retrying a call", "call", req.name, "retry_in", pause, "error", resp.err)
		if err := sleep(ctx, req.interrupt, pause); err != nil {
			return nil, uncertain, err
		}
	}
}

// attempt sends the request once, and tells the limiter even if rendering panics.
func (c *Client) attempt(ctx context.Context, req request, done func(response)) (resp response) {
	defer func() { done(resp) }()
	if err := ctx.Err(); err != nil {
		return response{err: err}
	}
	var content body
	if req.body != nil {
		content = req.body()
	}
	if content.err != nil {
		return response{err: fmt.Errorf("%w: %w", ErrRejected, content.err)}
	}
	timeout := c.timing.attempt
	if req.access == asCallback && len(content.data) < uploadBytes {
		timeout = min(timeout, c.timing.callback)
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	// The Session and its bucket last for this one exchange, because discordgo never
	// frees a bucket, and queues unrelated calls behind each other.
	seen := &observer{next: c.transport}
	session := discordgo.Session{Client: &http.Client{Transport: seen}, UserAgent: userAgent, LogLevel: silent}
	if req.access == asBot {
		session.Token = "Bot " + c.token.reveal()
	}
	var bucket discordgo.Bucket
	bucket.Lock()
	left := c.clock.elapsed()
	answer, err := session.RequestWithLockedBucket(req.method, c.base+req.path,
		content.contentType, content.data, &bucket, 0, discordgo.WithContext(limited))

	resp = response{status: seen.status, header: seen.header, body: answer}
	switch {
	case err == nil:
		c.clock.noteAnswer(resp.header, left) // A failure may be a proxy's, with its own date.
	case resp.status >= http.StatusMultipleChoices:
		_ = json.Unmarshal(answer, &resp.refusal) // a proxy's page is no JSON; the status still tells
		kind := classify(resp.status, resp.refusal.Code, req.access == asBot)
		if resp.stoppedAtEdge() {
			kind = ErrUnavailable
		}
		resp.err = fmt.Errorf("%w (%s)", kind, resp.refusal.explain(resp.status, c.token, req.secret))
		resp.uncertain = resp.status >= http.StatusInternalServerError
	case ctx.Err() != nil:
		return response{err: ctx.Err(), uncertain: true}
	default:
		resp.status, resp.err, resp.uncertain = 0, networkError(err), !neverSent(err)
	}
	c.onResponse(resp.status)
	return resp
}

// An observer keeps the status and headers of one exchange, which discordgo
// does not return. It hides the headers from discordgo, which fails a
// successful call over one that it cannot parse, and from the HTTP client,
// which would follow a redirect.
type observer struct {
	next   http.RoundTripper
	status int
	header http.Header
}

func (o *observer) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := o.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	o.status, o.header = resp.StatusCode, resp.Header
	resp.Header = nil
	resp.Body = http.MaxBytesReader(nil, resp.Body, maxResponseBytes)
	return resp, nil
}
