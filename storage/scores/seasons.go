package scores

import (
	"context"
	"slices"
	"time"

	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/servers"
)

// keptSeasons is how many past seasons stay readable: five years of monthly ones.
const keptSeasons = 60

// A Season is a stretch of a server's standings. The first has no Start, and
// the current one no End.
type Season struct {
	Number int `json:"number"`
	// Name is an admin's choice. A season without one goes by its Month, or else by its Number.
	Name  string    `json:"name"`
	Start time.Time `json:"start,omitzero"`
	End   time.Time `json:"end,omitzero"`
	// Unannounced marks a past season whose podium is yet to be posted.
	Unannounced bool `json:"unannounced,omitempty"`
	// Month marks the monthly season that Start falls in.
	Month bool `json:"month,omitempty"`
	// Prize is what an admin has promised its winners, if anything.
	Prize string `json:"prize,omitempty"`
}

// Period returns the period that holds the season's points.
func (s Season) Period() Period { return firstSeason + Period(s.Number) }

// A Calendar is a server's seasons.
type Calendar struct {
	Current Season `json:"current"`
	// Past seasons come oldest first.
	Past []Season `json:"past,omitempty"`
	// Rollover is when the season ends by itself, or zero if it does not.
	Rollover time.Time `json:"rollover,omitzero"`
	// Channel is where podiums are posted.
	Channel uint64 `json:"channel,omitempty"`
}

// Calendar returns a server's seasons.
func (s *Store) Calendar(ctx context.Context, guild uint64) (Calendar, error) {
	return records.View(ctx, s.db, func(r kv.Reader) Calendar { return s.loadCalendar(r, guild) })
}

// A SeasonPlan is an admin's change to a Calendar.
type SeasonPlan struct {
	// Channel is where the podiums that the plan leads to are posted.
	Channel uint64
	// Ends, unless it is zero, is the number of the current season, which ends at once.
	// The next has the Name, if there is one.
	Ends int
	Name string
	// Monthly, unless it is nil, turns on or off the start of a new season with each
	// month of the server's zone.
	Monthly *bool
	// Prize, unless it is nil, is that of the season that is current afterwards.
	Prize *string
}

// PlanSeasons carries out a plan, after any rollover that was due first, and returns
// the calendar. It returns ErrConflict if the plan ends a season that is not current.
func (s *Store) PlanSeasons(ctx context.Context, guild uint64, plan SeasonPlan, at time.Time) (c Calendar, err error) {
	err = s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		settings := s.servers.LoadSettings(w, guild)
		c = s.currentCalendar(w, guild, settings, at)
		jobs := c.jobs(guild)
		start := audit.SeasonStart{Number: plan.Ends + 1, At: at, FormerRollover: c.Rollover, FormerChannel: c.Channel}
		if plan.Ends != 0 {
			if plan.Ends != c.Current.Number {
				return records.ErrConflict
			}
			c.Channel = plan.Channel
			c.begin(Season{Name: plan.Name, Start: at}, at)
		}
		if plan.Prize != nil {
			c.Current.Prize = *plan.Prize
		}
		switch {
		case plan.Monthly == nil:
		case *plan.Monthly:
			c.Rollover, c.Channel = settings.NextMonth(at), plan.Channel
		default:
			c.Rollover = time.Time{}
		}
		if start.Rollover = c.Rollover; plan.Ends != 0 {
			audit.AllowUndo(ctx, audit.Undo{Season: start})
		}
		saveCalendar(w, guild, jobs, c)
		return nil
	})
	return c, err
}

// RenameSeason names the current season or a past one. It returns ErrNotFound if the
// period is that of no season.
func (s *Store) RenameSeason(ctx context.Context, guild uint64, period Period, name string) error {
	return s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		c := s.loadCalendar(w, guild)
		if period < c.oldestPeriod() || period > c.Current.Period() {
			return records.ErrNotFound
		}
		season := &c.Current
		if i := period - c.oldestPeriod(); period != season.Period() {
			season = &c.Past[i]
		}
		season.Name = name
		saveCalendar(w, guild, nil, c)
		return nil
	})
}

// openPeriods returns the periods that points count in at a time.
func (s *Store) openPeriods(w kv.Writer, guild uint64, settings servers.Settings, at time.Time) []Period {
	return []Period{AllTime, s.currentCalendar(w, guild, settings, at).Current.Period(), Week(settings.Today(at).Day)}
}

