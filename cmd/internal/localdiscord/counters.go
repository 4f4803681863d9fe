package localdiscord

import "slices"

// Counters tell what the bot has done since the server started.
type Counters struct {
	REST        int // calls to the API
	Global      int // those of them that count toward the global limit
	FollowUps   int // those of them that ask for a further message with an interaction's token
	Invalid     int // answers of 401, 403 and 429, which count toward a ban
	RateLimited int // answers of 429

	Connections   int // gateway sockets opened
	Identifies    int // identifies with the right token, accepted or not
	Resumes       int // sessions resumed
	StrayResumes  int // those of them that did not use resume_gateway_url
	Registrations int // bulk overwrites of commands

	Interactions int // interactions made by players
	Pending      int // those waiting for a callback now
	Unanswered   int // those whose deadline passed
	Repeated     int // callbacks to an interaction that had one

	AuthorizedDownloads int // requests for an attachment that gave away an Authorization header
}

// Counters returns the counts so far.
func (s *Server) Counters() Counters {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counters
}

// A Violation is something that no correct bot sends, whatever state Discord is
// in. It holds no token.
type Violation struct {
	Route   string // such as "POST /channels/{channel}/messages", or "gateway"
	Problem string
}

func (v Violation) String() string { return v.Route + ": " + v.Problem }

// Violations returns the first hundred violations.
func (s *Server) Violations() []Violation {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

func (s *Server) violate(route, problem string) {
	if len(s.violations) < keptViolations {
		s.violations = append(s.violations, Violation{route, problem})
	}
}
