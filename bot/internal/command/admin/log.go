package admin

import (
	"context"
	"strconv"

	"parlor/games/layout"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/audit"
)

const (
	// logControl names the buttons of the log. Their Round is the page that they lead to,
	// from zero, and their Arg is the id of the action to undo, if any.
	logControl  = "log"
	maxLogPages = 50
	// A page fits a phone with about this many rows. An action takes two, and its Undo a third.
	rowsOnAPage, rowsOfAnAction = 12, 2
	// logPageBytes leaves room in a message for the title and a notice.
	logPageBytes = screen.MaxCharacters - 500
)

func (a *Admin) logCommand() command.Command {
	open := func(ctx context.Context, r *request.Request) error {
		number, _ := strconv.Atoi(r.Option("page"))
		return a.showLog(ctx, r, number-1, text.Message{})
	}
	return command.Command{
		Name: "log", About: text.New("about.log"), Route: request.ForManager(open),
		Options:  []command.Option{{Type: command.Number, Name: "page", About: text.New("about.log_page"), Min: 1, Max: maxLogPages}},
		Controls: command.Controls{logControl: panel.Route(request.ForManager(a.useLog))},
	}
}

func (a *Admin) useLog(ctx context.Context, r *request.Request) error {
	if r.Control.Arg != "" {
		return a.undo(ctx, r)
	}
	return a.showLog(ctx, r, r.Control.Round, text.Message{})
}

func (a *Admin) showLog(ctx context.Context, r *request.Request, page int, notice text.Message) error {
	actions, err := a.Store.Audit.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	if len(actions) == 0 {
		r.Tell(text.New("log.empty"))
		return nil
	}
	pages := a.logPages(r, actions)
	page, turn := panel.Turn(r, screen.Control{Game: logControl, Round: page}, len(pages))
	card := panel.New(r, text.New("log.title"), notice)
	card.Add(pages[page]...)
	card.Buttons(turn...)
	panel.Show(r, card)
	return nil
}

// logPages returns each page's parts: a divider, a line and perhaps Undo for each action.
func (a *Admin) logPages(r *request.Request, actions []audit.Action) (pages [][]screen.Part) {
	room, rows := 0, 0
	for _, action := range actions {
		line := r.Say(a.actionLine(r, action))
		parts, height := []screen.Part{screen.Divider{}, screen.Text(line)}, rowsOfAnAction
		if action.CanUndo() && hasRightsFor(r, action.Undo) {
			undo := screen.Control{Game: logControl, Arg: strconv.FormatUint(action.Undo.ID, 10)}
			parts, height = append(parts, screen.Row{Buttons: []screen.Button{panel.Button(r, text.New("undo.button"), undo)}}), height+1
		}
		if height > rows || len(line) >= room {
			pages, room, rows = append(pages, nil), logPageBytes, rowsOnAPage
		}
		pages[len(pages)-1], room, rows = append(pages[len(pages)-1], parts...), room-len(line)-1, rows-height
	}
	return pages
}

func (a *Admin) actionLine(r *request.Request, action audit.Action) text.Message {
	what := a.describe(r, action)
	if action.Undoes {
		what = text.New("log.undid").Nest("Command", what)
	} else if action.Undo.Done {
		what = text.New("log.undone").Nest("Command", what)
	}
	return text.New("log.action").With("Time", format.Time(action.At)).Nest("By", person(action.By)).Nest("Command", what)
}

// person adds a mention to the name, since anybody can take another's name.
func person(player model.Player) text.Message {
	if player.ID == 0 {
		return format.Name("")
	}
	return text.New("log.person").Nest("Name", format.Name(player.Name)).With("Mention", layout.Mention(player.ID))
}
