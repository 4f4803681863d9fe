package storage

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

// keptSeasons is how many past seasons stay readable: five years of monthly ones.
const keptSeasons = 60

// A Season is a stretch of a server's standings. The first has no Start, and
// the current one no End.
type Season struct {
	Number int `json:"number"`
	// Name is an admin's choice if Custom is set. Otherwise it is not stored, and
	// is filled in, in English, from Start or Number.
	Name  string    `json:"name"`
	Start time.Time `json:"start,omitzero"`
	End   time.Time `json:"end,omitzero"`
	// Unannounced marks a past season whose podium is yet to be posted.
	Unannounced bool `json:"unannounced,omitempty"`
	// Custom marks a season that an admin named, and Month the monthly season that
	// Start falls in. A season that is neither goes by its number.
	Custom bool `json:"custom,omitempty"`
	Month  bool `json:"month,omitempty"`
}

// named returns the season with its Name filled in.
func (s Season) named() Season {
	switch {
	case s.Custom:
	case s.Month:
		s.Name = s.Start.Format("January 2006")
	default:
		s.Name = fmt.Sprint("Season ", s.Number)
	}
	return s
}

// unnamed returns the season as it is stored.
func (s Season) unnamed() Season {
	if !s.Custom {
		s.Name = ""
	}
	return s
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
	Channel ID `json:"channel,omitempty"`
}

// Calendar returns a server's seasons.
func (s *Store) Calendar(ctx context.Context, guild ID) (Calendar, error) {
	return view(ctx, s, func(r kv.Reader) (Calendar, error) { return s.loadCalendar(r, guild) })
}

// A SeasonPlan is an admin's change to a Calendar.
type SeasonPlan struct {
	// Channel is where the podiums that the plan leads to are posted.
	Channel ID
	// Ends, unless it is zero, is the number of the current season, which ends at once.
	// The next has the Name, if there is one.
	Ends int
	Name string
	// Monthly, unless it is nil, turns on or off the start of a new season with each
	// month of the server's zone.
	Monthly *bool
}

// PlanSeasons carries out a plan, after any rollover that was due first, and returns
// the calendar. It returns ErrConflict if the plan ends a season that is not current.
func (s *Store) PlanSeasons(ctx context.Context, guild ID, plan SeasonPlan, at time.Time) (c Calendar, err error) {
	err = s.administer(ctx, guild, func(w kv.Writer) error {
		settings, err := s.loadSettings(w, guild)
		if err != nil {
			return err
		}
		if c, err = s.currentCalendar(w, guild, settings, at); err != nil {
			return err
		}
		c.dropJobs(w, guild)
		if plan.Ends != 0 {
			if plan.Ends != c.Current.Number {
				return ErrConflict
			}
			c.Channel = plan.Channel
			c.begin(Season{Name: plan.Name, Custom: plan.Name != "", Start: at}, at)
		}
		switch {
		case plan.Monthly == nil:
		case *plan.Monthly:
			c.Rollover, c.Channel = settings.nextMonth(at), plan.Channel
		default:
			c.Rollover = time.Time{}
		}
		return saveCalendar(w, guild, c)
	})
	return c.mapSeasons(Season.named), err
}

// RollOver ends a monthly season if its month is over, which replaces its
// JobRollover with the next. It is safe to repeat.
func (s *Store) RollOver(ctx context.Context, guild ID, now time.Time) error {
	// Not administer: a rollover does not show that the bot is still in the server.
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		_, _, err := s.openPeriods(w, guild, now)
		return err
	})
}

// SeasonsDue rolls over the seasons whose month has ended, in the servers that
// mine accepts, and returns the servers that have a podium to post.
func (s *Store) SeasonsDue(ctx context.Context, now time.Time, mine func(guild ID) bool) ([]ID, error) {
	rollovers, failure := s.DueJobs(ctx, now, ofKind(JobRollover, mine), math.MaxInt)
	for i := 0; i < len(rollovers) && failure == nil; i++ {
		failure = s.RollOver(ctx, rollovers[i].Guild, now)
	}
	podiums, err := s.DueJobs(ctx, now, ofKind(JobPodium, mine), math.MaxInt)
	var due []ID
	for _, job := range podiums {
		if !slices.Contains(due, job.Guild) {
			due = append(due, job.Guild)
		}
	}
	return due, errors.Join(failure, err)
}

// Announced notes that a season's podium was posted, or never can be, and so
// finishes its JobPodium. It returns ErrNotFound if there is no such past season,
// for which no job is due either.
func (s *Store) Announced(ctx context.Context, guild ID, number int) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error { return s.announce(w, guild, number) })
}

func (s *Store) announce(w kv.Writer, guild ID, number int) error {
	c, err := s.loadCalendar(w, guild)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(c.Past, func(past Season) bool { return past.Number == number })
	if i < 0 {
		return ErrNotFound
	}
	c.dropJobs(w, guild)
	c.Past[i].Unannounced = false
	return saveCalendar(w, guild, c)
}

