package policy

import (
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/storage/servers"
)

// Scene returns how a server's shared screens are drawn.
func Scene(s servers.Settings) engine.Scene {
	return engine.Scene{Look: layout.Look(s.Look), Colour: !s.NoColour, Language: Language(s)}
}