// currentCalendar rolls the season over first if that is due, so that nothing
// lands in the wrong month.
func (s *Store) currentCalendar(w kv.Writer, guild uint64, settings servers.Settings, at time.Time) Calendar {
	c := s.loadCalendar(w, guild)
	if c.rollsOver(at) {
		jobs := c.jobs(guild)
		// The season ends when it was due to end, even if that is months ago.
		c.begin(Season{Month: true, Start: settings.MonthOf(at)}, c.Rollover)
		c.Rollover = settings.NextMonth(at)
		saveCalendar(w, guild, jobs, c)
	}
	return c
}

// saveCalendar also queues the calendar's jobs, in place of those that it had before.
func saveCalendar(w kv.Writer, guild uint64, before []jobqueue.Job, c Calendar) {
	for _, job := range before {
		job.Drop(w)
	}
	for _, job := range c.jobs(guild) {
		job.Queue(w)
	}
	records.Save(w, calendarKeys.Key(guild), c)
}

// loadCalendar makes up a missing or damaged calendar from the seasons that have
// scores. The last of them is the current one, or else the first season is.
func (s *Store) loadCalendar(r kv.Reader, guild uint64) Calendar {
	c, found := records.Optional[Calendar](s.db, r.Get(calendarKeys.Key(guild)))
	if found {
		return c
	}
	c.Current.Number = 1
	if later := filledPeriods(r, scoreKeys, guild, Season{Number: 2}.Period(), firstWeek); len(later) > 0 {
		c.Current.Number = int(later[len(later)-1] - firstSeason)
	}
	for number := max(1, c.Current.Number-keptSeasons); number < c.Current.Number; number++ {
		c.Past = append(c.Past, Season{Number: number})
	}
	return c
}

// oldestPeriod is that of the first season that is still kept.
func (c *Calendar) oldestPeriod() Period { return c.Current.Period() - Period(len(c.Past)) }

// podium returns the job that announces a past season's winners.
func (s Season) podium(guild uint64) jobqueue.Job {
	return jobqueue.Job{Guild: guild, Kind: jobqueue.Podium, Subject: uint64(s.Number), Due: s.End}
}

// jobs returns the work that the calendar has outstanding.
func (c *Calendar) jobs(guild uint64) (jobs []jobqueue.Job) {
	for _, season := range c.Past {
		if season.Unannounced {
			jobs = append(jobs, season.podium(guild))
		}
	}
	if !c.Rollover.IsZero() {
		jobs = append(jobs, jobqueue.Job{Guild: guild, Kind: jobqueue.Rollover, Due: c.Rollover})
	}
	return jobs
}

func (c *Calendar) rollsOver(at time.Time) bool {
	return !c.Rollover.IsZero() && !at.Before(c.Rollover)
}

// begin ends the current season, and numbers the next.
func (c *Calendar) begin(next Season, end time.Time) {
	ended := c.Current
	ended.End, ended.Unannounced = end, true
	c.Past = append(c.Past[max(0, len(c.Past)+1-keptSeasons):], ended)
	next.Number = ended.Number + 1
	c.Current = next
}

// Rezone moves the next monthly rollover into a server's new zone.
func (s *Store) Rezone(w kv.Writer, guild uint64, old, settings servers.Settings, now time.Time) {
	if c := s.currentCalendar(w, guild, old, now); !c.Rollover.IsZero() {
		jobs := c.jobs(guild)
		c.Rollover = settings.NextMonth(now)
		saveCalendar(w, guild, jobs, c)
	}
}

// CheckJobs wants each rollover and podium that its calendar still has. A calendar
// that was rebuilt after damage has none.
func (s *Store) CheckJobs(r kv.Reader, jobs []*jobqueue.Candidate, _ time.Time) {
	for _, job := range jobs {
		c := s.loadCalendar(r, job.Guild)
		job.Channel, job.Wanted = c.Channel, slices.ContainsFunc(c.jobs(job.Guild), job.Is)
	}
}

// FinishJob starts the next season after a rollover. After a podium, it notes that
// the podium was posted, or never can be.
func (s *Store) FinishJob(w kv.Writer, done jobqueue.Done) {
	if done.Kind == jobqueue.Rollover {
		s.currentCalendar(w, done.Guild, s.servers.LoadSettings(w, done.Guild), done.At)
		return
	}
	c := s.loadCalendar(w, done.Guild)
	if i := slices.IndexFunc(c.Past, func(past Season) bool { return done.Is(past.podium(done.Guild)) }); i >= 0 {
		c.Past[i].Unannounced = false
		saveCalendar(w, done.Guild, nil, c)
	}
}
