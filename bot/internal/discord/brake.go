package discord

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Discord bans an address for 10,000 invalid requests in ten minutes. Calls with the bot's
// token stop after invalidForBot of their own have been refused. Answers to players go on
// until invalidForAll calls of any kind have been.
const (
	invalidWindow = 10 * time.Minute
	invalidForBot = 1000
	invalidForAll = 5000
)

// A brake stops calls that could only bring on a ban of the bot's address, or
// prolong one. It is not safe for concurrent use.
type brake struct {
	log *slog.Logger
	// revoked is closed by the first 401.
	revoked chan struct{}
	revoke  func()

	invalid, invalidAsBot recentCount
	bannedUntil           time.Time
	// banned is true from a ban until a call gets through again.
	banned bool
	// banPauses space the tries during a ban whose end Discord does not give.
	banPauses backoff.ExponentialBackOff
}

func newBrake(log *slog.Logger) brake {
	revoked := make(chan struct{})
	return brake{log: log, revoked: revoked, revoke: sync.OnceFunc(func() { close(revoked) }), banPauses: Pauses(5*time.Second, 5*time.Minute)}
}

// check refuses a call that should not be made. A ban that ends within wait is
// left for the caller to wait out.
func (b *brake) check(a access, wait time.Duration) error {
	if a == asBot {
		select {
		case <-b.revoked:
			return ErrUnauthorized
		default:
		}
	}
	if left := time.Until(b.bannedUntil); left > wait {
		return fmt.Errorf("%w: it is blocking this address; the next try is in %v", ErrUnavailable, left.Round(time.Second))
	}
	all, asBots := b.invalid.within(invalidWindow), b.invalidAsBot.within(invalidWindow)
	if all >= invalidForAll || a == asBot && asBots >= invalidForBot {
		return fmt.Errorf("%w: holding back after %d refused requests in ten minutes", ErrUnavailable, all)
	}
	return nil
}

func (b *brake) note(a access, resp response) {
	if resp.status == http.StatusUnauthorized && a == asBot {
		b.revoke()
	}
	if resp.invalid() {
		b.invalid.add()
		if a == asBot {
			b.invalidAsBot.add()
		}
	}
	switch {
	case time.Now().Before(b.bannedUntil): // This call left before the ban was known.
	case resp.addressBanned():
		pause := cmp.Or(resp.headerSeconds("Retry-After"), b.banPauses.NextBackOff())
		b.bannedUntil = time.Now().Add(pause)
		if !b.banned {
			b.banned = true
			b.log.Error("Discord is blocking this machine's IP address for too many requests, so the bot cannot answer until that ends. "+
				"If other bots share the address, move to one of your own", "retry_in", pause.Round(time.Second))
		}
	case resp.status != 0:
		b.banned = false
		b.banPauses.Reset()
	}
}

// A recentCount counts the occurrences within a window.
type recentCount []time.Time

func (t *recentCount) add() { *t = append(*t, time.Now()) }

// within forgets the occurrences that are older than window, and counts the rest.
func (t *recentCount) within(window time.Duration) int {
	for len(*t) > 0 && time.Since((*t)[0]) >= window {
		*t = (*t)[1:]
	}
	return len(*t)
}
