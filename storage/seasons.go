package storage

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

// keptSeasons is how many past seasons stay readable: five years of monthly ones.
const keptSeasons = 60

// A Season is a stretch of a server's standings. The first has no Start, and
// the current one no End.
type Season struct {
	Number int       `json:"number"`
	Name   string    `json:"name"`
	Start  time.Time `json:"start,omitzero"`
	End    time.Time `json:"end,omitzero"`
	// Unannounced marks a past season whose podium is yet to be posted.
	Unannounced bool `json:"unannounced,omitempty"`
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

// StartSeason ends the season with the given number, and starts the next. It
// returns ErrConflict if that season is not the current one.
func (s *Store) StartSeason(ctx context.Context, guild, channel ID, ending int, name string, at time.Time) error {
	return s.planSeasons(ctx, guild, at, func(c *Calendar) error {
		if c.Current.Number != ending {
			return ErrConflict
		}
		c.Channel = channel
		c.begin(name, at)
		return nil
	})
}

// SetMonthly turns on or off the start of a new season with each UTC month.
func (s *Store) SetMonthly(ctx context.Context, guild, channel ID, monthly bool, at time.Time) error {
	return s.planSeasons(ctx, guild, at, func(c *Calendar) error {
		c.Rollover = time.Time{}
		if monthly {
			c.Rollover, c.Channel = monthOf(at).AddDate(0, 1, 0), channel
		}
		return nil
	})
}

// SeasonsDue rolls over the seasons whose month has ended, in the servers that
// mine accepts, and returns the servers that have a podium to post.
func (s *Store) SeasonsDue(ctx context.Context, now time.Time, mine func(guild ID) bool) ([]ID, error) {
	var due []ID
	err := s.scanner(ctx).each(tableSeasons.key().before(millis(now)+1), func(wake kv.Pair) error {
		guild := key(wake.Key).field(1)
		if !mine(guild) {
			return nil
		}
		c, err := s.Calendar(ctx, guild)
		if err == nil && (c.rollsOver(now) || !bytes.Equal(wake.Key, c.wakeKey(guild))) {
			err = s.db.Update(ctx, guild, func(w kv.Writer) (err error) {
				w.Delete(wake.Key) // It may be that of a calendar lost to damage.
				c, err = s.changeCalendar(w, guild, func(c *Calendar) error {
					c.rollOver(now)
					return nil
				})
				return err
			})
		}
		if err == nil && c.owesPodium() && !slices.Contains(due, guild) {
			due = append(due, guild)
		}
		return err
	})
	return due, err
}

// Announced notes that a season's podium was posted, or never can be. It
// returns ErrNotFound if there is no such past season.
func (s *Store) Announced(ctx context.Context, guild ID, number int) error {
	// This is the clock's doing, so it is no sign that the bot is in the server.
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		_, err := s.changeCalendar(w, guild, func(c *Calendar) error {
			i := slices.IndexFunc(c.Past, func(past Season) bool { return past.Number == number })
			if i < 0 {
				return ErrNotFound
			}
			c.Past[i].Unannounced = false
			return nil
		})
		return err
	})
}

// planSeasons makes an admin's change, after any rollover that was due first.
func (s *Store) planSeasons(ctx context.Context, guild ID, at time.Time, change func(*Calendar) error) error {
	return s.administer(ctx, guild, func(w kv.Writer) error {
		_, err := s.changeCalendar(w, guild, func(c *Calendar) error {
			c.rollOver(at)
			return change(c)
		})
		return err
	})
}

// openPeriods returns the periods that points count in at a time. It rolls the
// season over first if that is due, so that no point lands in the wrong month.
func (s *Store) openPeriods(w kv.Writer, guild ID, at time.Time) ([]Period, error) {
	c, err := s.loadCalendar(w, guild)
	if err == nil && c.rollsOver(at) {
		c, err = s.changeCalendar(w, guild, func(c *Calendar) error {
			c.rollOver(at)
			return nil
		})
	}
	return []Period{AllTime, c.Current.Period(), Week(at)}, err
}

// changeCalendar saves and returns what change makes of a calendar.
func (s *Store) changeCalendar(w kv.Writer, guild ID, change func(*Calendar) error) (Calendar, error) {
	c, err := s.loadCalendar(w, guild)
	if err != nil {
		return c, err
	}
	w.Delete(c.wakeKey(guild))
	if err := change(&c); err != nil {
		return c, err
	}
	if wake := c.wakeKey(guild); wake.field(0) != 0 {
		w.Put(wake, []byte{})
	}
	return c, save(w, tableCalendar.key(guild), c)
}

// loadCalendar makes up a missing or damaged calendar from the seasons that have
// scores. The last of them is the current one, or else the first season is.
func (s *Store) loadCalendar(r kv.Reader, guild ID) (Calendar, error) {
	c, found, err := salvage[Calendar](s, r, tableCalendar.key(guild))
	if err != nil || found {
		return c, err
	}
	later, err := scoredPeriods(r, guild, Season{Number: 2}.Period(), firstWeek)
	current := 1
	if len(later) > 0 {
		current = int(later[len(later)-1] - firstSeason)
	}
	for number := max(1, current-keptSeasons); number < current; number++ {
		c.Past = append(c.Past, numberedSeason(number))
	}
	c.Current = numberedSeason(current)
	return c, err
}

func numberedSeason(number int) Season {
	return Season{Number: number, Name: fmt.Sprint("Season ", number)}
}

// wakeKey places the calendar in tableSeasons by when it next needs attention.
func (c *Calendar) wakeKey(guild ID) key {
	for _, season := range c.Past {
		if season.Unannounced {
			return tableSeasons.key(millis(season.End), guild)
		}
	}
	return tableSeasons.key(millis(c.Rollover), guild)
}

func (c *Calendar) rollsOver(at time.Time) bool {
	return !c.Rollover.IsZero() && !at.Before(c.Rollover)
}

func (c *Calendar) rollOver(at time.Time) {
	if c.rollsOver(at) {
		month := monthOf(at)
		c.begin(month.Format("January 2006"), month)
		c.Rollover = month.AddDate(0, 1, 0)
	}
}

func (c *Calendar) owesPodium() bool {
	return slices.ContainsFunc(c.Past, func(past Season) bool { return past.Unannounced })
}

func (c *Calendar) begin(name string, at time.Time) {
	ended := c.Current
	ended.End, ended.Unannounced = at, true
	c.Past = append(c.Past[max(0, len(c.Past)+1-keptSeasons):], ended)
	next := numberedSeason(ended.Number + 1)
	c.Current = Season{Number: next.Number, Name: cmp.Or(name, next.Name), Start: at}
}

func monthOf(t time.Time) time.Time {
	year, month, _ := t.UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}
