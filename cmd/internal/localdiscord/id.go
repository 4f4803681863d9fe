package localdiscord

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// An ID is a snowflake: milliseconds since 2015, shifted left by 22 bits.
type ID uint64

const (
	epochMillis = 1420070400000
	yearMillis  = 365 * 24 * 60 * 60 * 1000
)

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText makes an id a string in JSON, as Discord does.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText reads a decimal id.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not a snowflake", text)
	}
	*id = ID(n)
	return nil
}

// parseID returns 0, which names nothing, for text that is no id.
func parseID(text string) ID {
	n, _ := strconv.ParseUint(text, 10, 64)
	return ID(n)
}

// stableID derives an id dated 2017 to 2021 from a name, so that the same world
// has the same ids in every run. Case makes no difference.
func stableID(kind string, parent ID, name string) ID {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%d/%s", kind, parent, strings.ToLower(name)))
	const first, span = 2 * yearMillis << 22, 5 * yearMillis << 22
	return ID(first + binary.BigEndian.Uint64(sum[:])%span)
}

// UserID returns the id that the person of that name has in every run.
func UserID(name string) ID { return stableID("user", 0, name) }

// GuildID returns the id that the server of that name has in every run.
func GuildID(name string) ID { return stableID("guild", 0, name) }

// nextID returns an id of this moment that is above all before it.
func (s *Server) nextID() ID {
	s.lastID = max(s.lastID+1, ID(max(s.opts.Now().UnixMilli()-epochMillis, 0))<<22)
	return s.lastID
}
