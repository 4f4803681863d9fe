package localdiscord

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"regexp"
	"strings"
)

const maxRequestSize = 25 << 20

var userAgentPattern = regexp.MustCompile(`^DiscordBot \(\S+, \S+\)`)

// access is what a route asks of its caller.
type access int

const (
	public    access = iota
	botToken         // the Authorization header
	pathToken        // an interaction's token; exempt from the global limit
)

type route struct {
	pattern string
	access  access
	serve   server
}

type server func(*Server, *call) response

// locked serves a call under the server's lock.
func locked(serve server) server {
	return func(s *Server, c *call) response {
		s.mu.Lock()
		defer s.mu.Unlock()
		return serve(s, c)
	}
}

// withBody reads and checks a call's body outside the lock, and then serves it under the lock.
func withBody[T any](read func(*call, *form) T, serve func(*Server, *call, T) response) server {
	return func(s *Server, c *call) response {
		var f form
		body := read(c, &f)
		if f.err != nil {
			return refuse(f.err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		return serve(s, c, body)
	}
}

// apiRoutes are those that Parlor and discordgo call. Any other is a violation.
var apiRoutes = []route{
	{"GET /gateway", public, locked((*Server).getGateway)},
	{"GET /gateway/bot", botToken, locked((*Server).getGatewayBot)},
	{"GET /users/@me", botToken, locked((*Server).getUser)},
	{"GET /users/@me/guilds", botToken, locked((*Server).getOwnGuilds)},
	{"POST /users/@me/channels", botToken, withBody(readRecipient, (*Server).createDM)},
	{"GET /applications/@me", botToken, locked((*Server).getApplication)},
	{"PATCH /applications/@me", botToken, withBody(readInstalls, (*Server).patchApplication)},
	{"GET /oauth2/applications/@me", botToken, locked((*Server).getApplication)},
	{"GET /applications/{app}/commands", botToken, locked((*Server).getCommands)},
	{"PUT /applications/{app}/commands", botToken, withBody(readCommands, (*Server).putCommands)},
	{"POST /applications/{app}/commands", botToken, withBody(readCommand, (*Server).postCommand)},
	{"POST /applications/{app}/guilds/{guild}/commands", botToken, withBody(readCommand, (*Server).postCommand)},
	{"GET /applications/{app}/guilds/{guild}/commands", botToken, locked((*Server).getCommands)},
	{"PUT /applications/{app}/guilds/{guild}/commands", botToken, withBody(readCommands, (*Server).putCommands)},
	{"GET /guilds/{guild}", botToken, locked((*Server).getGuild)},
	{"GET /guilds/{guild}/members/{user}", botToken, locked((*Server).getMember)},
	{"PUT /guilds/{guild}/members/{user}/roles/{role}", botToken, locked((*Server).setMemberRole)},
	{"DELETE /guilds/{guild}/members/{user}/roles/{role}", botToken, locked((*Server).setMemberRole)},
	{"GET /channels/{channel}", botToken, locked((*Server).getChannel)},
	{"POST /channels/{channel}/messages", botToken, withBody(postShape.read, (*Server).postMessage)},
	{"PATCH /channels/{channel}/messages/{message}", botToken, withBody(editShape.read, (*Server).patchMessage)},
	{"DELETE /channels/{channel}/messages/{message}", botToken, locked((*Server).deleteMessage)},
	{"POST /interactions/{interaction}/{token}/callback", pathToken, withBody(readCallback, (*Server).postCallback)},
	{"POST /webhooks/{app}/{token}", pathToken, withBody(answerShape.read, (*Server).postFollowUp)},
	{"GET /webhooks/{app}/{token}/messages/{message}", pathToken, locked((*Server).getWebhookMessage)},
	{"PATCH /webhooks/{app}/{token}/messages/{message}", pathToken, withBody(editShape.read, (*Server).patchWebhookMessage)},
}

// A call is a request on its way through the server.
type call struct {
	Request
	http    *http.Request
	guild   *Guild   // in its path, if any
	channel *Channel // that it concerns, if any
	grant   *grant   // behind the token in its path, if any
}

func (c *call) id(name string) ID { return parseID(c.http.PathValue(name)) }

func (c *call) isFollowUp() bool {
	return c.grant != nil && c.Method == http.MethodPost && strings.HasPrefix(c.Path, "/webhooks/")
}

// A response is encoded outside the lock, so its body must not change.
type response struct {
	status int
	header http.Header
	body   any
	page   string // HTML, in place of a body
	drop   bool
}

var noContent = response{status: http.StatusNoContent}

func success(body any) response     { return response{status: http.StatusOK, body: body} }
func refuse(err *apiError) response { return response{status: err.status, body: err} }

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, prefix := range []string{"/api/v9", "/api/v10"} {
		for _, rt := range apiRoutes {
			mux.Handle(strings.Replace(rt.pattern, " ", " "+prefix, 1), s.handler(prefix, rt))
		}
	}
	// Its path is not reported, since it could hold a token.
	mux.Handle("/api/", s.handler("/api", route{"an unknown route", public, func(*Server, *call) response {
		return refuse(errNoRoute)
	}}))
	for _, path := range []string{"/gateway", "/gateway/", "/resume", "/resume/"} {
		mux.HandleFunc("GET "+path, s.serveGateway)
	}
	mux.HandleFunc("GET /attachments/{channel}/{id}/{name}", s.serveAttachment)
	return mux
}

func (s *Server) handler(prefix string, rt route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body bytes.Buffer
		body.Grow(int(min(max(r.ContentLength, 0), maxRequestSize)) + bytes.MinRead)
		serve := rt.serve
		if _, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, maxRequestSize)); err != nil {
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); !tooLarge {
				return // the bot went away
			}
			serve = func(*Server, *call) response { return refuse(errTooLarge) }
		}
		// A request that has been sent in full arrives, even if the bot gives it up.
		network := s.network.Load()
		if !s.sleep(network.oneWay()) {
			return
		}
		c := &call{http: r, Request: Request{
			Method: r.Method, Path: strings.TrimPrefix(r.URL.Path, prefix), ContentType: r.Header.Get("Content-Type"), Body: body.Bytes(),
			Channel: parseID(r.PathValue("channel")), Global: rt.access != pathToken,
		}}
		if s.opts.OnRequest != nil {
			s.opts.OnRequest(c.Request)
		}

		res, injection, refused := s.admit(c, rt.access, w.Header())
		if injection != nil {
			res = injection.spoil(r.Context(), func() response { return serve(s, c) })
		} else if !refused {
			res = serve(s, c)
		}
		s.record(rt, res)
		w.Header().Set("Date", s.opts.Now().UTC().Format(http.TimeFormat))
		s.sleep(network.oneWay())
		res.write(w)
	}
}

