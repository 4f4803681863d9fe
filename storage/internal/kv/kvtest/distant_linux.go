package kvtest

import (
	"io"
	"net"
	"net/url"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Distant returns a URL that reaches the server at location through a proxy on
// loopback, which adds to every round trip.
func Distant(t testing.TB, location string, roundTrip time.Duration) string {
	t.Helper()
	u, err := url.Parse(location)
	if err != nil {
		t.Fatal("the server's location is not a URL")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	address := u.Host
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(client, address, roundTrip)
		}
	}()
	u.Host = listener.Addr().String()
	return u.String()
}

// relay ends when either side hangs up, which is the only failure that matters.
func relay(client net.Conn, address string, delay time.Duration) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.CopyBuffer(delayed{server, delay}, struct{ io.Reader }{client}, make([]byte, 1<<20))
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

type delayed struct {
	to    io.Writer
	delay time.Duration
}

func (d delayed) Write(data []byte) (int, error) {
	// time.Sleep would round up to the next millisecond.
	rest := unix.NsecToTimespec(d.delay.Nanoseconds())
	for unix.Nanosleep(&rest, &rest) != nil {
		continue // A signal interrupted it.
	}
	return d.to.Write(data)
}
