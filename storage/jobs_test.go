package storage

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/sessions"
)

func anyJob(jobqueue.Job) bool { return true }

func (s *rig) jobs(now time.Time) []jobqueue.Job {
	s.t.Helper()
	return got(s.Jobs.Due(s.t.Context(), now, anyJob, math.MaxInt))(s.t)
}

func (s *rig) queue(jobs ...jobqueue.Job) {
	s.t.Helper()
	s.apply(Change{Guild: jobs[0].Guild, At: noon, Jobs: jobs})
}

func startJob(guild ID, due time.Time) jobqueue.Job {
	return jobqueue.Job{Guild: guild, Kind: "start", Subject: 1, Due: due}
}

func TestJobsOfEveryKindComeOldestFirst(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		start := startJob(home, midnight)
		session := s.apply(Change{Guild: home, At: noon, Session: newSession(home, 1), Jobs: []jobqueue.Job{start}})
		must(t, s.StartSeason(ctx, away, den, 1, "", noon))
		must(t, s.SetMonthly(ctx, away, den, true, noon))
		s.close()
		s.open()

		all := []jobqueue.Job{
			{Guild: away, Kind: jobqueue.Podium, Subject: 1, Due: noon, Channel: den},
			{Guild: home, Kind: jobqueue.Deadline, Subject: 1, Due: session.Deadline, Channel: lobby},
			start,
			{Guild: away, Kind: jobqueue.Rollover, Due: april, Channel: den},
		}
		for i, job := range all {
			equal(t, s.jobs(job.Due.Add(-time.Millisecond)), all[:i])
			equal(t, got(s.Jobs.Due(ctx, april, anyJob, i))(t), all[:i])
			equal(t, got(s.Jobs.Due(ctx, april, ofKind(job.Kind, everywhere), 1))(t), []jobqueue.Job{job})
		}
	})
}

func TestAJobIsFinishedOnceWithItsChange(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, today, tomorrow := t.Context(), startJob(home, noon), startJob(home, noon.Add(records.Day))
		s.queue(today)
		change := Change{Guild: home, At: noon, Done: &today, Jobs: []jobqueue.Job{tomorrow}, Memos: []model.Memo{{Name: puzzleMemo, Was: []byte("1")}}}
		wantErr(t, errOf(s.Apply(ctx, change)), ErrConflict)
		equal(t, s.jobs(april), []jobqueue.Job{today})

		change.Memos, change.Results = nil, []model.Result{won(ada, 1)}
		s.apply(change)
		before := s.dump()
		wantErr(t, errOf(s.Apply(ctx, change)), ErrReplayed)
		equal(t, s.dump(), before)
		equal(t, s.jobs(april), []jobqueue.Job{tomorrow})

		for range 2 {
			s.finishJob(tomorrow)
			s.wantEmpty(jobKeys)
		}
	})
}

func TestAChangeRefusesJobsThatAreNotItsOwn(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		foreign := startJob(away, noon)
		for _, job := range []jobqueue.Job{foreign, {Guild: home}} {
			wantErrText(t, errOf(s.Apply(t.Context(), Change{Guild: home, Jobs: []jobqueue.Job{job}})), "cannot queue")
		}
		wantErrText(t, errOf(s.Apply(t.Context(), Change{Guild: home, Done: &foreign})), "cannot finish")
		s.wantEmpty(jobKeys)
	})
}

func TestARunningSessionNeverLosesItsDeadline(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		session := s.put(newSession(home, 1))
		job := s.jobs(midnight)[0]
		s.finishJob(job)
		equal(t, s.jobs(midnight), []jobqueue.Job{job})

		session.Deadline = april
		session = s.apply(Change{Guild: home, At: midnight, Session: session, Done: &job})
		equal(t, s.due(april), refs(session))
		s.Sessions.Painted(session.Address, s.end(session).Version)
		s.wantNoSessions()
	})
}

func TestSeasonJobsFollowTheCalendar(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, may := t.Context(), april.AddDate(0, 1, 0)
		rollover := jobqueue.Job{Guild: home, Kind: jobqueue.Rollover, Due: april}
		s.finishJob(rollover)
		s.wantEmpty(calendarKeys)

		must(t, s.SetMonthly(ctx, home, lobby, true, noon))
		podium := jobqueue.Job{Guild: home, Kind: jobqueue.Podium, Subject: 1, Due: april, Channel: lobby}
		for range 2 {
			s.finishJob(rollover)
			equal(t, s.jobs(may), []jobqueue.Job{podium, {Guild: home, Kind: jobqueue.Rollover, Due: may, Channel: lobby}})
		}
		s.finishJob(podium)
		equal(t, got(s.Scores.Calendar(ctx, home))(t).Past[0].Unannounced, false)
		must(t, s.SetMonthly(ctx, home, lobby, false, april))
		s.wantEmpty(jobKeys)

		for number := 2; number <= keptSeasons+2; number++ {
			must(t, s.StartSeason(ctx, home, lobby, number, "", april))
		}
		equal(t, s.jobs(april)[0].Subject, 3)
	})
}

