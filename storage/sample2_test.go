package storage

import (
	"encoding/json"
	"time"

	"parlor/games/model"
	"parlor/storage/audit"
	"parlor/storage/champions"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/players"
	"parlor/storage/reminders"
	"parlor/storage/schedules"
	"parlor/storage/scores"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// modern is a server with all that format 2 added.
const modern ID = 400

var (
	modernSettings = servers.Settings{Language: "de", Allowed: []string{"retard"}, ChampionRole: 5, ChampionWeekly: true, ManagerRole: 6}
	weeklyNight    = schedules.Schedule{
		What: "gamenight", Options: map[string]string{"format": "race"}, Days: []time.Weekday{time.Friday}, Minute: 19 * 60,
		Lead: 5 * time.Minute, Channel: lobby, Ping: 7, FromSetup: true,
	}
	pausedPodium      = schedules.Schedule{What: "podium", Hidden: true, Paused: "no_channel"}
	sampleAction      = audit.Action{At: noon, By: ada, Command: "parlor player", Options: [][2]string{{"action", "ban"}}, Target: cyd}
	sampleChampions   = champions.Title{Role: 5, Holders: []ID{ada.ID}, Problem: "role_too_high"}
	samplePreferences = players.Preferences{Look: "text", Colour: new(false), Language: "fr"}
	staleScreen       = sessions.Screen{Board: 9, Stale: []ID{8}, Moving: true}
	pajaros           = []model.Word{{Text: "ñandú"}}
)

// nonstopSession is the one that the second of the sample's schedules waits for.
func nonstopSession(guild ID) *sessions.Session {
	session := newSession(guild, 5)
	session.Channel, session.Schedule, session.Language, session.ByInteractions, session.Dormant = den, 2, "de", true, true
	return session
}

// populateFormat2 adds a record of each kind that format 2 gave a server, and sets each new field.
func populateFormat2(s *rig, guild ID) {
	t, ctx := s.t, s.t.Context()
	// ChangeSettings would add a schedule and a job for the champion, which the sample lacks.
	must(t, s.Audit.Administer(ctx, guild, func(w kv.Writer) error {
		records.Save(w, settingsKeys.Key(guild), modernSettings)
		return nil
	}))
	got(s.SetZone(ctx, guild, auckland, noon))(t)
	must(t, s.Packs.Put(ctx, guild, "aves", "", birds))
	must(t, s.Packs.Put(ctx, guild, "aves", "es", pajaros))
	must(t, s.SetBanned(ctx, guild, cyd, true))
	must(t, s.LogAction(ctx, guild, sampleAction))
	must(t, s.Champions.Set(ctx, guild, sampleChampions))
	s.apply(Change{
		Guild: guild, At: noon, Memos: []model.Memo{sampleReport(noon)}, Jobs: []jobqueue.Job{startJob(guild, april)},
		Results: []model.Result{{Player: ada, Day: noon, Game: "daily", Points: 1}, {Player: cyd, Day: noon, Game: "daily", Points: 2}},
	})
	must(t, s.Scores.SetLeft(ctx, guild, cyd.ID, true))

	got(s.Schedules.Change(ctx, guild, noon, adding(weeklyNight, nonstop, pausedPodium)))(t)
	run := jobqueue.Job{Guild: guild, Kind: jobqueue.Schedule, Subject: 2, Due: noon}
	session := s.apply(Change{Guild: guild, At: noon, Session: nonstopSession(guild), Done: &run})
	must(t, s.Sessions.SetScreen(ctx, session.Address, staleScreen))
	s.apply(Change{Guild: guild, At: noon, Cards: []model.Card{cardOf(ada, "aves", "búho", noon)}})
	must(t, s.Reminders.Start(ctx, guild, reminders.Wish{Player: ada.ID, Asked: april, Channel: lobby}))
}

// populateOutsideServers adds the records of format 2 that belong to no server.
func populateOutsideServers(s *rig) {
	t, ctx := s.t, s.t.Context()
	got(s.Players.ChangePreferences(ctx, ada.ID, func(p *players.Preferences) { *p = samplePreferences }))(t)
	s.apply(Change{At: noon, Personal: true, Results: []model.Result{won(ada, 5)}})
	for _, guild := range got(s.Players.ServersOf(ctx, ada.ID))(t) {
		got(s.Reminders.Claim(ctx, ada.ID, reminders.Sent{At: noon, Guild: guild, Channel: den}))(t)
	}
	before := noon.Add(-3 * time.Hour)
	must(t, s.Servers.NoteUp(ctx, 0, 1, before, before))
	must(t, s.Servers.NoteUp(ctx, 0, 1, noon, noon))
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
	settings := got(s.Servers.Settings(ctx, modern))(t)
	equal(t, settings.Today(noon), servers.Settings{}.Today(noon))
	equal(t, got(s.Servers.Excused(ctx, modern))(t), []time.Time{noon.Truncate(records.Day), midnight}) // Auckland's next date has 11 hours left.
	chosen := modernSettings
	chosen.Zone = auckland
	equal(t, string(got(json.Marshal(settings))(t)), string(got(json.Marshal(chosen))(t)))
	equal(t, got(s.Requester(ctx, modern, ada.ID))(t), Requester{Settings: settings, Preferences: samplePreferences})
	equal(t, got(s.Requester(ctx, modern, cyd.ID))(t), Requester{Settings: settings, Banned: true, Left: true})
	equal(t, got(s.Audit.List(ctx, modern))(t), []audit.Action{sampleAction})
	equal(t, got(s.Champions.Get(ctx, modern))(t), sampleChampions)
	equal(t, got(s.Memos.Get(ctx, modern, model.Name{Session: 7}, noon))(t), sampleReport(noon))
	equal(t, s.page(scores.Leaderboard{Guild: modern, Period: scores.DayPeriod(noon), Game: "daily"}), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 1}}})
	equal(t, s.ownRecords(ada)["hangman"].Won, 1)
	equal(t, got(s.Servers.Excused(ctx, home))(t), []time.Time{noon.Truncate(records.Day)})

	session := nonstopSession(modern)
	session.Version, session.Screen = 1, staleScreen
	equal(t, got(s.Sessions.Get(ctx, session.Address))(t), session)

	friday := time.Date(2026, time.March, 13, 6, 0, 0, 0, time.UTC)
	schedules := []schedules.Schedule{weeklyNight, nonstop, pausedPodium}
	schedules[0].ID, schedules[1].ID, schedules[2].ID, schedules[0].Next = 1, 2, 3, friday
	equal(t, got(s.Schedules.List(ctx, modern))(t), schedules)
	equal(t, got(s.Jobs.Due(ctx, april, func(job jobqueue.Job) bool { return job.Guild == modern }, 10))(t), []jobqueue.Job{
		{Guild: modern, Kind: jobqueue.Deadline, Subject: 5, Due: session.Deadline, Channel: den},
		{Guild: modern, Kind: jobqueue.Schedule, Subject: 1, Due: friday.Add(-weeklyNight.Lead), Channel: lobby},
		startJob(modern, april),
	})

	pack := got(s.Packs.Info(ctx, modern, "aves"))(t)
	equal(t, pack.Language, "es")
	equal(t, got(s.Packs.Words(ctx, modern, "aves"))(t), pajaros)
	equal(t, got(s.Packs.Undo(ctx, modern, "aves", pack.Digest))(t), true)
	equal(t, got(s.Packs.Words(ctx, modern, "aves"))(t), birds)
}
