package localdiscord

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// Gateway opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

// Gateway close codes.
const (
	closeUnknownOpcode     = 4001
	closeDecodeError       = 4002
	closeNotAuthenticated  = 4003
	closeBadToken          = 4004
	closeAuthenticated     = 4005
	closeBadSequence       = 4007
	closeRateLimited       = 4008
	closeTimedOut          = 4009
	closeBadShard          = 4010
	closeMustShard         = 4011
	closeBadVersion        = 4012
	closeBadIntents        = 4013
	closeDisallowedIntents = 4014
)

const (
	heartbeatInterval = 41250 * time.Millisecond
	maxPayload        = 4096
	payloadsInMinute  = 120
	maxBacklog        = 1 << 16 // frames that a bot may leave unread before it is dropped
)

// A frame is one payload to the bot. Its data must not change, because it is
// encoded later, outside the lock.
type frame struct {
	Event    *string `json:"t"`
	Sequence *int64  `json:"s"`
	Op       int     `json:"op"`
	Data     any     `json:"d"`

	closeCode int // if set, the socket is closed instead
}

// A conn is one gateway socket.
type conn struct {
	socket    *websocket.Conn
	outbox    chan *frame
	version   int
	resumeURL bool // it was dialled at resume_gateway_url

	// Guarded by the server's lock.
	session  *session
	closing  bool // what the bot sends is ignored
	sent     window
	asked    int // heartbeats asked for and not yet received
	barriers []*barrier
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.faults.down || s.isClosed() {
		http.Error(w, "Service Unavailable", http.StatusServiceUnavailable)
		return
	}
	upgrader := websocket.Upgrader{WriteBufferSize: 16 << 10}
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	c := &conn{socket: socket, resumeURL: strings.HasPrefix(r.URL.Path, "/resume"), outbox: make(chan *frame, maxBacklog)}
	c.version, _ = strconv.Atoi(r.URL.Query().Get("v"))
	s.conns[c] = struct{}{}
	s.counters.Connections++
	s.greet(c)
	s.changed.fire()
	done := make(chan struct{})
	s.running.Go(func() { c.write(done) })
	s.running.Go(func() {
		defer close(done)
		s.read(c)
	})
}

func (s *Server) greet(c *conn) {
	if c.version != 9 && c.version != 10 {
		s.expel(c, closeBadVersion, "the API version must be 9 or 10")
	} else {
		c.send(frame{Op: opHello, Data: struct {
			Interval int64 `json:"heartbeat_interval"`
		}{heartbeatInterval.Milliseconds()}})
	}
}

func (s *Server) read(c *conn) {
	var err error
	for {
		var data []byte
		if _, data, err = c.socket.ReadMessage(); err != nil {
			break
		}
		s.mu.Lock()
		if !c.closing {
			s.receive(c, data)
		}
		s.changed.fire()
		s.mu.Unlock()
	}
	c.drop()

	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
	c.detach()
	var closed *websocket.CloseError
	if errors.As(err, &closed) && !c.closing &&
		(closed.Code == websocket.CloseNormalClosure || closed.Code == websocket.CloseGoingAway) {
		s.endSession(c)
	}
	s.changed.fire()
}

// receive acts on a payload.
func (s *Server) receive(c *conn, data []byte) {
	var p struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	var (
		sequence int64
		login    login
	)
	err := json.Unmarshal(data, &p)
	switch {
	case err != nil:
	case p.Op == opHeartbeat:
		err = json.Unmarshal(p.Data, &sequence)
	case p.Op == opIdentify || p.Op == opResume:
		err = json.Unmarshal(p.Data, &login)
	}
	switch {
	case err != nil || len(data) > maxPayload:
		s.expel(c, closeDecodeError, "a payload is malformed or over 4096 bytes")
	case !c.withinSendLimit(p.Op):
		s.expel(c, closeRateLimited, "more than 120 payloads in a minute")
	case p.Op == opHeartbeat:
		c.heartbeat(sequence)
	case p.Op == opIdentify || p.Op == opResume:
		s.logIn(c, p.Op, login)
	case p.Op != opPresence:
		s.expel(c, closeUnknownOpcode, fmt.Sprintf("unknown opcode %d", p.Op))
	case c.session == nil:
		s.expel(c, closeNotAuthenticated, "a payload came before identifying")
	}
}

// withinSendLimit counts a payload, unless it is a heartbeat that the server asked for.
func (c *conn) withinSendLimit(op int) bool {
	if op == opHeartbeat && c.asked > 0 {
		c.asked--
		return true
	}
	return c.sent.take(time.Now(), payloadsInMinute, time.Minute)
}

// expel closes a socket over a violation.
func (s *Server) expel(c *conn, code int, problem string) {
	s.violate("gateway", problem)
	s.closeWith(c, code)
}

func (s *Server) closeWith(c *conn, code int) {
	c.detach()
	if code == closeBadToken || code == closeBadSequence || code >= closeTimedOut {
		s.endSession(c)
	}
	c.closing = true
	c.send(frame{closeCode: code})
}

// send queues a frame without blocking.
func (c *conn) send(f frame) {
	select {
	case c.outbox <- &f:
	default:
		c.drop()
	}
}

func (c *conn) write(done <-chan struct{}) {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	for {
		select {
		case <-done:
			return
		case f := <-c.outbox:
			if f.closeCode != 0 {
				c.sayGoodbye(f.closeCode)
				return
			}
			buf.Reset()
			if encoder.Encode(f) != nil || c.socket.WriteMessage(websocket.TextMessage, buf.Bytes()) != nil {
				c.drop()
				return
			}
		}
	}
}

// sayGoodbye leaves the socket open for a moment, since closing it with unread
// input would reset it and could lose the code.
func (c *conn) sayGoodbye(code int) {
	deadline := time.Now().Add(5 * time.Second)
	if c.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), deadline) != nil ||
		c.socket.NetConn().SetReadDeadline(deadline) != nil {
		c.drop()
	}
}

// drop cuts the socket with no close frame.
func (c *conn) drop() { _ = c.socket.Close() }

// detach stops the flow of events to c. Its session keeps them for a resume.
func (c *conn) detach() {
	if c.attached() {
		c.session.conn, c.session.leftAt = nil, c.session.sequence
	}
}

func (c *conn) attached() bool { return c.session != nil && c.session.conn == c }
