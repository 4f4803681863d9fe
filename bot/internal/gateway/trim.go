package gateway

import (
	"bytes"
	"fmt"

	"github.com/tidwall/gjson"
)

// fields names what is kept of an object, and in turn of each value. A value
// with nil fields is kept whole.
type fields map[string]fields

// wanted lists the events that the bot reads, and what discordgo gets to decode
// of each. The rest is costly to decode, or breaks it: it zeroes an event that
// holds a component unknown to it, and panics at a null among a server's channels.
var wanted = map[string]fields{
	"INTERACTION_CREATE": {
		"id": nil, "application_id": nil, "type": nil, "token": nil, "guild_id": nil, "channel_id": nil,
		"app_permissions": nil, "locale": nil, "guild_locale": nil,
		"user":    userFields,
		"member":  {"nick": nil, "roles": nil, "permissions": nil, "user": userFields},
		"message": {"id": nil, "flags": nil},
		"data": {
			"id": nil, "name": nil, "type": nil, "options": nil, "custom_id": nil, "component_type": nil, "values": nil,
			"resolved": {"users": nil, "members": nil, "attachments": nil},
		},
	},
	"MESSAGE_CREATE": {
		"id": nil, "guild_id": nil, "channel_id": nil, "type": nil, "flags": nil, "content": nil,
		"author":             userFields,
		"member":             {"nick": nil},
		"message_reference":  {"message_id": nil},
		"referenced_message": {"author": {"id": nil}},
	},
	"READY":          {"session_id": nil, "guilds": {"id": nil}},
	"RESUMED":        {},
	"GUILD_CREATE":   {"id": nil},
	"GUILD_DELETE":   {"id": nil, "unavailable": nil},
	"CHANNEL_DELETE": {"id": nil, "guild_id": nil},
	"THREAD_DELETE":  {"id": nil, "guild_id": nil},
}

var userFields = fields{"id": nil, "username": nil, "global_name": nil, "bot": nil}

// An event is a dispatch as Discord sent it. Any other payload has no name.
type event struct {
	name     string
	sequence int64
	// data is empty unless the event is wanted.
	data string
}

// trim returns the event in a payload, and the payload that discordgo is to see.
// Of an unwanted event discordgo sees only the sequence number, which its heartbeats
// need. Decoding the event for each of our own edits would cost more than the move did.
func trim(payload []byte) (event, []byte) {
	e := event{name: gjson.GetBytes(payload, "t").Str}
	if e.name == "" {
		return e, payload
	}
	e.sequence = gjson.GetBytes(payload, "s").Int()
	keep, ok := wanted[e.name]
	if !ok {
		return e, sequenceOnly(e.sequence)
	}
	data := gjson.GetBytes(payload, "d")
	// discordgo would decode a server or a channel with no id to a nil pointer.
	if _, needsID := keep["id"]; needsID && !data.Get("id").Exists() {
		return e, sequenceOnly(e.sequence)
	}
	e.data = data.Raw
	trimmed := fmt.Appendf(make([]byte, 0, usualTrimmedBytes), `{"op":0,"s":%d,"t":%q,"d":`, e.sequence, e.name)
	return e, append(keep.appendKept(trimmed, data), '}')
}

const usualTrimmedBytes = 1 << 10

// appendKept appends what is kept of an object, or of each object in an array.
func (f fields) appendKept(out []byte, value gjson.Result) []byte {
	switch {
	case f == nil:
		return append(out, value.Raw...)
	case value.IsObject():
		out = append(out, '{')
		for key, inner := range value.ForEach {
			if keep, ok := f[key.Str]; ok {
				out = append(append(out, key.Raw...), ':')
				out = append(keep.appendKept(out, inner), ',')
			}
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	case value.IsArray():
		out = append(out, '[')
		for _, element := range value.ForEach {
			if element.IsObject() {
				out = append(f.appendKept(out, element), ',')
			}
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	}
	return append(out, "null"...)
}

// sequenceOnly is a dispatch that does nothing but set the Session's sequence.
func sequenceOnly(sequence int64) []byte { return fmt.Appendf(nil, `{"op":0,"s":%d}`, sequence) }
