package command

import "parlor/games/screen"

// shortcutControl names the buttons that stand for a command.
const shortcutControl = "open"

// Shortcut returns a control that runs a command with no options, such as "parlor setup".
// It takes the command's own route, and so needs the same permissions.
func Shortcut(path string) screen.Control { return screen.Control{Game: shortcutControl, Arg: path} }