// openPeriods returns the label of the server's date at a time, and the periods
// that points then count in.
func (s *Store) openPeriods(w kv.Writer, guild ID, at time.Time) (today time.Time, open []Period, err error) {
	settings, err := s.loadSettings(w, guild)
	if err != nil {
		return today, nil, err
	}
	today = settings.Today(at).Day
	c, err := s.currentCalendar(w, guild, settings, at)
	return today, []Period{AllTime, c.Current.Period(), Week(today)}, err
}

// currentCalendar rolls the season over first if that is due, so that nothing
// lands in the wrong month.
func (s *Store) currentCalendar(w kv.Writer, guild ID, settings Settings, at time.Time) (Calendar, error) {
	c, err := s.loadCalendar(w, guild)
	if err != nil || !c.rollsOver(at) {
		return c, err
	}
	c.dropJobs(w, guild)
	c.rollOver(settings, at)
	return c, saveCalendar(w, guild, c)
}

// saveCalendar also queues the calendar's jobs. Whoever changes a calendar calls
// dropJobs before.
func saveCalendar(w kv.Writer, guild ID, c Calendar) error {
	c.queueJobs(w, guild)
	return save(w, calendarKeys.key(guild), c.mapSeasons(Season.unnamed))
}

// loadCalendar makes up a missing or damaged calendar from the seasons that have
// scores. The last of them is the current one, or else the first season is.
func (s *Store) loadCalendar(r kv.Reader, guild ID) (Calendar, error) {
	c, found, err := loadOrSkip[Calendar](s, r, calendarKeys.key(guild))
	if err != nil || found {
		return c.mapSeasons(Season.named), err
	}
	later, err := scoredPeriods(r, guild, Season{Number: 2}.Period(), firstWeek)
	current := 1
	if len(later) > 0 {
		current = int(later[len(later)-1] - firstSeason)
	}
	for number := max(1, current-keptSeasons); number < current; number++ {
		c.Past = append(c.Past, Season{Number: number})
	}
	c.Current = Season{Number: current}
	return c.mapSeasons(Season.named), err
}

// oldestPeriod is that of the first season that is still kept.
func (c *Calendar) oldestPeriod() Period { return c.Current.Period() - Period(len(c.Past)) }

// mapSeasons returns a copy of the calendar, with each season converted.
func (c *Calendar) mapSeasons(convert func(Season) Season) Calendar {
	mapped := *c
	mapped.Current, mapped.Past = convert(c.Current), slices.Clone(c.Past)
	for i, season := range c.Past {
		mapped.Past[i] = convert(season)
	}
	return mapped
}

// jobs returns the work that the calendar has outstanding.
func (c *Calendar) jobs(guild ID) (jobs []Job) {
	for _, season := range c.Past {
		if season.Unannounced {
			jobs = append(jobs, Job{Guild: guild, Kind: JobPodium, Subject: ID(season.Number), Due: season.End})
		}
	}
	if !c.Rollover.IsZero() {
		jobs = append(jobs, Job{Guild: guild, Kind: JobRollover, Due: c.Rollover})
	}
	return jobs
}

func (c *Calendar) queueJobs(w kv.Writer, guild ID) {
	for _, job := range c.jobs(guild) {
		w.Put(job.key(), []byte{})
	}
}

func (c *Calendar) dropJobs(w kv.Writer, guild ID) {
	for _, job := range c.jobs(guild) {
		w.Delete(job.key())
	}
}

// checkSeasonJobs fills in the Channel of each rollover and podium among jobs, and
// marks it valid if its calendar still has it. One rebuilt after damage does not.
func (s *Store) checkSeasonJobs(r kv.Reader, jobs []storedJob) error {
	for i, job := range jobs {
		if job.Kind != JobRollover && job.Kind != JobPodium {
			continue
		}
		c, err := s.loadCalendar(r, job.Guild)
		if err != nil {
			return err
		}
		jobs[i].Channel = c.Channel
		jobs[i].valid = slices.ContainsFunc(c.jobs(job.Guild), func(kept Job) bool { return slices.Equal(kept.key(), job.key()) })
	}
	return nil
}

func (c *Calendar) rollsOver(at time.Time) bool {
	return !c.Rollover.IsZero() && !at.Before(c.Rollover)
}

// rollOver ends the season when it was due to end, even if that is months ago.
func (c *Calendar) rollOver(settings Settings, at time.Time) {
	c.begin(Season{Month: true, Start: settings.monthOf(at)}, c.Rollover)
	c.Rollover = settings.nextMonth(at)
}

// begin ends the current season, and numbers the next.
func (c *Calendar) begin(next Season, end time.Time) {
	ended := c.Current
	ended.End, ended.Unannounced = end, true
	c.Past = append(c.Past[max(0, len(c.Past)+1-keptSeasons):], ended)
	next.Number = ended.Number + 1
	c.Current = next
}
