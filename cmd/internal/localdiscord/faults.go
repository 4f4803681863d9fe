package localdiscord

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Forever is a number of times that never runs out.
const Forever = math.MaxInt

// A Fault picks REST calls and spoils them.
type Fault struct {
	// Which calls. A field that is left out matches all.
	Method  string
	Path    string   // a part of the path, such as "/callback"
	Channel *Channel // calls to it, those through its interactions' tokens included
	Upload  bool     // calls that carry files
	Skip    int      // let this many matching calls pass first
	Times   int      // then spoil this many: 1 by default, or Forever

	// How long they wait first.
	Delay time.Duration
	Hold  bool // until the fault is removed

	// How they end. With no Edge, Status or Drop, they succeed.
	Edge       EdgeRefusal
	Status     int           // the HTTP status to answer with
	Code       int           // Discord's error code to go with it
	RetryAfter time.Duration // for a 429; by default 1 second, or unsaid at the edge
	Drop       bool          // cut the connection with no answer
	Applied    bool          // carry out the request first, and only then wait and fail
}

// An Injection is a fault in force.
type Injection struct {
	server  *Server
	fault   Fault
	matched int
	hits    int
	removed chan struct{}
}

type faults struct {
	rest            []*Injection
	blocked         []string
	refusedCommands []string
	down            bool
	revoked         bool
	tokenFloor      ID // tokens of interactions up to this one have expired
}

// Inject puts a fault in force. Of several that match a call, the oldest acts.
func (s *Server) Inject(f Fault) *Injection {
	f.Times = cmp.Or(f.Times, 1)
	in := &Injection{server: s, fault: f, removed: make(chan struct{})}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults.rest = append(s.faults.rest, in)
	return in
}

// Hits is the number of calls that the fault has caught.
func (in *Injection) Hits() int {
	in.server.mu.Lock()
	defer in.server.mu.Unlock()
	return in.hits
}

// Remove ends the fault and lets go of the calls that it holds.
func (in *Injection) Remove() {
	in.server.mu.Lock()
	defer in.server.mu.Unlock()
	in.server.faults.retire(in)
	select {
	case <-in.removed:
	default:
		close(in.removed)
	}
}

func (fs *faults) retire(in *Injection) {
	fs.rest = slices.DeleteFunc(fs.rest, func(other *Injection) bool { return other == in })
}

// catch returns the injection that spoils a call, or nil.
func (fs *faults) catch(c *call) *Injection {
	for _, in := range fs.rest {
		f := &in.fault
		if f.Method != "" && f.Method != c.Method || !strings.Contains(c.Path, f.Path) ||
			f.Channel != nil && f.Channel != c.channel || f.Upload && !strings.HasPrefix(c.ContentType, "multipart/") {
			continue
		}
		if in.matched++; in.matched > f.Skip {
			if in.hits++; in.hits == f.Times {
				fs.retire(in)
			}
			return in
		}
	}
	return nil
}

// spoil serves a call that the fault has caught.
func (in *Injection) spoil(ctx context.Context, serve func() response) response {
	f := in.fault
	var served response
	if f.Applied {
		served = serve()
	}
	switch {
	case !in.wait(ctx) || f.Drop:
		return response{drop: true}
	case f.Edge != 0:
		return f.Edge.response(f.RetryAfter)
	case f.Status == http.StatusTooManyRequests:
		return tooManyRequests(cmp.Or(f.RetryAfter, time.Second), false)
	case f.Status != 0:
		return refuse(refusal(f.Status, f.Code, http.StatusText(f.Status)))
	case f.Applied:
		return served
	}
	return serve()
}

// wait reports whether the bot is still there at the end of the fault's wait.
func (in *Injection) wait(ctx context.Context) bool {
	var elapsed <-chan time.Time
	if !in.fault.Hold {
		elapsed = time.After(in.fault.Delay)
	}
	select {
	case <-elapsed:
	case <-in.removed:
	case <-ctx.Done():
		return false
	}
	return true
}

// SetAutoMod has every guild block the bot's public messages that hold one of
// the texts, in any case. With none, it blocks nothing.
func (s *Server) SetAutoMod(texts ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults.blocked = slices.Clone(texts)
}

func (fs *faults) blocks(content string) bool {
	return slices.ContainsFunc(fs.blocked, func(text string) bool {
		return strings.Contains(strings.ToLower(content), strings.ToLower(text))
	})
}

// RefuseCommands refuses each registration that holds a command of one of those names.
func (s *Server) RefuseCommands(names ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults.refusedCommands = slices.Clone(names)
}

// ExpireTokens ends the life of every interaction token issued so far.
func (s *Server) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults.tokenFloor = s.lastID
}

// SetDown begins or ends an outage: sockets are cut, and every request gets a
// 503 that is not JSON. Sessions can be resumed afterwards.
func (s *Server) SetDown(down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.faults.down = down; down {
		s.disruptAll(Drop)
	}
}

// RevokeToken resets the bot's token: sockets close with 4004, and REST calls
// that need it get 401.
func (s *Server) RevokeToken() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.revoke()
}

func (s *Server) revoke() {
	s.faults.revoked = true
	s.disruptAll(CloseWith(closeBadToken))
}
