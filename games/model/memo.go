package model

import "time"

// A Name identifies a slot or a memo within a server. Any part may be zero.
type Name struct {
	Channel uint64 `json:"channel,omitempty"`
	Player  uint64 `json:"player,omitempty"`
	Other   uint64 `json:"other,omitempty"`
	Label   string `json:"label"`
	// Session, which stands alone, names the one memo that a match leaves about its players.
	Session uint64 `json:"-"`
}

// A Memo is a small piece of JSON that outlives a match: a channel's recent words, a
// day's puzzle, a player's streak, a night's report. Its value names nobody. Players
// appear only in its Name and its Parts, where they can be found and forgotten.
type Memo struct {
	Name Name
	// Was is the value that the move read, or nil. If the stored one differs by the
	// time that the move is saved, the move is played again.
	Was, Value []byte
	// Amend, if set, takes the place of both: it is given the stored value as the
	// move is saved, and returns the next.
	Amend func(was []byte) []byte
	// Parts are allowed only in a memo that is named by a Session, which must expire.
	Parts []Part
	// Expires is when the memo goes; zero is never. Forgetting a player leaves the
	// memos that expire, so that it resets no limit. It finds the others by Player
	// alone, so a memo that also names a Channel or an Other must expire.
	Expires time.Time
}

// A Part is one player's share of a Memo. It is zero once they are forgotten.
type Part struct {
	Player Player `json:"player"`
	// Data is JSON, or nil. A player's export shows it.
	Data []byte `json:"data"`
}
