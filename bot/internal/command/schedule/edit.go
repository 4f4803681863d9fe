package schedule

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// optionsOnPage keeps a page of a game's options within a phone's screen.
const optionsOnPage = 5

// controlOf returns one of a schedule's controls.
func controlOf(name string, schedule schedules.Schedule) screen.Control {
	return screen.Control{Game: name, Arg: strconv.FormatUint(schedule.ID, 10)}
}

// edit answers the controls of one schedule's panel. Their Round is the page that they
// lead to, and page zero is the summary.
func (s *Scheduler) edit(ctx context.Context, r *request.Request) error {
	schedule, err := s.find(ctx, r, r.Control.Arg)
	if err != nil {
		return err
	}
	if r.Control.Verb == "" {
		return s.showPage(ctx, r, schedule)
	}
	return s.settings(r, &schedule).Use(r, "parlor schedule edit", func(given discord.Option) error {
		saved, err := s.save(ctx, r, schedule, given)
		if err != nil {
			return err
		}
		return s.showPage(ctx, r, saved, s.Notes(r, saved, given.Channel, given.Role)...)
	})
}

func (s *Scheduler) settings(r *request.Request, schedule *schedules.Schedule) panel.Settings {
	return append(Settings(r, schedule), s.gameSettings(r, schedule, KindOf(schedule.What).Options, nil)...)
}

// save changes one setting of a schedule, if it would be allowed in a new one.
func (s *Scheduler) save(ctx context.Context, r *request.Request, old schedules.Schedule, given discord.Option) (schedules.Schedule, error) {
	edited := old
	if err := s.settings(r, &edited).Apply(given); err != nil {
		return old, err
	}
	if err := s.checkEditedPing(ctx, r, edited, given.Role); err != nil {
		return old, err
	}
	// A refusal that it met already does not count, or two faults could never be mended.
	if err := s.Check(ctx, r, edited); err != nil && err.Error() != fmt.Sprint(s.Check(ctx, r, old)) {
		return old, err
	}
	return s.changePicked(ctx, r, func(all []schedules.Schedule, picked *schedules.Schedule) error {
		err := s.settings(r, picked).Apply(given)
		return cmp.Or(err, Clash(all, *picked))
	})
}

// checkEditedPing holds a manager to checkPing for a role that was there before too,
// since they could otherwise have it pinged anywhere, at any time.
func (s *Scheduler) checkEditedPing(ctx context.Context, r *request.Request, edited schedules.Schedule, picked discord.Role) error {
	if picked.ID == 0 && edited.Ping != 0 && !r.IsAdmin() {
		roles, err := s.Client.Hierarchy(ctx, r.Place.Guild, discord.Urgent)
		if err != nil && !discord.IsRefusal(err) {
			return err
		}
		if picked, _ = roles.Role(edited.Ping); err != nil {
			picked.ID = edited.Ping // A role that cannot be read counts as one that they cannot mention.
		}
	}
	return checkPing(r, edited, picked)
}

func (s *Scheduler) pages(r *request.Request, schedule schedules.Schedule, packs []string) []panel.Page {
	all := Settings(r, &schedule)
	pages := []panel.Page{
		{Title: text.New("schedule.page_when"), Settings: all.Named(whatOption, timeOption, dayOption)},
		{Title: text.New("schedule.page_where"), Settings: all.Named(ChannelOption, PingOption)},
	}
	if schedule.Continuous {
		pages = pages[1:]
	}
	for i, options := range slices.Collect(slices.Chunk(s.gameSettings(r, &schedule, KindOf(schedule.What).Options, packs), optionsOnPage)) {
		title := text.New("schedule.page_game")
		if i > 0 {
			title = text.New("schedule.page_more")
		}
		if i > 1 {
			title = text.Verbatim(r.Say(title) + " " + strconv.Itoa(i))
		}
		pages = append(pages, panel.Page{Title: title, Settings: options})
	}
	return pages
}

func (s *Scheduler) showPage(ctx context.Context, r *request.Request, schedule schedules.Schedule, notes ...text.Message) error {
	packs, err := s.Store.Packs.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	var names []string
	for _, pack := range packs {
		names = append(names, pack.Name)
	}
	pages, control := s.pages(r, schedule, names), controlOf(editControl, schedule)
	if r.Control.Round < 1 || r.Control.Round > len(pages) {
		s.showSummary(ctx, r, schedule, text.Message{}, notes)
		return nil
	}
	card := panel.New(r, heading(schedule), s.Status(ctx, r, schedule))
	card.Buttons(panel.Back(r, control))
	card.Add(screen.Divider{})
	control.Round = r.Control.Round
	pages[control.Round-1].Draw(r, &card, control)
	card.Write(r.Say(append(notes, zoneNote(r, schedule))...))
	r.Replace(card)
	return nil
}

// showSummary shows one schedule under a title, if any, with all that can be done to it.
func (s *Scheduler) showSummary(ctx context.Context, r *request.Request, schedule schedules.Schedule, title text.Message, notes []text.Message) {
	card := panel.New(r, slices.Concat([]text.Message{title}, s.describe(ctx, r, schedule), notes, []text.Message{zoneNote(r, schedule)})...)
	var pages, breaks []screen.Button
	for i, page := range s.pages(r, schedule, nil) {
		control := controlOf(editControl, schedule)
		control.Round = i + 1
		pages = append(pages, panel.Button(r, page.Title, control))
	}
	if canResume(r, schedule) {
		resume := controlOf(resumeControl, schedule)
		resume.Verb = fromSummary
		breaks = append(breaks, resume.Button(r.Say(text.New("schedule.resume_this")), screen.Primary))
	}
	pause := controlOf(pauseControl, schedule)
	if !schedule.Continuous && !schedule.Next.IsZero() {
		skip := panel.Setter(pause, skipOption, r.Settings.WallClock(schedule.Next).Format(dateFormat))
		breaks = append(breaks, panel.Button(r, text.New("schedule.skip"), skip))
	}
	if schedule.Paused == "" || runs.IsOnHold(schedule) {
		breaks = append(breaks, panel.Button(r, text.New("schedule.pause"), pause))
	}
	card.Buttons(pages...)
	card.Buttons(breaks...)
	card.Buttons(panel.Button(r, text.New("schedule.to_list"), toList), panel.Button(r, text.New("schedule.remove"), controlOf(removeControl, schedule)))
	panel.Show(r, card)
}

// changePicked changes the schedule that a control names, or every one, and returns the first.
func (s *Scheduler) changePicked(ctx context.Context, r *request.Request, change func(all []schedules.Schedule, picked *schedules.Schedule) error) (schedules.Schedule, error) {
	isPicked := func(schedule schedules.Schedule) bool {
		return !schedule.Hidden && (r.Control.Arg == Every || r.Control.Arg == controlOf("", schedule).Arg)
	}
	r.LogOption("schedule", r.Control.Arg)
	saved, err := s.Change(ctx, r, func(all []schedules.Schedule) (_ []schedules.Schedule, err error) {
		if !slices.ContainsFunc(all, isPicked) {
			return nil, errUnknown
		}
		for i := range all {
			if isPicked(all[i]) && err == nil {
				err = change(all, &all[i])
			}
		}
		return all, err
	})
	if err != nil {
		return schedules.Schedule{}, err
	}
	return saved[slices.IndexFunc(saved, isPicked)], nil
}
