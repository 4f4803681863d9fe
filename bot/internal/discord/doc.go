// Package discord calls Discord's REST API, and reads discordgo's events into
// the few facts that the bot needs.
//
// discordgo supplies the payloads and makes each request. A [Client] adds what
// it leaves open: it keeps calls within Discord's rate limits, retries them
// without posting twice, and reports failures as a few sentinel errors.
//
// No error or log line from this package holds the bot's token, an
// interaction's token or a signed URL.
package discord