// admit counts a call, and decides whether it is refused at the door or spoiled.
func (s *Server) admit(c *call, needs access, header http.Header) (res response, in *Injection, refused bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.fire()
	s.counters.REST++
	if c.Global {
		s.counters.Global++
		c.guild, c.channel = s.guilds[c.id("guild")], s.channels[c.Channel]
	} else if c.grant = s.tokens.get(c.http.PathValue("token")); c.grant != nil {
		c.channel = c.grant.channel
	}
	if c.isFollowUp() {
		s.counters.FollowUps++
	}

	if s.faults.down {
		return response{status: http.StatusServiceUnavailable}, nil, true
	}
	if !userAgentPattern.MatchString(c.http.UserAgent()) {
		return refuse(errBadUserAgent), nil, true
	}
	if needs == botToken && (s.faults.revoked || c.http.Header.Get("Authorization") != "Bot "+s.token) {
		return refuse(errUnauthorized), nil, true
	}
	if needs != public && s.limited {
		if res, limited := s.limit(c, header); limited {
			return res, nil, true
		}
	}
	return response{}, s.faults.catch(c), false
}

func (s *Server) record(rt route, res response) {
	if res.status < http.StatusBadRequest {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch res.status {
	case http.StatusTooManyRequests:
		s.counters.RateLimited++
		s.counters.Invalid++
	case http.StatusUnauthorized, http.StatusForbidden:
		s.counters.Invalid++
	}
	if err, ok := res.body.(*apiError); ok && err.violation != "" {
		s.violate(rt.pattern, err.violation)
	}
	s.changed.fire()
}

func (res response) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), res.header)
	switch {
	case res.drop:
		panic(http.ErrAbortHandler) // how net/http is told to cut a connection
	case res.page != "":
		w.Header().Set("Content-Type", "text/html; charset=UTF-8")
		w.WriteHeader(res.status)
		_, _ = io.WriteString(w, res.page) // the bot may have gone
	case res.body != nil:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(res.status)
		_ = json.NewEncoder(w).Encode(res.body) // the bot may have gone
	case res.status == http.StatusNoContent:
		w.WriteHeader(res.status)
	default:
		http.Error(w, http.StatusText(res.status), res.status)
	}
}
