package localdiscord

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// How many of each thing a server remembers. The oldest go first.
const (
	defaultHistory = 500   // messages in a channel
	keptEvents     = 4096  // events that a session can replay
	keptTokens     = 16384 // interaction tokens
	keptNonces     = 4096
	keptFiles      = 256 // attachments that can be downloaded
	keptViolations = 100
)

// ErrClosed ends a wait on a server that has been closed.
var ErrClosed = errors.New("the local Discord is closed")

// Options configure a [Server]. The zero value is a Discord with one shard, no
// rate limits and no privileged intents.
type Options struct {
	// Now is the clock behind ids, timestamps, and the lives of tokens, nonces
	// and links. It may jump, and must not call the server. Rate limits and the
	// callback deadline keep real time. The default is time.Now.
	Now func() time.Time

	// RateLimits allows 50 requests a second outside the interaction routes;
	// 5 sends, 5 edits and 5 deletions in 5 seconds in each channel; 5 calls in 5 seconds about
	// each guild's members; 5 calls in 2 seconds with each interaction's token,
	// besides its callback; and 30 follow-ups a minute in each channel, private ones
	// included. Only the first figure is published.
	RateLimits bool

	// Shards and MaxConcurrency are what /gateway/bot advises; 1 by default.
	Shards, MaxConcurrency int

	// MessageContent gives the application the Message Content intent.
	MessageContent bool

	// Portal is the application's install settings at the start.
	Portal Portal

	// PrivateBot, CodeGrant and PrivacyPolicy are the portal's other settings.
	PrivateBot, CodeGrant bool
	PrivacyPolicy         string

	// CallbackDeadline is the time to answer an interaction; 3 seconds by default.
	CallbackDeadline time.Duration

	// History is the number of messages kept in each channel, 500 by default.
	// The one that has gone longest without an edit is forgotten first.
	History int

	// NoChannelID leaves channel_id out of interactions, as Discord may. They
	// still have channel.id.
	NoChannelID bool

	// OnRequest sees every REST request as it arrives. Calls may overlap.
	OnRequest func(Request)
}

// A Request is a REST call as the bot made it.
type Request struct {
	Method      string
	Path        string // below the API's version, such as /channels/1/messages
	ContentType string
	Body        []byte
	Channel     ID   // the one in the path, if any
	Global      bool // it counts toward the global limit
}

// A Server is a running Discord with one application in it.
type Server struct {
	opts    Options
	host    string
	token   string
	bot     *User // its id is also the application's
	http    *http.Server
	closed  chan struct{}
	running sync.WaitGroup
	network atomic.Pointer[Network]

	mu         sync.Mutex
	changed    signal
	lastID     ID
	users      map[ID]*User
	guilds     map[ID]*Guild
	channels   map[ID]*Channel
	roles      map[ID]*Role  // deleted ones too
	locales    map[ID]string // by user or guild
	installs   installSettings
	installers map[ID]bool      // the users who have added the application
	commands   map[ID][]Command // by guild; global ones under 0
	tokens     recent[string, *grant]
	nonces     recent[string, *Message]
	files      recent[ID, Attachment]
	conns      map[*conn]struct{}
	sessions   map[string]*session
	identifies window
	limited    bool
	global     window
	faults     faults
	counters   Counters
	violations []Violation
}

// Start serves a new, empty Discord on a free loopback port.
func Start(opts Options) (*Server, error) {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	opts.Shards = cmp.Or(opts.Shards, 1)
	opts.MaxConcurrency = cmp.Or(opts.MaxConcurrency, 1)
	opts.CallbackDeadline = cmp.Or(opts.CallbackDeadline, 3*time.Second)
	opts.History = cmp.Or(opts.History, defaultHistory)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the local Discord: %w", err)
	}
	bot := &User{ID: stableID("application", 0, "Parlor"), Name: "Parlor", Bot: true}
	s := &Server{
		opts:       opts,
		host:       listener.Addr().String(),
		token:      base64.RawURLEncoding.EncodeToString([]byte(bot.ID.String())) + ".Glocal." + rand.Text() + rand.Text()[:12],
		bot:        bot,
		closed:     make(chan struct{}),
		users:      map[ID]*User{bot.ID: bot, owner.ID: owner},
		guilds:     map[ID]*Guild{},
		channels:   map[ID]*Channel{},
		roles:      map[ID]*Role{},
		locales:    map[ID]string{},
		installs:   opts.Portal.settings(),
		installers: map[ID]bool{},
		commands:   map[ID][]Command{},
		tokens:     newRecent[string, *grant](keptTokens),
		nonces:     newRecent[string, *Message](keptNonces),
		files:      newRecent[ID, Attachment](keptFiles),
		conns:      map[*conn]struct{}{},
		sessions:   map[string]*session{},
		limited:    opts.RateLimits,
	}
	s.SetNetwork(Network{})
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	s.running.Go(func() { _ = s.http.Serve(listener) }) // ends at Close
	return s, nil
}

// APIURL is the base of the REST API, without a version: http://127.0.0.1:PORT/api.
func (s *Server) APIURL() string { return "http://" + s.host + "/api" }

// Token is the bot's token, without the "Bot " prefix.
func (s *Server) Token() string { return s.token }

// Bot is the application's own user.
func (s *Server) Bot() *User { return s.bot }

// Close drops every connection and ends every wait. It may be called twice.
func (s *Server) Close() {
	s.mu.Lock()
	if !s.isClosed() {
		close(s.closed)
	}
	for c := range s.conns {
		c.drop()
	}
	s.mu.Unlock()
	_ = s.http.Close() // fails only if the listener is closed already
	s.running.Wait()
}

func (s *Server) isClosed() bool {
	select {
	case <-s.closed:
		return true
	default:
		return false
	}
}

// Changed returns a channel that is closed at the next change to any message,
// command, counter or connection.
func (s *Server) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changed.next()
}

// Wait returns once done does. It asks at once and after every change; done may
// call the server. To watch one channel under load, use [Seat.Wait].
func (s *Server) Wait(ctx context.Context, done func() bool) error {
	return s.await(ctx, &s.changed, done)
}

func (s *Server) await(ctx context.Context, change *signal, done func() bool) error {
	for {
		s.mu.Lock()
		next := change.next()
		s.mu.Unlock()
		if done() {
			return nil
		}
		select {
		case <-next:
		case <-s.closed:
			return ErrClosed
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// A signal wakes all who wait for a change, and costs nothing when nobody does.
// The server's lock guards it.
type signal struct{ waiting chan struct{} }

func (g *signal) next() <-chan struct{} {
	if g.waiting == nil {
		g.waiting = make(chan struct{})
	}
	return g.waiting
}

func (g *signal) fire() {
	if g.waiting != nil {
		close(g.waiting)
		g.waiting = nil
	}
}
