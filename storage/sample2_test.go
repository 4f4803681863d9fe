package storage

import (
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// modern is a server with all that format 2 added.
const modern ID = 400

var (
	modernSettings = Settings{Language: "de", Allowed: []string{"retard"}, ChampionRole: 5, ChampionWeekly: true, ManagerRole: 6}
	weeklyNight    = Schedule{
		What: "gamenight", Options: map[string]string{"format": "race"}, Weekday: new(time.Friday), Minute: 19 * 60,
		Lead: 5 * time.Minute, Channel: lobby, Ping: 7, FromSetup: true,
	}
	pausedPodium      = Schedule{What: "podium", Hidden: true, Paused: "no_channel"}
	sampleAction      = Action{At: noon, By: ada, Command: "parlor player", Options: [][2]string{{"action", "ban"}}, Target: cyd}
	sampleChampions   = Champions{Role: 5, Holders: []ID{ada.ID}, Problem: "role_too_high"}
	samplePreferences = Preferences{Look: "text", Colour: new(false), Language: "fr"}
	staleScreen       = Screen{Board: 9, Stale: []ID{8}, Moving: true}
	pajaros           = []model.Word{{Text: "ñandú"}}
)

// nonstopSession is the one that the second of the sample's schedules waits for.
func nonstopSession(guild ID) *Session {
	session := newSession(guild, 5)
	session.Channel, session.Schedule, session.Language, session.ByInteractions, session.Dormant = den, 2, "de", true, true
	return session
}

// populateFormat2 adds a record of each kind that format 2 gave a server, and sets each new field.
func populateFormat2(s *rig, guild ID) {
	t, ctx := s.t, s.t.Context()
	// ChangeSettings would add a schedule and a job for the champion, which the sample lacks.
	must(t, s.administer(ctx, guild, func(w kv.Writer) error { return save(w, settingsKeys.key(guild), modernSettings.stored()) }))
	got(s.SetZone(ctx, guild, auckland, noon))(t)
	must(t, s.PutPack(ctx, guild, "aves", birds))
	must(t, s.PutPackIn(ctx, guild, "aves", "es", pajaros))
	must(t, s.SetBanned(ctx, guild, cyd, true))
	must(t, s.LogAction(ctx, guild, sampleAction))
	must(t, s.SetChampions(ctx, guild, sampleChampions))
	s.apply(Change{
		Guild: guild, At: noon, Recap: sampleRecap(noon), Jobs: []Job{startJob(guild, april)},
		Tallies: []model.Tally{{Player: ada, Day: noon, Ranking: "daily", Points: 1}, {Player: cyd, Day: noon, Ranking: "daily", Points: 2}},
	})
	must(t, s.SetLeft(ctx, guild, cyd.ID, true))

	got(s.ChangeSchedules(ctx, guild, noon, adding(weeklyNight, nonstop, pausedPodium)))(t)
	run := Job{Guild: guild, Kind: JobSchedule, Subject: 2, Due: noon}
	session := s.apply(Change{Guild: guild, At: noon, Session: nonstopSession(guild), Done: &run})
	must(t, s.SetScreen(ctx, session.Key, staleScreen))
}

// populateOutsideServers adds the records of format 2 that belong to no server.
func populateOutsideServers(s *rig) {
	t, ctx := s.t, s.t.Context()
	got(s.ChangePreferences(ctx, ada.ID, func(p *Preferences) { *p = samplePreferences }))(t)
	s.apply(Change{At: noon, Personal: true, Results: []model.Result{won(ada, 5)}})
	before := noon.Add(-3 * time.Hour)
	must(t, s.NoteUp(ctx, 0, 1, before, before))
	must(t, s.NoteUp(ctx, 0, 1, noon, noon))
}

// populateEverything leaves a record of every kind.
func populateEverything(s *rig) {
	populate(s, home)
	populateFormat2(s, modern)
	populateOutsideServers(s)
}

// wantFormat2 reads back what populateEverything added to the sample. It uses up the pack's undo.
func wantFormat2(s *rig) {
	t, ctx := s.t, s.t.Context()
	settings := modernSettings
	settings.Zone, settings.change.Held = auckland, Settings{}.Today(noon)
	settings.change.Excused = []time.Time{midnight} // Auckland's next date has 11 hours left.
	equal(t, got(s.Visit(ctx, modern, ada.ID))(t), Visit{Settings: settings, Preferences: samplePreferences})
	equal(t, got(s.Visit(ctx, modern, cyd.ID))(t), Visit{Settings: settings, Banned: true, Left: true})
	equal(t, got(s.Actions(ctx, modern))(t), []Action{sampleAction})
	equal(t, got(s.Champions(ctx, modern))(t), sampleChampions)
	equal(t, got(s.Recap(ctx, modern, 7, noon))(t), *sampleRecap(noon))
	equal(t, s.page(Board{modern, DayPeriod(noon), "daily"}), []Standing{{1, ada, Score{Points: 1}}})
	equal(t, s.ownRecords(ada)["hangman"].Won, 1)
	equal(t, got(s.Excused(ctx, home))(t), []time.Time{noon.Truncate(day)})

	session := nonstopSession(modern)
	session.Version, session.Screen = 1, staleScreen
	equal(t, got(s.Session(ctx, session.Key))(t), session)

	friday := time.Date(2026, time.March, 13, 6, 0, 0, 0, time.UTC)
	schedules := []Schedule{weeklyNight, nonstop, pausedPodium}
	schedules[0].ID, schedules[1].ID, schedules[2].ID, schedules[0].Next = 1, 2, 3, friday
	equal(t, got(s.Schedules(ctx, modern))(t), schedules)
	equal(t, got(s.DueJobs(ctx, april, func(job Job) bool { return job.Guild == modern }, 10))(t), []Job{
		{Guild: modern, Kind: JobDeadline, Subject: 5, Due: session.Deadline, Channel: den},
		{Guild: modern, Kind: JobSchedule, Subject: 1, Due: friday.Add(-weeklyNight.Lead), Channel: lobby},
		startJob(modern, april),
	})

	pack := got(s.PackInfo(ctx, modern, "aves"))(t)
	equal(t, pack.Language, "es")
	equal(t, got(s.Pack(ctx, modern, "aves"))(t), pajaros)
	equal(t, got(s.UndoPack(ctx, modern, "aves", pack.Digest))(t), true)
	equal(t, got(s.Pack(ctx, modern, "aves"))(t), birds)
}
