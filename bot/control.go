package bot

import (
	"context"
	"strconv"
	"strings"

	"parlor/games"
)

// controlVersion heads every custom id. Messages last for ever, so every version
// that was ever sent must go on being read.
const controlVersion = "1"

// A control is what a custom id says: "1:game:session:round:verb:arg". The bot's
// own controls use a name from ownControls in the place of the game.
type control struct {
	games.Control
	// session is zero for a lasting control.
	session id
}

func (c control) String() string {
	if c.Lasting {
		c.session = 0
	}
	return strings.Join([]string{controlVersion, c.Game, strconv.FormatUint(c.session, 36), strconv.Itoa(c.Round), string(c.Verb), c.Arg}, ":")
}

func parseControl(customID string) (control, bool) {
	parts := strings.SplitN(customID, ":", 6)
	if len(parts) != 6 || parts[0] != controlVersion {
		return control{}, false
	}
	session, sessionErr := strconv.ParseUint(parts[2], 36, 64)
	round, roundErr := strconv.Atoi(parts[3])
	c := games.Control{Game: parts[1], Round: round, Verb: games.Verb(parts[4]), Arg: parts[5], Lasting: session == 0}
	return control{c, session}, sessionErr == nil && roundErr == nil
}

// The names of the bot's own controls.
const (
	pageControl   = "page"
	stopControl   = "stop"
	seasonControl = "season"
	forgetControl = "forget"
	cancelControl = "cancel"
)

var ownControls = map[string]route{
	pageControl:   forServer((*request).turnPage),
	stopControl:   inTurn((*request).stopChosen),
	seasonControl: forAdmin((*request).startSeason),
	forgetControl: {handle: (*request).forget},
	cancelControl: {handle: (*request).cancel},
}

// controlRoute reads the request's custom id, and returns where it leads.
func (r *request) controlRoute() route {
	var known bool
	if r.control, known = parseControl(r.in.Name); !known {
		return refusing("I don't know that control. `/help` lists what I can do.")
	}
	if own, ok := ownControls[r.control.Game]; ok {
		return own
	}
	if form, ok := games.FormFor(r.control.Control); ok {
		return route{handle: func(r *request, _ context.Context) error { r.openForm(form); return nil }}
	}
	// A lasting control waits its turn too, because it may start a game.
	return inTurn((*request).useControl)
}
