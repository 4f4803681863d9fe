package model

import "time"

// CareerOf names the memo that holds a player's Career.
func CareerOf(player uint64) Name { return Name{Player: player, Label: "level, badges and trophies"} }

// A Career is what one player has earned in one server besides points. Its JSON is a
// stored format.
type Career struct {
	Experience int `json:"experience"`
	// Progress tells how far the player is toward each badge, by its key.
	Progress map[string]int `json:"badges,omitempty"`
	// Trophies counts the events that they have won, by kind.
	Trophies map[string]int `json:"trophies,omitempty"`
	// Run is the puzzles that they have solved in a row, or -1 after a loss.
	Run int `json:"run,omitempty"`
	// Losses counts the puzzles that they have lost, and so tells one run from the next.
	Losses int `json:"losses,omitempty"`
	// LastDay is the last date on which they played, and Games counts its games by kind.
	LastDay time.Time      `json:"last_day,omitzero"`
	Games   map[string]int `json:"games_that_day,omitempty"`
}

// NewCareer returns an empty career whose maps can be written to.
func NewCareer() Career {
	return Career{Progress: map[string]int{}, Trophies: map[string]int{}, Games: map[string]int{}}
}

// A Gain is what one game added to a Career. It is kept in the player's history, so that
// a void can take it back. Its JSON is a stored format.
type Gain struct {
	Player uint64 `json:"-"`
	// Event names the game if what ended is a whole event, which has no Result.
	Event string `json:"-"`

	Experience int    `json:"experience"`
	Trophy     string `json:"trophy,omitempty"`
	Steps
	// RunAfter is set if the game added to the Run. It is the career's Losses at the time.
	RunAfter *int `json:"run_after,omitempty"`
}

// Steps are what one game added to the Progress toward badges, by their keys.
type Steps struct {
	// Counts are added to a number. Bits are set in a badge that collects different things.
	Counts map[string]int `json:"badges,omitempty"`
	Bits   map[string]int `json:"collected,omitempty"`
}

// Correct takes a voided game's gain out of the career, or puts it back. A badge that
// loses a step is earned again by the next game that counts for it.
func (c *Career) Correct(gain Gain, voided bool) {
	times := 1
	if voided {
		times = -1
	}
	c.Experience += times * gain.Experience
	if gain.Trophy != "" {
		c.Trophies[gain.Trophy] += times
	}
	if gain.RunAfter != nil && *gain.RunAfter == c.Losses {
		c.Run += times
	}
	for key, count := range gain.Counts {
		c.Progress[key] += times * count
	}
	for key, bits := range gain.Bits {
		if voided {
			c.Progress[key] &^= bits
		} else {
			c.Progress[key] |= bits
		}
	}
}
