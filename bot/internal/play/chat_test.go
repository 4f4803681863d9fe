package play

import (
	"testing"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
)

func TestOnlyAPersonsMessageIsAGuess(t *testing.T) {
	const parlor, person, otherBot = 1, 2, 3
	s := New(Config{App: discord.Application{BotID: parlor}, Painter: &paint.Painter{}})
	for name, chat := range map[string]discord.Chat{
		"a reply to a board": {Guild: 10, Channel: 11, Text: "e", ReplyTo: 12, ReplyToAuthor: parlor},
		"a bare letter":      {Guild: 10, Channel: 11, Text: "e"},
		"a mention":          {Guild: 10, Channel: 11, Text: "<@1> e"},
		"a direct message":   {Channel: 11, Text: "e"},
	} {
		for author, want := range map[discord.User]bool{{ID: person}: true, {ID: otherBot, Bot: true}: false, {ID: parlor, Bot: true}: false} {
			chat.Author = author
			if r, _ := s.Chat(&chat); (r != nil) != want {
				t.Errorf("%s by %+v: a guess is %v, want %v", name, author, r != nil, want)
			}
		}
	}
}
