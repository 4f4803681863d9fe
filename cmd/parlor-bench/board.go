package main

import (
	"iter"
	"strings"
	"unicode/utf8"

	"parlor/cmd/internal/localdiscord"
)

// This file holds all that the players know of how a hangman board looks.

// playLetter uses a letter's button, or else its entry in a menu.
func playLetter(seat localdiscord.Seat, board *localdiscord.Message, letter string) (*localdiscord.Interaction, error) {
	if _, isButton := board.Button(letter); isButton {
		return seat.Press(board, letter)
	}
	return seat.Pick(board, letter)
}

// lettersOnOffer yields the letters that can still be played on a message, which may be nil.
func lettersOnOffer(m *localdiscord.Message) iter.Seq[string] {
	return func(yield func(string) bool) {
		if m == nil {
			return
		}
		goOn := func(label string) bool { return utf8.RuneCountInString(label) != 1 || yield(label) }
		for control := range m.Controls() {
			if control.Disabled {
				continue
			}
			if !goOn(control.Label) {
				return
			}
			for _, option := range control.Options {
				if !goOn(option.Label) {
					return
				}
			}
		}
	}
}

func offersLetters(m *localdiscord.Message) bool {
	for range lettersOnOffer(m) {
		return true
	}
	return false
}

func offers(m *localdiscord.Message, letter string) bool {
	for offered := range lettersOnOffer(m) {
		if offered == letter {
			return true
		}
	}
	return false
}

// isLive reports whether a message is a public board that can be played on.
func isLive(m *localdiscord.Message) bool { return m.PrivateTo == nil && offersLetters(m) }

// showing matches a board on which a letter has been played.
func showing(letter string) func(*localdiscord.Message) bool {
	return func(m *localdiscord.Message) bool { return isLive(m) && !offers(m, letter) || isFinal(m) }
}

func isFinal(m *localdiscord.Message) bool     { return says(m, "The word was") }
func isUnderWay(m *localdiscord.Message) bool  { return says(m, "lives left") }
func paidPoints(m *localdiscord.Message) bool  { return says(m, "\nPoints: ") }
func isPastLimit(m *localdiscord.Message) bool { return says(m, "past today's limit") }

func says(m *localdiscord.Message, phrase string) bool { return strings.Contains(m.Text(), phrase) }
