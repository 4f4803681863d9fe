package discord

import (
	"context"
	"fmt"
	"net"
	"net/url"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const maxEventBytes = 64 << 20

// dial opens a websocket to the gateway, through the same proxy as REST calls.
func (c *Client) dial(ctx context.Context, address string) (*websocket.Conn, error) {
	target, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	target.RawQuery = "v=" + discordgo.APIVersion + "&encoding=json"

	// The dialer heeds ctx only until it has a socket, not while it upgrades it.
	keep := func() bool { return true }
	dialer := websocket.Dialer{
		Proxy:            c.transport.Proxy,
		TLSClientConfig:  c.gatewayTLS,
		HandshakeTimeout: c.timing.handshake,
		ReadBufferSize:   bufferBytes,
		NetDialContext: func(dialing context.Context, network, address string) (net.Conn, error) {
			conn, err := c.transport.DialContext(dialing, network, address)
			if err == nil {
				keep = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn, err
		},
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
