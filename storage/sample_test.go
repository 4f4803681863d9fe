package storage

import (
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/packs"
	"parlor/storage/players"
	"parlor/storage/scores"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// The sample is a server with all that format 1 can hold.
var (
	sampleSettings = servers.Settings{
		Channels: []ID{lobby, den}, GamesOff: []string{"rps"}, IdleMinutes: 7, DailyLimit: 4,
		AdminStandings: true, Look: "text", NoColour: true, ChatGuesses: true, Blocked: []string{"heck"},
	}
	sampleScreen = sessions.Screen{Board: 7, Former: []ID{5, 6}, IsAnswer: true, Moving: true}
	birds        = []model.Word{{Text: "wren", Hint: "Small and loud"}, {Text: "grèbe huppé"}}
	prize        = players.Adjustment{At: noon, Points: 2, Game: "hangman", Reason: "Quiz night"}

	duelSlot   = model.Name{Channel: den, Player: ada.ID, Other: bob.ID, Label: "duel"}
	streakMemo = model.Name{Player: ada.ID, Label: "streak"}
	limitMemo  = model.Name{Player: ada.ID, Label: "games today"}
	pairMemo   = model.Name{Player: bob.ID, Other: ada.ID, Label: "duel paid"}
	puzzleMemo = model.Name{Label: "daily"}
	midnight   = noon.Add(12 * time.Hour)
)

var birdsDigest = digestOf(birds)

func sampleEvent(guild ID) ID { return snowflakeAt(noon) + guild }

func sampleSession(guild ID) *sessions.Session {
	session := newSession(guild, 1, hangmanSlot, duelSlot)
	session.Players = []model.Player{ada, bob}
	return session
}

func populate(s *rig, guild ID) {
	t, ctx := s.t, s.t.Context()
	got(s.ChangeSettings(ctx, guild, noon, setTo(sampleSettings)))(t)
	must(t, s.Packs.Put(ctx, guild, "birds", "", birds))
	s.finish(guild, noon, won(ada, 5), won(bob, 3), won(cyd, 9))
	must(t, s.Scores.SetExcluded(ctx, guild, cyd, true, noon))
	must(t, s.StartSeason(ctx, guild, lobby, 1, "Spring", noon))
	must(t, s.SetMonthly(ctx, guild, lobby, true, noon))
	got(s.Scores.Adjust(ctx, guild, 0, ada, prize))(t)
	session := s.apply(Change{
		Guild: guild, Event: sampleEvent(guild), At: noon, Session: sampleSession(guild),
		Results: []model.Result{{Player: ada, Game: "rps", Record: "rps", Tied: true, Tag: "rock"}},
		Memos: []model.Memo{
			{Name: streakMemo, Value: []byte(`{"days":3}`)},
			{Name: limitMemo, Value: []byte("2"), Expires: midnight},
			{Name: pairMemo, Value: []byte("true"), Expires: midnight},
			{Name: puzzleMemo, Value: []byte(`"zephyr"`), Expires: midnight},
		},
	})
	must(t, s.Sessions.SetScreen(ctx, session.Address, sampleScreen))
}

// wantSample reads back all that populate wrote.
func wantSample(s *rig, guild ID) {
	t, ctx, today := s.t, s.t.Context(), noon.Truncate(records.Day)
	equal(t, got(s.Servers.Settings(ctx, guild))(t), sampleSettings)
	equal(t, got(s.Packs.List(ctx, guild))(t), []packs.Info{{Name: "birds", Entries: 2, Digest: birdsDigest}})
	equal(t, got(s.Packs.Words(ctx, guild, "birds"))(t), birds)

	session := sampleSession(guild)
	session.Version, session.Screen = 1, sampleScreen
	equal(t, got(s.Sessions.Get(ctx, session.Address))(t), session)
	equal(t, got(s.Sessions.Holder(ctx, guild, duelSlot))(t), session)
	equal(t, got(s.Sessions.Running(ctx, guild, lobby))(t), []*sessions.Session{session})
	equal(t, s.deadlines(session.Deadline, only(guild), 10), refs(session))
	equal(t, got(s.Sessions.Unpainted(ctx, only(guild)))(t), refs(session))
	wantErr(t, errOf(s.Apply(ctx, Change{Guild: guild, Event: sampleEvent(guild)})), ErrReplayed)

	equal(t, s.recall(guild, streakMemo, midnight), `{"days":3}`)
	for name, value := range map[model.Name]string{limitMemo: "2", pairMemo: "true", puzzleMemo: `"zephyr"`} {
		equal(t, s.recall(guild, name, noon), value)
		equal(t, s.recall(guild, name, midnight), "")
	}

	equal(t, got(s.Scores.Calendar(ctx, guild))(t), scores.Calendar{
		Current: scores.Season{Number: 2, Name: "Spring", Start: noon}, Rollover: april, Channel: lobby,
		Past: []scores.Season{{Number: 1, End: noon, Unannounced: true}},
	})
	equal(t, s.podiumsDue(noon, only(guild)), []ID{guild})
	equal(t, s.dayCounts(guild, today), []dayCount{{2, 3}})
	equal(t, got(s.Players.Profile(ctx, guild, cyd.ID))(t).Excluded, true)
	equal(t, got(s.Players.Profile(ctx, guild, ada.ID))(t), players.Profile{
		Name: ada.Name, LastDay: today, Adjustments: []players.Adjustment{prize},
		Records: map[string]model.Record{
			"hangman": {Played: 1, Won: 1, Streak: 1, BestStreak: 1},
			"rps":     {Played: 1, Tied: 1, Tags: map[string]int{"rock": 1}},
		},
	})
	equal(t, s.page(scores.Leaderboard{Guild: guild}), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 7, Wins: 1, Games: 2}}, {Rank: 2, Player: bob, Score: scores.Score{Points: 3, Wins: 1, Games: 1}}})
	equal(t, s.page(scores.Leaderboard{Guild: guild, Period: scores.Week(noon), Game: "hangman"}), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 7, Wins: 1, Games: 1}}, {Rank: 2, Player: bob, Score: scores.Score{Points: 3, Wins: 1, Games: 1}}})
	equal(t, s.page(season(guild, 1)), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 5, Wins: 1, Games: 1}}, {Rank: 2, Player: bob, Score: scores.Score{Points: 3, Wins: 1, Games: 1}}})
	equal(t, s.page(season(guild, 2)), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 2, Wins: 0, Games: 1}}})
}

func TestTheSampleReadsBack(t *testing.T) {
	contract(t, func(_ *testing.T, s *rig) {
		populate(s, home)
		populate(s, away)
		wantSample(s, home)
		wantSample(s, away)
	})
}
