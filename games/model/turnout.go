package model

// A Turnout is how many played in an event, such as a game night.
type Turnout struct {
	// Kind is the name of the event's game. It is empty in a move that has no turnout to tell.
	Kind string
	// Players is zero if the event was called off because too few came.
	Players int
}
