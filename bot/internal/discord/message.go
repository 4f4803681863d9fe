package discord

import "github.com/bwmarrin/discordgo"

// A Message is everything that the bot shows in one Discord message. An edit
// replaces the whole of it. Links in it never unfold into previews.
type Message struct {
	Content string
	// Components are rows of controls. An empty row is left out.
	Components []discordgo.MessageComponent
	Files      []File
	// Private makes an interaction's answer or follow-up ephemeral.
	Private bool
	// Pings are the users whom a mention in Content may notify. Only the first 100 count.
	Pings []ID
	// PingRole is the one role that a mention in Content may notify, if any.
	PingRole ID
}

// A File is attached to a message. Unlike discordgo's, it can be sent again.
type File struct {
	Name, ContentType string
	Data              []byte
}
