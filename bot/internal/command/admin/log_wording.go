package admin

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage/audit"
	"parlor/storage/schedules"
	"parlor/storage/servers"
)

// describe words an action as the command that was typed, or that could have been. What is
// done to a player, or only by a control, gets a sentence.
func (a *Admin) describe(r *request.Request, action audit.Action) text.Message {
	var first string
	values, typed := map[string]string{}, "`/"+action.Command+"`"
	for _, option := range action.Options {
		first, values[option[0]] = cmp.Or(first, option[0]), option[1]
		typed += " " + option[0] + ":" + option[1]
	}
	which := text.New("log.schedule").With("Number", values["schedule"])
	if values["schedule"] == schedule.Every {
		which = text.New("log.every_schedule")
	}
	entry := "**" + values[first] + "**"
	if values["hint"] != "" {
		entry = r.Say(text.New("entries.line").With("Word", values[first]).With("Hint", values["hint"]))
	}

	switch command := action.Command; {
	case command == "parlor player":
		return doneTo(person(action.Target), values)
	case command == "parlor settings" && first == "reopen":
		return text.New("log.reopen")
	case command == "parlor settings" && values[first] == "", command == "parlor setup":
		return text.New("log.setting").Nest("Setting", a.settingLine(r, first, values[first]))
	case command == "parlor schedule edit":
		return text.New("log.schedule_edit").Nest("Which", which).Nest("Setting", lineOf(a.Schedules.AllSettings(r, new(schedules.Schedule)), first, values[first]))
	case command == "parlor schedule pause" && first == "skip":
		return text.New("log.schedule_skip").Nest("Which", which).Nest("Date", loggedDate(values[first]))
	case command == "parlor schedule pause" && values[first] == schedule.UntilResumed:
		return text.New("log.schedule_pause").Nest("Which", which)
	case command == "parlor schedule pause":
		return text.New("log.schedule_pause_until").Nest("Which", which).Nest("Date", loggedDate(values[first]))
	case command == "parlor schedule resume":
		return text.New("log.schedule_resume").Nest("Which", which)
	case command == "parlor schedule remove" && values["what"] != "":
		return text.New("log.schedule_remove").Nest("Which", which).Nest("Title", schedule.KindOf(values["what"]).Title)
	case command == "parlor pack" && first == "add":
		return text.New("log.entry_add").With("Entry", entry).With("Pack", values["name"])
	case command == "parlor pack" && first == "remove":
		return text.New("log.entry_remove").With("Entry", entry).With("Pack", values["name"])
	case command == "parlor pack":
		return text.New("log.entry_fix").With("Was", values["was"]).With("Entry", entry).With("Pack", values["name"])
	case command == "parlor pack add" && first == "undo":
		return text.New("log.pack_undo").With("Pack", values[first])
	case command == "practice" && values["accents"] == "required":
		return text.New("log.accents_required").With("Pack", values["pack"])
	case command == "practice":
		return text.New("log.accents_optional").With("Pack", values["pack"])
	}
	return text.Verbatim(typed)
}

// doneTo words the options of /parlor player, or of its buttons.
func doneTo(player text.Message, values map[string]string) text.Message {
	points, _ := strconv.Atoi(values["points"])
	switch action := values["action"]; {
	case action == "exclude":
		return text.New("log.exclude").Nest("Target", player)
	case action == "include":
		return text.New("log.include").Nest("Target", player)
	case action == "ban":
		return text.New("log.ban").Nest("Target", player)
	case action == "unban":
		return text.New("log.unban").Nest("Target", player)
	case action == "adjust" && values["game"] != "":
		return text.New("log.adjust_in").Nest("Target", player).With("Points", format.Signed(points)).Nest("Game", format.Title(values["game"]))
	case action == "adjust":
		return text.New("log.adjust").Nest("Target", player).With("Points", format.Signed(points))
	}
	return text.New("log.void").Nest("Target", player).Nest("Game", format.Title(values["void"])).Count(points)
}

func loggedDate(value string) text.Message {
	date, _ := time.Parse(time.DateOnly, value) // Only a date that could be read is logged.
	return format.Day(date)
}

// settingLine words a server's setting, or one of setup's own.
func (a *Admin) settingLine(r *request.Request, name, value string) text.Message {
	if value == "on" || value == "off" {
		return panel.Setting{Label: schedule.KindOf(name).Title, Says: panel.OnOrOff(value == "on")}.Line()
	}
	return lineOf(append(a.Settings(r, new(servers.Settings)), schedule.Settings(r, new(schedules.Schedule))...), name, value)
}

// lineOf gives one of some blank settings a value from the log, which is escaped already.
func lineOf(blank panel.Settings, name, value string) text.Message {
	setting := append(blank.Named(name), panel.Setting{Label: text.Verbatim(name)})[0]
	if value != "" {
		setting.Says = text.Choices(strings.Split(value, ", "))
	}
	return setting.Line()
}
