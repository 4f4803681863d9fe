package discord

import "github.com/bwmarrin/discordgo"

// A Message is everything that the bot shows in one Discord message. An edit
// replaces the whole of it. Links in it never unfold into previews.
type Message struct {
	Content string
	Rows    []Row
	Files   []File
	// Private makes an interaction's answer or follow-up ephemeral.
	Private bool
	// Ping is the one user whom a mention in Content may notify, if any.
	Ping ID
}

// A Row holds up to five buttons, or one menu.
type Row struct {
	Buttons []Button
	Menu    *Menu
}

// A Button sends its ID when pressed.
type Button struct {
	ID, Label string
	Style     discordgo.ButtonStyle
	Disabled  bool
}

// A Menu lets a person pick one of its choices.
type Menu struct {
	ID, Placeholder string
	Choices         []Choice
}

// A Choice is an entry of a menu, or a suggestion for an option.
type Choice struct{ Label, Value string }

// A File is attached to a message.
type File struct {
	Name, ContentType string
	Data              []byte
}

// A Modal is a pop-up form.
type Modal struct {
	ID, Title string
	Fields    []Field
}

// A Field is one line of text in a Modal.
type Field struct {
	ID, Label, Placeholder string
	Required               bool
	MaxLength              int
}
