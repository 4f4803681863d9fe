// Package model holds the values that games make and storage keeps. Their JSON is a
// stored format.
package model

// A Player is a person and their last known display name. Both are zero for one who
// has asked to be forgotten.
type Player struct {
	ID   uint64 `json:"id,string"`
	Name string `json:"name"`
}

// A Word is a word or phrase to guess, and its hint if any.
type Word struct {
	Text string `json:"word"`
	Hint string `json:"hint,omitempty"`
}