func TestADamagedJobStillRuns(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.put(newSession(home, 1))
		must(t, s.StartSeason(t.Context(), home, den, 1, "", noon))
		s.queue(jobqueue.Job{Guild: home, Kind: jobqueue.Crown, Due: noon})
		want := s.jobs(midnight)
		s.damage(want[0].Key(), want[1].Key(), want[2].Key())
		equal(t, s.jobs(midnight), want)
	})
}

func TestAJobThatItsOwnerDoesNotWantIsDropped(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, kind := range []jobqueue.Kind{jobqueue.Deadline, jobqueue.Rollover, jobqueue.Podium, jobqueue.Schedule} {
			s.queue(jobqueue.Job{Guild: home, Kind: kind, Subject: 1, Due: noon})
		}
		equal(t, s.jobs(midnight), nil)
		s.wantEmpty(jobKeys, calendarKeys, scheduleKeys, sessionKeys)

		must(t, s.StartSeason(t.Context(), home, den, 1, "", midnight))
		owed := s.jobs(midnight)
		s.queue(jobqueue.Job{Guild: home, Kind: jobqueue.Podium, Subject: 1, Due: noon})
		equal(t, s.jobs(midnight), owed)
		equal(t, len(s.scan(jobKeys.Key().All())), 1)
		equal(t, s.jobs(midnight), owed)
	})
}

func TestJobsNeitherKeepNorOutlastARemovedServer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		job := startJob(home, midnight)
		s.queue(job)
		must(t, s.Servers.Removed(t.Context(), home, noon))
		s.apply(Change{Guild: home, At: midnight, Done: &job, Session: newSession(home, 1), Jobs: []jobqueue.Job{startJob(home, april)}})
		s.tidy(noon.Add(keptServer), inNoServer)
		equal(t, len(s.dump()), 1) // the header
	})
}

func ofKind(kind jobqueue.Kind, mine func(guild ID) bool) func(jobqueue.Job) bool {
	return func(job jobqueue.Job) bool { return job.Kind == kind && mine(job.Guild) }
}

func (s *rig) finishJob(job jobqueue.Job) {
	s.t.Helper()
	must(s.t, s.Jobs.Finish(s.t.Context(), jobqueue.Done{Job: job}))
}

// deadlines returns the sessions whose jobs are due.
func (s *rig) deadlines(now time.Time, mine func(guild ID) bool, limit int) (due []sessions.Ref) {
	s.t.Helper()
	for _, job := range got(s.Jobs.Due(s.t.Context(), now, ofKind(jobqueue.Deadline, mine), limit))(s.t) {
		due = append(due, sessions.Ref{Address: sessions.Address{Guild: job.Guild, Session: job.Subject}, Channel: job.Channel})
	}
	return due
}

// podiumsDue finishes the rollovers that are due, and returns the servers that owe a podium.
func (s *rig) podiumsDue(now time.Time, mine func(guild ID) bool) (guilds []ID) {
	s.t.Helper()
	ctx := s.t.Context()
	for _, job := range got(s.Jobs.Due(ctx, now, ofKind(jobqueue.Rollover, mine), math.MaxInt))(s.t) {
		must(s.t, s.Jobs.Finish(ctx, jobqueue.Done{Job: job, At: now}))
	}
	for _, job := range got(s.Jobs.Due(ctx, now, ofKind(jobqueue.Podium, mine), math.MaxInt))(s.t) {
		if !slices.Contains(guilds, job.Guild) {
			guilds = append(guilds, job.Guild)
		}
	}
	return guilds
}

// announce finishes the podium of a past season, or returns ErrNotFound.
func (s *rig) announce(ctx context.Context, guild ID, number int) error {
	for _, past := range got(s.Scores.Calendar(ctx, guild))(s.t).Past {
		if past.Number == number {
			return s.Jobs.Finish(ctx, jobqueue.Done{Job: jobqueue.Job{Guild: guild, Kind: jobqueue.Podium, Subject: ID(number), Due: past.End}})
		}
	}
	return ErrNotFound
}
