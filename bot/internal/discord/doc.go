// Package discord calls Discord's REST API, and reads discordgo's events into
// the few facts that the bot needs.
//
// discordgo supplies the payloads and makes each request. A [Client] adds what
// it leaves open: it keeps calls within Discord's rate limits, retries them
// without posting twice, and reports failures as a few sentinel errors.
//
// No error or log line from this package holds the bot's token, an
// interaction's token or a signed URL.
//
// The limiter admits calls at an even pace, most urgent first, and gives [Live] at least
// every fourth call. Each call has its own short-lived Session, because discordgo never
// frees a rate-limit bucket, and queues unrelated calls in one.
//
// Whatever the library lacks or fails on is read from raw JSON: an interaction's
// channel, context and installs, the channels and roles that were picked, a modal's
// fields, a message's controls, and the answers to REST calls.
//
// Discord matches a nonce against all of the bot's recent posts, so [Client.Post] makes
// it from the channel and the post's cause. If the message that comes back has other
// components than were sent, it is an earlier post, and is brought up to date. Each edit
// clears content and embeds, which converts a message from an older release.
package discord
