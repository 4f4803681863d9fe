package storage

import (
	"context"
	"fmt"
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
	return view(ctx, s, func(r kv.Reader) (Calendar, error) { return loadCalendar(r, guild) })
}

// StartSeason ends the season with the given number, and starts the next. It
// returns ErrConflict if that season is not the current one.
func (s *Store) StartSeason(ctx context.Context, guild, channel ID, ending int, name string, at time.Time) error {
	return s.changeCalendar(ctx, guild, func(c *Calendar) error {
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
	return s.changeCalendar(ctx, guild, func(c *Calendar) error {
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
	err := s.scanner(ctx).each(tableSeasons.key().before(millis(now)+1), func(entry kv.Pair) error {
		guild := key(entry.Key).field(1)
		if !mine(guild) {
			return nil
		}
		due = append(due, guild)
		if c, err := s.Calendar(ctx, guild); err != nil || !c.rollsOver(now) {
			return err
		}
		return s.db.Update(ctx, guild, func(w kv.Writer) error {
			_, err := openPeriods(w, guild, now)
			return err
		})
	})
	return due, err
}

// Announced notes that a season's podium was posted, or never can be.
func (s *Store) Announced(ctx context.Context, guild ID, number int) error {
	return s.changeCalendar(ctx, guild, func(c *Calendar) error {
		for i := range c.Past {
			if c.Past[i].Number == number {
				c.Past[i].Unannounced = false
			}
		}
		return nil
	})
}

func (s *Store) changeCalendar(ctx context.Context, guild ID, change func(*Calendar) error) error {
	return s.administer(ctx, guild, func(w kv.Writer) error {
		c, err := loadCalendar(w, guild)
		if err != nil {
			return err
		}
		w.Delete(c.wakeKey(guild))
		if err := change(&c); err != nil {
			return err
		}
		return c.save(w, guild)
	})
}

// openPeriods returns the periods that points count in at a time. It rolls the
// season over first if that is due, so that no point lands in the wrong month.
func openPeriods(w kv.Writer, guild ID, at time.Time) ([]Period, error) {
	c, err := loadCalendar(w, guild)
	if err == nil && c.rollsOver(at) {
		w.Delete(c.wakeKey(guild))
		month := monthOf(at)
		c.begin(month.Format("January 2006"), month)
		c.Rollover = month.AddDate(0, 1, 0)
		err = c.save(w, guild)
	}
	return []Period{AllTime, c.Current.Period(), Week(at)}, err
}

func loadCalendar(r kv.Reader, guild ID) (Calendar, error) {
	c, found, err := load[Calendar](r, tableCalendar.key(guild))
	if !found {
		c.Current = Season{Number: 1, Name: "Season 1"}
	}
	return c, err
}

func (c *Calendar) save(w kv.Writer, guild ID) error {
	if wake := c.wakeKey(guild); wake.field(0) != 0 {
		w.Put(wake, []byte{})
	}
	return save(w, tableCalendar.key(guild), c)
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

func (c *Calendar) begin(name string, at time.Time) {
	ended := c.Current
	ended.End, ended.Unannounced = at, true
	c.Past = append(c.Past[max(0, len(c.Past)+1-keptSeasons):], ended)
	c.Current = Season{Number: ended.Number + 1, Name: name, Start: at}
	if name == "" {
		c.Current.Name = fmt.Sprint("Season ", c.Current.Number)
	}
}

func monthOf(t time.Time) time.Time {
	year, month, _ := t.UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}
