package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// The gateway's opcodes.
const (
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	// maxControlBytes is far more than ops 7, 9 and 11 take. Larger payloads are
	// events, and pass unread.
	maxControlBytes = 256
	// bufferBytes holds the usual event, so that it is read in one call.
	bufferBytes = 32 << 10
	// goodbyeTime bounds the sending of a close frame.
	goodbyeTime = 100 * time.Millisecond
)

// Why a connection ended, if not by the network or a close code.
var (
	errReconnect      = errors.New("asked to reconnect")
	errInvalidSession = errors.New("the session is invalid")
	errSilent         = errors.New("the gateway stopped answering")
	errNoHello        = errors.New("the gateway did not start with a valid Hello")
	errAbandoned      = errors.New("discordgo gave up the connection")
)

// A connection stands between one socket to Discord and one discordgo Session.
//
// The Session identifies, sends heartbeats and dispatches events. It never sees
// what it handles badly: op 7 can deadlock it, op 9 makes it identify without
// pause, it ignores close codes and the resume URL, and it ends a resumable
// session by closing with 1000. Whatever goes wrong, the Session finds only
// that its pipe has ended, and the next connection gets a new one.
type connection struct {
	shard  *shard
	socket *websocket.Conn
	// end closes the connection. The first cause is kept.
	end context.CancelCauseFunc
	// greeted is called just before the identify or resume is sent.
	greeted  func()
	greeting sync.Once
	// resume, if any, goes out in place of the Session's identify.
	resume []byte
	// sequence is where the session stood when the connection began.
	sequence int64

	// These belong to whichever goroutine of the Session is reading.
	buffer    bytes.Buffer
	heartbeat time.Duration // zero until Hello
	primed    bool
	up        bool
	// current is the event that the Session is handling.
	current event

	// handling is locked while a handler runs. Once over is true, events are dropped.
	handling sync.Mutex
	over     bool
}

// serve connects to address and handles events until the connection ends. It
// returns the cause, which is never nil.
func (s *shard) serve(ctx context.Context, address string, greeted func()) error {
	socket, err := s.gateway.dial(ctx, address)
	if err != nil {
		return err
	}
	live, end := context.WithCancelCause(ctx)
	defer end(nil)
	c := &connection{shard: s, socket: socket, end: end, greeted: greeted, sequence: s.session.sequence}
	c.expectWithin(s.gateway.timing.handshake)

	closed := make(chan struct{})
	context.AfterFunc(live, func() {
		defer close(closed)
		// Only when the bot stops is there a close frame, which ends the session.
		if ctx.Err() != nil {
			goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
			_ = socket.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(goodbyeTime))
		}
		_ = socket.Close()
	})
	if err := c.open(); err != nil {
		end(err)
	}
	<-closed

	c.handling.Lock()
	defer c.handling.Unlock()
	c.over = true
	return context.Cause(live)
}

// open starts the Session, and returns once it has sent its identify.
func (c *connection) open() error {
	g := c.shard.gateway
	s, err := g.client.NewSession()
	if err != nil {
		return err
	}
	if session := c.shard.session; session.id != "" {
		c.resume = resumePayload(s.Token, session)
	}
	s.ShouldReconnectOnError, s.StateEnabled, s.Compress = false, false, false
	s.SyncEvents = true
	s.ShardID, s.ShardCount = c.shard.id, g.count
	s.Identify.Intents = g.intents
	c.addHandlers(s)
	(&pipe{Conn: c.socket.NetConn(), receive: c.receive, send: c.send, hangUp: func() { c.end(errAbandoned) }}).attach(s)
	return s.Open()
}

// expectWithin gives Discord that long for its next sign of life.
func (c *connection) expectWithin(d time.Duration) {
	_ = c.socket.SetReadDeadline(time.Now().Add(d)) // if the socket is closed, reading will tell
}

// receive returns the next payload for the Session, valid until the next call.
// The Session asks only when it has handled the one before.
func (c *connection) receive() ([]byte, error) {
	if c.heartbeat != 0 && !c.primed {
		// The Session's Open deadlocks if the second payload that it reads is an ack, so
		// it gets a harmless one, which also tells its heartbeats the sequence number.
		c.primed = true
		return sequenceOnly(c.sequence), nil
	}
	payload, err := c.read()
	if err == nil && (c.heartbeat == 0 || len(payload) <= maxControlBytes) {
		err = c.inspect(payload)
	}
	if isTimeout(err) {
		err = errSilent
	}
	if err != nil {
		c.end(err)
		return nil, err
	}
	c.current, payload = trim(payload)
	return payload, nil
}

func isTimeout(err error) bool {
	network, ok := errors.AsType[net.Error](err)
	return ok && network.Timeout()
}

func (c *connection) read() ([]byte, error) {
	if c.buffer.Reset(); c.buffer.Cap() > bufferBytes {
		c.buffer = bytes.Buffer{}
	}
	_, reader, err := c.socket.NextReader()
	if err == nil {
		_, err = c.buffer.ReadFrom(reader)
	}
	return c.buffer.Bytes(), err
}

// inspect returns an error for a payload that ends the connection.
func (c *connection) inspect(payload []byte) error {
	var event *discordgo.Event
	switch err := json.Unmarshal(payload, &event); {
	case err != nil, event == nil:
		return errors.New("the gateway sent something other than a JSON object")
	case event.Operation == opReconnect:
		return errReconnect
	case event.Operation == opInvalidSession:
		if resumable := string(event.RawData) == "true"; resumable {
			return errReconnect
		}
		return errInvalidSession
	case c.heartbeat == 0:
		var hello struct {
			Milliseconds int32 `json:"heartbeat_interval"`
		}
		if event.Operation != opHello || json.Unmarshal(event.RawData, &hello) != nil || hello.Milliseconds <= 0 {
			return errNoHello
		}
		c.heartbeat = time.Duration(hello.Milliseconds) * time.Millisecond
	case event.Operation == opHeartbeatAck && c.up:
		c.expectAck()
	}
	return nil
}

// expectAck gives Discord two heartbeat intervals to acknowledge the next heartbeat.
func (c *connection) expectAck() { c.expectWithin(2 * c.heartbeat) }

// send passes on a payload of the Session's, the first of which is its identify.
func (c *connection) send(payload []byte) {
	c.greeting.Do(func() {
		c.greeted()
		if c.resume != nil {
			payload = c.resume
		}
	})
	// A failure is left for the reader to find, so that a close code that is
	// waiting there is not lost. The read deadline bounds the wait.
	_ = c.socket.WriteMessage(websocket.TextMessage, payload)
}

func resumePayload(token string, s session) []byte {
	type resume struct {
		Token    string `json:"token"`
		Session  string `json:"session_id"`
		Sequence int64  `json:"seq"`
	}
	payload, _ := json.Marshal(struct { // strings and numbers cannot fail
		Op   int    `json:"op"`
		Data resume `json:"d"`
	}{opResume, resume{token, s.id, s.sequence}})
	return payload
}
