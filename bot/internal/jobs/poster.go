package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"parlor/bot/internal/discord"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/storage"
	"parlor/storage/jobqueue"
)

const (
	// nonceLife is how long Discord is trusted to drop a repeated post.
	nonceLife = 3 * time.Minute
	// stopGrace is how long a stopping bot waits to hear whether a post has arrived.
	stopGrace = 5 * time.Second
	// attemptsKept outlasts the downtime that a queued post is likely to meet.
	attemptsKept = 7 * 24 * time.Hour
)

// API is the calls that a Poster makes. *discord.Client is one.
type API interface {
	Post(ctx context.Context, send discord.Send, cause string) (discord.ID, error)
	QuietSince(ctx context.Context, channel discord.ID, since time.Time) (bool, error)
}

// A Poster posts a job's message once, however often the job is repeated.
//
// A nonce covers a repeat within minutes. For a later one, a post is noted on disk as
// it leaves, and the note is taken back if it fails. So a repeat finds a note only if
// the post arrived, or the bot died before it heard. It then asks whether the channel
// has had any message since.
type Poster struct {
	API   API
	Store *storage.Store
	Log   *slog.Logger
	Now   func() time.Time
	// Member reports whether the bot is in a server, if that is known.
	Member func(guild discord.ID) (member, known bool)
}

// An attempt is the latest post for a job's subject. Its JSON is a stored format.
type attempt struct {
	Due  time.Time `json:"due"`
	Sent time.Time `json:"sent"`
}

// Post returns Discord's error, and leaves the job to its caller.
func (p *Poster) Post(ctx context.Context, job jobqueue.Job, channel discord.ID, m screen.Screen) error {
	memo, err := p.Store.Memos.Get(ctx, job.Guild, model.Name{Label: fmt.Sprintf("post of %s %d", job.Kind, job.Subject)}, p.Now())
	if err != nil {
		return err
	}
	var last attempt
	isRepeat := json.Unmarshal(memo.Value, &last) == nil && last.Due.Equal(job.Due)
	if isRepeat && p.Now().Sub(last.Sent) >= nonceLife {
		if quiet, err := p.API.QuietSince(ctx, channel, last.Sent); err != nil || !quiet {
			return err
		}
		isRepeat = false // That post never arrived.
	}

	started, attempts, noted := p.Now(), 0, false
	takeBack := func() { noted = noted && !p.note(ctx, job.Guild, &memo, attempt{}) }
	// A stop ends any wait at once, but lets an attempt that is under way be answered.
	send := discord.Send{Channel: channel, Priority: discord.Background, Interrupt: ctx.Done(), Render: func() screen.Screen {
		if attempts++; attempts > 1 {
			takeBack() // The first attempt has failed.
		} else if !isRepeat {
			noted = p.note(ctx, job.Guild, &memo, attempt{job.Due, p.Now()}) // Not sooner: a post can wait long for the rate limit.
		}
		return m
	}}
	graceful, cancel := withGrace(ctx)
	defer cancel()
	if _, err := p.API.Post(graceful, send, fmt.Sprintf("%s at %d", memo.Name.Label, job.Due.UnixMilli())); err != nil {
		takeBack()
		return cmp.Or(ctx.Err(), err)
	}
	if !noted && !isRepeat {
		p.note(ctx, job.Guild, &memo, attempt{job.Due, started}) // A retry got through.
	}
	return nil
}

// withGrace returns a context that ends stopGrace after its parent.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	graceful, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })
	return graceful, func() { stop(); cancel() }
}

// note reports whether it saved an attempt in the memo.
func (p *Poster) note(ctx context.Context, guild discord.ID, memo *model.Memo, a attempt) bool {
	if member, known := p.Member(guild); known && !member {
		return false // A write would pass for use of the server, and put off its deletion.
	}
	value, err := json.Marshal(a)
	if err == nil {
		memo.Was, memo.Value, memo.Expires = memo.Value, value, p.Now().Add(attemptsKept)
		_, err = p.Store.Apply(context.WithoutCancel(ctx), storage.Change{Guild: guild, At: p.Now(), Memos: []model.Memo{*memo}})
	}
	if err != nil {
		p.Log.Warn("a post's progress was not saved", "guild", guild, "error", err)
	}
	return err == nil
}
