package discord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// wanted are the events that the bot reads.
var wanted = []string{
	"INTERACTION_CREATE", "MESSAGE_CREATE", "READY", "RESUMED",
	"GUILD_CREATE", "GUILD_DELETE", "CHANNEL_DELETE", "THREAD_DELETE",
}

// shield keeps discordgo from decoding an event into its own types. It would give
// up at a component that it does not know, panic at a null in a server, and spend
// more on the echo of each edit than the bot spends on the move.
//
// A wanted event has its name put in lower case, in place, so that discordgo
// hands it over raw. Of any other, only the sequence number is passed on.
func shield(payload []byte) []byte {
	name, nameEnd, sequence := peek(payload)
	if name == "" {
		return payload
	}
	start := bytes.LastIndex(payload[:nameEnd], []byte(name))
	if start < 0 || !slices.Contains(wanted, name) {
		return fmt.Appendf(nil, `{"op":0,"s":%d,"t":"ignored"}`, sequence)
	}
	copy(payload[start:], bytes.ToLower([]byte(name)))
	return payload
}

// peek reads no further into a payload than it must. Discord puts the data last.
// The name is empty for anything but an event.
func peek(payload []byte) (name string, nameEnd, sequence int64) {
	decoder := json.NewDecoder(bytes.NewReader(payload))
	_, err := decoder.Token()
	for err == nil && (name == "" || sequence == 0) && decoder.More() {
		switch key, _ := decoder.Token(); key {
		case "t":
			err = decoder.Decode(&name)
			nameEnd = decoder.InputOffset()
		case "s":
			err = decoder.Decode(&sequence)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	return name, nameEnd, sequence
}
