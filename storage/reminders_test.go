package storage

import (
	"testing"
	"time"

	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/reminders"
)

func (s *rig) wish(guild ID) {
	s.t.Helper()
	must(s.t, s.Reminders.Start(s.t.Context(), guild, reminders.Wish{Player: ada.ID, Asked: noon, Channel: lobby}))
}

func TestAServerHasAJobEachEveningWhileSomebodyWantsReminders(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		due := func() []jobqueue.Job {
			return got(s.Jobs.Due(ctx, april, func(job jobqueue.Job) bool { return job.Kind == jobqueue.Reminders }, 10))(t)
		}
		s.wish(home)
		s.wish(home)
		job := jobqueue.Job{Guild: home, Kind: jobqueue.Reminders, Due: noon.Add(7 * time.Hour)}
		equal(t, due(), []jobqueue.Job{job})

		must(t, s.Jobs.Finish(ctx, jobqueue.Done{Job: job, At: noon.Add(2 * records.Day)}))
		job.Due = job.Due.Add(2 * records.Day)
		equal(t, due(), []jobqueue.Job{job})

		must(t, s.Reminders.StopAll(ctx, ada.ID))
		equal(t, len(due()), 0)
	})
}

func TestAPlayerHasOneReminderADayFromAllServers(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		claim := func(guild ID, after time.Duration) bool {
			return got(s.Reminders.Claim(ctx, ada.ID, reminders.Sent{At: noon.Add(after), Guild: guild}))(t)
		}
		equal(t, claim(home, 0), false)
		s.wish(home)
		s.wish(away)
		equal(t, claim(home, 0), true)
		s.close()
		s.open()
		equal(t, claim(home, 5*time.Hour), false)
		equal(t, claim(away, 12*time.Hour), false)
		equal(t, claim(away, 23*time.Hour), true)

		s.tidy(noon.Add(reminders.Kept), inEveryServer)
		equal(t, got(s.Reminders.LastSent(ctx, ada.ID))(t).Guild, away)
		s.tidy(noon.Add(reminders.Kept+records.Day), inEveryServer)
		equal(t, got(s.Reminders.LastSent(ctx, ada.ID))(t), reminders.Sent{})
	})
}
