// Package discord is the bot's whole view of Discord: events in, messages out.
//
// It is built on discordgo and makes up for what that library leaves open. A
// [Client] makes REST calls within Discord's rate limits, retries them without
// posting twice, and reports failures as a few sentinel errors. A [Gateway]
// keeps shards connected and hands their events to [Handlers].
//
// No error or log line from this package holds the bot's token, an
// interaction's token or a signed URL.
package discord
