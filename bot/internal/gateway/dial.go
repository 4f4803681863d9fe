package gateway

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	maxEventBytes = 64 << 20
	dialTime      = 10 * time.Second
)

// dial opens a websocket to the gateway.
func (g *Gateway) dial(ctx context.Context, address string) (*websocket.Conn, error) {
	target, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	target.RawQuery = "v=" + discordgo.APIVersion + "&encoding=json"

	// The dialer heeds ctx only until it has a socket, not while it upgrades it.
	keep := func() bool { return true }
	dialer := g.dialer
	dialer.HandshakeTimeout = g.timing.handshake
	dialer.NetDialContext = func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: dialTime}).DialContext(dialing, network, address)
		if err == nil {
			keep = context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	socket, _, err := dialer.DialContext(ctx, target.String(), nil) //nolint:bodyclose // the body is the socket
	keep()
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	socket.SetReadLimit(maxEventBytes)
	// Echoing a close code, as is the default, would end the session if it is 1000 or 1001.
	socket.SetCloseHandler(func(int, string) error { return nil })
	return socket, nil
}
