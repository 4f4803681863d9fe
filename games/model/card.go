package model

import "time"

// A Card is how well one player knows one word of a pack.
type Card struct {
	// Player is not stored with the rest, because the card is filed under them.
	Player Player `json:"-"`
	Pack   string `json:"pack"`
	// Word is in lower case. It alone ties the card to an entry, so the card outlasts
	// any edit of the pack that keeps the word.
	Word string `json:"word"`
	// Level rises with each right answer that was due, and a miss returns it to zero.
	Level  int       `json:"level"`
	Right  int       `json:"right"`
	Missed int       `json:"missed"`
	Last   time.Time `json:"last"`
	// Due is the date on which the word is to be asked again, as midnight UTC.
	Due time.Time `json:"due"`
}
