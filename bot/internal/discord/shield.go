package discord

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// shielded heads the name of an event that discordgo is not to recognize.
const shielded = "SHIELDED_"

// fragile are the events that discordgo acts on before any handler does. A null
// in one makes it panic on a goroutine of its own, where nothing can recover.
var fragile = []string{"READY", "GUILD_CREATE", "GUILD_UPDATE", "VOICE_STATE_UPDATE", "VOICE_SERVER_UPDATE"}

// shield renames a fragile event, so that discordgo passes it on undecoded. Any
// other payload is returned as it is, and nearly always without being parsed.
func shield(payload []byte) []byte {
	if !slices.ContainsFunc(fragile, func(name string) bool { return bytes.Contains(payload, []byte(name)) }) {
		return payload
	}
	event := lenient[discordgo.Event](payload)
	if !slices.Contains(fragile, event.Type) {
		return payload
	}
	if event.RawData == nil {
		event.RawData = []byte("null")
	}
	return fmt.Appendf(nil, `{"op":%d,"s":%d,"t":%q,"d":%s}`, event.Operation, event.Sequence, shielded+event.Type, event.RawData)
}
