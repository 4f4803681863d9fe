package discord

import (
	"cmp"
	"errors"
	"log/slog"
	"math"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

const (
	defaultAPIURL     = "https://discord.com/api"
	defaultGlobalRate = 50
	// idleConnections lets 256 busy channels each keep two over HTTP/1.1.
	idleConnections = 512
	userAgent       = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ")"
	// silent is below discordgo's lowest log level. Its logger prints to stderr
	// and quotes URLs and payloads.
	silent = discordgo.LogError - 1
)

// Config is what a [Client] needs. Only Token is required.
type Config struct {
	// Token is the bot's token, without the "Bot " prefix.
	Token string
	// APIURL is the REST API without a version, like http://127.0.0.1:8080/api.
	// Empty means Discord's.
	APIURL string
	// GlobalRate is how many requests a second Discord allows the bot. Zero
	// means 50.
	GlobalRate float64
	Log        *slog.Logger
	// Clock is set by the answers to calls. The default starts at the host's time.
	Clock *Clock
	// OnResponse is told the status of each REST attempt, or 0 for a network
	// error. It is called from many goroutines.
	OnResponse func(status int)
	// OnScreen, if set, is told each screen that is about to be sent. It is called
	// from many goroutines.
	OnScreen func(screen.Screen)
}

// A Client calls Discord's REST API. It is safe for concurrent use, and one
// serves all of a process's shards so that they share its rate limits.
type Client struct {
	token      token
	api        *url.URL
	base       string // api with the version, ready for a path
	transport  *http.Transport
	limiter    *limiter
	clock      *Clock
	denials    denials
	duplicates duplicateWatch
	log        *slog.Logger
	onResponse func(status int)
	onScreen   func(screen.Screen)
	timing     timing

	// application and userInstall are as [Client.Application] last read them.
	application atomic.Uint64
	userInstall atomic.Bool
	commandIDs  atomic.Pointer[map[string]ID]
}

// timing holds the waits that tests shorten.
type timing struct {
	retry backoff.ExponentialBackOff
	// attempt bounds one REST exchange, and download one download. callback
	// bounds an interaction's first answer, which is of no use any later.
	attempt, download, callback time.Duration
}

// NewClient checks the configuration. It makes no call.
func NewClient(config Config) (*Client, error) {
	if config.Token == "" || strings.ContainsFunc(config.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the bot token is empty, or holds a space or another character that no token has")
	}
	api, err := url.Parse(strings.TrimRight(cmp.Or(config.APIURL, defaultAPIURL), "/"))
	if err != nil || (api.Scheme != "http" && api.Scheme != "https") || api.Host == "" ||
		api.User != nil || strings.ContainsAny(config.APIURL, "?#") {
		return nil, errors.New("the API URL must look like " + defaultAPIURL)
	}
	if config.GlobalRate < 0 || math.IsNaN(config.GlobalRate) {
		return nil, errors.New("the global rate must be a positive number")
	}
	if config.OnResponse == nil {
		config.OnResponse = func(int) {}
	}
	log := cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if start := time.Now(); config.Clock == nil {
		config.Clock = NewClock(start, func() time.Duration { return time.Since(start) }, log)
	}
	return &Client{
		token: newToken(config.Token),
		api:   api,
		base:  api.String() + "/v" + discordgo.APIVersion,
		transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			TLSHandshakeTimeout: 10 * time.Second,
			MaxIdleConnsPerHost: idleConnections,
			IdleConnTimeout:     90 * time.Second,
			DisableCompression:  true,
			ForceAttemptHTTP2:   true,
			// Every call shares one HTTP/2 connection, so a dead one must be noticed.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second},
		},
		limiter:    newLimiter(cmp.Or(config.GlobalRate, defaultGlobalRate), log),
		clock:      config.Clock,
		log:        log,
		onResponse: config.OnResponse,
		onScreen:   config.OnScreen,
		timing: timing{
			retry:    Pauses(100*time.Millisecond, 2*time.Second),
			attempt:  15 * time.Second,
			callback: 4 * time.Second,
			download: 30 * time.Second,
		},
	}, nil
}

// Close releases the client's idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// Log returns the client's logger, which is never nil.
func (c *Client) Log() *slog.Logger { return c.log }

// NewSession returns a discordgo Session that has the bot's token and logs nothing.
func (c *Client) NewSession() (*discordgo.Session, error) {
	s, err := discordgo.New("Bot " + c.token.reveal())
	if err != nil {
		return nil, err
	}
	s.LogLevel = silent
	return s, nil
}

// Redact removes the bot's token from text that came from elsewhere.
func (c *Client) Redact(text string) string { return c.token.scrub(text) }

// Revoked is closed when Discord first refuses the bot's token.
func (c *Client) Revoked() <-chan struct{} { return c.limiter.brake.revoked }
