package storage

import (
	"math"
	"strings"
	"testing"
	"time"

	"parlor/games/model"
)

func anyJob(Job) bool { return true }

func (s *rig) jobs(now time.Time) []Job {
	s.t.Helper()
	return got(s.DueJobs(s.t.Context(), now, anyJob, math.MaxInt))(s.t)
}

func (s *rig) queue(jobs ...Job) {
	s.t.Helper()
	s.apply(Change{Guild: jobs[0].Guild, At: noon, Jobs: jobs})
}

func startJob(guild ID, due time.Time) Job {
	return Job{Guild: guild, Kind: "start", Subject: 1, Due: due, Channel: den}
}

func TestJobsOfEveryKindComeOldestFirst(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		start := startJob(home, midnight)
		session := s.apply(Change{Guild: home, At: noon, Session: newSession(home, 1), Jobs: []Job{start}})
		must(t, s.StartSeason(ctx, away, den, 1, "", noon))
		must(t, s.SetMonthly(ctx, away, den, true, noon))
		s.close()
		s.open()

		all := []Job{
			{Guild: away, Kind: JobPodium, Subject: 1, Due: noon, Channel: den},
			{Guild: home, Kind: JobDeadline, Subject: 1, Due: session.Deadline, Channel: lobby},
			start,
			{Guild: away, Kind: JobRollover, Due: april, Channel: den},
		}
		for i, job := range all {
			equal(t, s.jobs(job.Due.Add(-time.Millisecond)), all[:i])
			equal(t, got(s.DueJobs(ctx, april, anyJob, i))(t), all[:i])
			equal(t, got(s.DueJobs(ctx, april, ofKind(job.Kind, everywhere), 1))(t), []Job{job})
		}
	})
}

func TestAJobIsFinishedOnceWithItsChange(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, today, tomorrow := t.Context(), startJob(home, noon), startJob(home, noon.Add(day))
		s.queue(today)
		change := Change{Guild: home, At: noon, Done: &today, Jobs: []Job{tomorrow}, Memos: []model.Memo{{Name: puzzleMemo, Was: []byte("1")}}}
		wantErr(t, errOf(s.Apply(ctx, change)), ErrConflict)
		equal(t, s.jobs(april), []Job{today})

		change.Memos, change.Results = nil, []model.Result{won(ada, 1)}
		s.apply(change)
		before := s.dump()
		wantErr(t, errOf(s.Apply(ctx, change)), ErrReplayed)
		equal(t, s.dump(), before)
		equal(t, s.jobs(april), []Job{tomorrow})

		for range 2 {
			must(t, s.FinishJob(ctx, tomorrow))
			s.wantEmpty(jobKeys)
		}
	})
}

func TestAChangeRefusesJobsThatAreNotItsOwn(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		foreign := startJob(away, noon)
		for _, job := range []Job{foreign, {Guild: home}, {Guild: home, Kind: JobDeadline}, {Guild: home, Kind: JobPodium}} {
			wantErrText(t, errOf(s.Apply(t.Context(), Change{Guild: home, Jobs: []Job{job}})), "cannot queue")
		}
		wantErrText(t, errOf(s.Apply(t.Context(), Change{Guild: home, Done: &foreign})), "cannot finish")
		s.wantEmpty(jobKeys)
	})
}

func TestARunningSessionNeverLosesItsDeadline(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		session := s.put(newSession(home, 1))
		job := s.jobs(midnight)[0]
		must(t, s.FinishJob(t.Context(), job))
		equal(t, s.jobs(midnight), []Job{job})

		session.Deadline = april
		session = s.apply(Change{Guild: home, At: midnight, Session: session, Done: &job})
		equal(t, s.due(april), refs(session))
		s.Painted(session.Key, s.end(session).Version)
		s.wantNoSessions()
	})
}

func TestSeasonJobsFollowTheCalendar(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, may := t.Context(), april.AddDate(0, 1, 0)
		must(t, s.RollOver(ctx, home, april))
		s.wantEmpty(calendarKeys)

		must(t, s.SetMonthly(ctx, home, lobby, true, noon))
		must(t, s.FinishJob(ctx, s.jobs(april)[0]))
		equal(t, len(s.jobs(april)), 1)
		podium := Job{Guild: home, Kind: JobPodium, Subject: 1, Due: april, Channel: lobby}
		for range 2 {
			must(t, s.RollOver(ctx, home, april))
			equal(t, s.jobs(may), []Job{podium, {Guild: home, Kind: JobRollover, Due: may, Channel: lobby}})
		}
		must(t, s.FinishJob(ctx, podium))
		equal(t, got(s.Calendar(ctx, home))(t).Past[0].Unannounced, false)
		must(t, s.SetMonthly(ctx, home, lobby, false, april))
		s.wantEmpty(jobKeys)

		for number := 2; number <= keptSeasons+2; number++ {
			must(t, s.StartSeason(ctx, home, lobby, number, "", april))
		}
		wantErr(t, s.Announced(ctx, home, 2), ErrNotFound)
		equal(t, s.jobs(april)[0].Subject, 3)
	})
}

func TestADamagedJobBlocksNoOther(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		lost, sound := startJob(home, noon), startJob(home, midnight)
		s.put(newSession(home, 1))
		must(t, s.StartSeason(t.Context(), home, den, 1, "", noon))
		s.queue(sound)
		want := s.jobs(midnight)
		s.queue(lost)
		s.damage(lost.key(), want[0].key(), want[1].key())

		equal(t, s.jobs(midnight), want)
		equal(t, len(s.scan(jobKeys.key().all())), len(want))
		equal(t, strings.Contains(s.log.String(), "damaged job"), true)
	})
}

func TestJobsNeitherKeepNorOutlastARemovedServer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		job := startJob(home, midnight)
		s.queue(job)
		must(t, s.Removed(t.Context(), home, noon))
		s.apply(Change{Guild: home, At: midnight, Done: &job, Session: newSession(home, 1), Jobs: []Job{startJob(home, april)}})
		s.tidy(noon.Add(keptServer), inNoServer)
		equal(t, len(s.dump()), 1) // the header
	})
}
