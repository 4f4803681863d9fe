package admin

import (
	"context"
	"fmt"
	"strconv"
	"strings"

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
	maxLogPages = 50
	// logPageBytes is about what a phone shows without scrolling.
	logPageBytes = 1200
	logControl   = "log"
)

func (a *Admin) logCommand() command.Command {
	return command.Command{Name: "log", About: text.New("about.log"), Route: request.ForManager(a.showLog), Options: []command.Option{
		{Type: command.Number, Name: "page", About: text.New("about.log_page"), Min: 1, Max: maxLogPages},
	}}
}

func (a *Admin) showLog(ctx context.Context, r *request.Request) error {
	actions, err := a.Store.Audit.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	if len(actions) == 0 {
		r.Tell(text.New("log.empty"))
		return nil
	}
	var pages []string
	for _, action := range actions {
		line := r.Say(actionLine(action))
		if last := len(pages) - 1; last >= 0 && len(pages[last])+len(line) < logPageBytes {
			pages[last] += "\n" + line
		} else {
			pages = append(pages, line)
		}
	}
	typed, _ := strconv.Atoi(r.Option("page"))
	number := min(max(typed, r.Control.Round, 1), len(pages))
	card := panel.New(r, text.New("log.title"), text.Verbatim(pages[number-1]))
	var turn []screen.Button
	if number > 1 {
		turn = append(turn, screen.Control{Game: logControl, Round: number - 1}.Button(r.Say(text.New("log.newer")), screen.Plain))
	}
	if number < len(pages) {
		turn = append(turn, screen.Control{Game: logControl, Round: number + 1}.Button(r.Say(text.New("log.older")), screen.Plain))
	}
	if card.Buttons(turn...); r.Control.Game == logControl {
		r.Replace(card)
	} else {
		r.Send(card)
	}
	return nil
}

func actionLine(action audit.Action) text.Message {
	typed := []string{"`/" + action.Command + "`"}
	for _, option := range action.Options {
		typed = append(typed, strings.TrimSuffix(option[0]+":"+option[1], ":"))
	}
	at, what := format.Time(action.At), strings.Join(typed, " ")
	if action.Target.ID == 0 {
		return text.New("log.action").With("Time", at).Nest("By", person(action.By)).With("Command", what)
	}
	return text.New("log.action_on").With("Time", at).Nest("By", person(action.By)).With("Command", what).Nest("Target", person(action.Target))
}

// person adds a mention to the name, since anybody can take another's name.
func person(player model.Player) text.Message {
	if player.ID == 0 {
		return format.Name("")
	}
	return text.New("log.person").Nest("Name", format.Name(player.Name)).With("Mention", fmt.Sprintf("<@%d>", player.ID))
}
