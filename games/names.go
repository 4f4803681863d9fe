package games

import "parlor/games/internal/layout"

// PlayerNames makes the names on one screen safe to put in text, about width columns
// wide, and no two of them alike. A blank name stays blank.
func PlayerNames(names []string, width int) []string { return layout.Names(names, width) }
