package engine

import (
	"time"

	"parlor/games/text"
)

// A Schedulable is what a server can have started by the clock. Start takes its
// Name, with no player.
type Schedulable struct {
	Name    string
	Title   text.Message
	Options []Option
	// Lead is how long before its time an event opens its lobby.
	Lead time.Duration
	// Continuous tells that it has no time: each match follows the end of the last.
	Continuous bool
}

// EventLead is the usual Lead.
const EventLead = 10 * time.Minute

// Schedulables returns the Schedule of each game that has one, with the name and the
// title of its command. One that declares no options has the command's.
func (ks Kinds) Schedulables() (list []Schedulable) {
	for _, k := range ks {
		if k.Schedule == nil {
			continue
		}
		s := *k.Schedule
		if s.Options == nil {
			s.Options = k.Options
		}
		s.Name, s.Title = k.Name, k.Title
		list = append(list, s)
	}
	return list
}
