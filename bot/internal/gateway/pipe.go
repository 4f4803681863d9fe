package gateway

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// From RFC 6455.
const (
	acceptSuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
	finalBit     = 0x80
	lengthBits   = 0x7f
	length16     = 126
	length64     = 127
)

// A pipe is the socket that a discordgo Session believes to be the gateway. It
// plays the server's side of a websocket in memory, on the Session's own
// goroutines, and deals in whole payloads at its other end.
type pipe struct {
	// Conn is the real socket, and supplies only the addresses.
	net.Conn
	receive func() ([]byte, error)
	send    func([]byte)
	hangUp  func()

	upgraded bool
	// header and payload are what the Session has yet to read.
	header, payload []byte
	scratch         [10]byte
}

// attach makes s connect to the pipe, which is the only way in that it offers.
func (p *pipe) attach(s *discordgo.Session) {
	s.Client = &http.Client{Transport: pipeLocator{}}
	s.Dialer = &websocket.Dialer{
		NetDialContext: func(context.Context, string, string) (net.Conn, error) { return p, nil },
	}
}

// A pipeLocator answers the Session's one REST call, for the gateway's address.
type pipeLocator struct{}

func (pipeLocator) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{
		StatusCode: http.StatusOK,
		Body:       io.NopCloser(strings.NewReader(`{"url":"ws://pipe.invalid"}`)),
	}, nil
}

// Read gives each payload as one text frame.
func (p *pipe) Read(b []byte) (int, error) {
	if len(p.header)+len(p.payload) == 0 {
		payload, err := p.receive()
		if err != nil {
			return 0, io.EOF
		}
		p.header = append(p.scratch[:0], finalBit|websocket.TextMessage, length64)
		p.header, p.payload = binary.BigEndian.AppendUint64(p.header, uint64(len(payload))), payload
	}
	n := copy(b, p.header)
	m := copy(b[n:], p.payload)
	p.header, p.payload = p.header[n:], p.payload[m:]
	return n + m, nil
}

// Write takes the upgrade request, and then frames. Each comes whole, because
// Discord's limit on a payload is the size of the websocket's write buffer.
func (p *pipe) Write(b []byte) (int, error) {
	switch {
	case !p.upgraded:
		p.upgraded = true
		return len(b), p.upgrade(b)
	case b[0] == finalBit|websocket.TextMessage:
		p.send(unmask(b))
	default: // a close frame
		p.hangUp()
	}
	return len(b), nil
}

func (p *pipe) upgrade(request []byte) error {
	req, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(request)))
	if err != nil {
		return err
	}
	accept := sha1.Sum([]byte(req.Header.Get("Sec-Websocket-Key") + acceptSuffix))
	p.header = []byte("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
		"Sec-WebSocket-Accept: " + base64.StdEncoding.EncodeToString(accept[:]) + "\r\n\r\n")
	return nil
}

// unmask returns the payload of a client's frame of under 64 KiB.
func unmask(frame []byte) []byte {
	rest := frame[2:]
	if frame[1]&lengthBits == length16 {
		rest = rest[2:]
	}
	key, payload := rest[:4], bytes.Clone(rest[4:])
	for n := range payload {
		payload[n] ^= key[n%len(key)]
	}
	return payload
}

// The real socket's lifetime and deadlines are not the Session's to set.

func (*pipe) Close() error                     { return nil }
func (*pipe) SetDeadline(time.Time) error      { return nil }
func (*pipe) SetReadDeadline(time.Time) error  { return nil }
func (*pipe) SetWriteDeadline(time.Time) error { return nil }
