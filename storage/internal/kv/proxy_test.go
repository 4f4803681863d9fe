package kv

import (
	"bytes"
	"net"
	"net/url"
	"sync"
	"testing"
)

// A proxy stands between a DB and the tests' server, as a network that fails.
type proxy struct {
	url string

	mu    sync.Mutex
	state proxyState
	links []*link
	// onCommit, if set, is called at the next COMMIT of a group, under mu. The
	// COMMIT is passed on only if it returns true.
	onCommit func(*link) bool
}

type proxyState int

const (
	up     proxyState = iota
	down              // new connections are hung up on
	silent            // new connections are never answered
)

// A link is one connection. A cut one carries nothing, not even a hang-up.
type link struct {
	client, server net.Conn
	cut            bool
}

func newProxy(t *testing.T, location string) *proxy {
	u, err := url.Parse(location)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	server, query := u.Host, u.Query()
	query.Set("sslmode", "disable")
	query.Set("default_query_exec_mode", "cache_describe") // sends every statement's text
	u.Host, u.RawQuery = listener.Addr().String(), query.Encode()
	p := &proxy{url: u.String()}
	t.Cleanup(func() {
		must(t, listener.Close())
		p.set(down, (*link).hangUp)
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.connect(client, server)
		}
	}()
	return p
}

func (p *proxy) connect(client net.Conn, address string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	server, err := net.Dial("tcp", address)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, server: server, cut: p.state == silent}
	if p.state == down {
		l.hangUp()
	}
	p.links = append(p.links, l)
	go p.carry(l, client, server)
	go p.carry(l, server, client)
}

func (p *proxy) carry(l *link, from, to net.Conn) {
	buf := make([]byte, 64<<10)
	for {
		n, err := from.Read(buf)
		p.mu.Lock()
		pass := !l.cut
		// Describing a statement sends its text too, but not the value.
		if p.onCommit != nil && bytes.Contains(buf[:n], []byte("COMMIT\x00")) && bytes.Contains(buf[:n], []byte(tripwire)) {
			pass, p.onCommit = p.onCommit(l), nil
		}
		p.mu.Unlock()
		if pass {
			_, _ = to.Write(buf[:n])
		}
		if err != nil {
			if pass {
				_ = to.Close()
			}
			return
		}
	}
}

// tripwire is a key whose commit sets off onCommit.
const tripwire = "tripwire"

// set changes how new connections fare, and does something to the old ones.
func (p *proxy) set(state proxyState, each func(*link)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state = state
	for _, l := range p.links {
		each(l)
	}
}

func (p *proxy) atCommit(fn func(*link) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.onCommit = fn
}

func (*link) leave()    {}
func (l *link) vanish() { l.cut = true }

func (l *link) hangUp() {
	_ = l.client.Close()
	_ = l.server.Close()
}

// strand hangs up on the client, and leaves the server none the wiser.
func (l *link) strand() {
	l.cut = true
	_ = l.client.Close()
}
