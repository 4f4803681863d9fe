package main

import (
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// This file holds all that the players know of how a hangman board looks.

// offersLetters reports whether a message, which may be nil, has letters left to play.
func offersLetters(m *localdiscord.Message) bool { return m != nil && len(m.Letters()) > 0 }

// isLive reports whether a message is a public board that can be played on.
func isLive(m *localdiscord.Message) bool { return m.PrivateTo == nil && offersLetters(m) }

// showing matches a board on which a letter has been played.
func showing(letter string) func(*localdiscord.Message) bool {
	return func(m *localdiscord.Message) bool { return isLive(m) && !m.Offers(letter) || isFinal(m) }
}

func isFinal(m *localdiscord.Message) bool     { return says(m, "The word was") }
func isUnderWay(m *localdiscord.Message) bool  { return says(m, "lives left") }
func isPastLimit(m *localdiscord.Message) bool { return says(m, "No more points today") }

func says(m *localdiscord.Message, phrase string) bool { return strings.Contains(m.Text(), phrase) }
