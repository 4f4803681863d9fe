package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/storage"
)

const (
	// nonceLife is how long Discord is trusted to drop a repeated post.
	nonceLife = 3 * time.Minute
	// attemptsKept outlasts the downtime that a queued post is likely to meet.
	attemptsKept = 7 * 24 * time.Hour
)

// A Poster posts a job's message once, however often the job is repeated.
//
// A nonce covers a repeat within minutes. For a later one, each post is noted on disk
// as it leaves. If the bot dies then, the post has most likely arrived, and without
// Read Message History there is no way to ask.
type Poster struct {
	API   paint.API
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
func (p *Poster) Post(ctx context.Context, job storage.Job, channel discord.ID, m discord.Message) error {
	memo := storage.Memo{Name: storage.Name{Label: fmt.Sprintf("post of %s %d", job.Kind, job.Subject)}}
	var err error
	if memo.Value, err = p.Store.Memo(ctx, job.Guild, memo.Name, p.Now()); err != nil {
		return err
	}
	var last attempt
	isRepeat := json.Unmarshal(memo.Value, &last) == nil && last.Due.Equal(job.Due)
	if isRepeat && p.Now().Sub(last.Sent) >= nonceLife {
		return nil
	}

	noted := false
	noteOnce := sync.OnceFunc(func() { noted = !isRepeat && p.note(ctx, job.Guild, &memo, attempt{job.Due, p.Now()}) })
	send := discord.Send{Channel: channel, Priority: discord.Background, Render: func() discord.Message {
		noteOnce() // Not sooner: a post can wait long for the rate limit.
		return m
	}}
	// Two kinds of job can have the same subject and time.
	nonce := fmt.Sprintf("%.10s%s", job.Kind, paint.Nonce(job.Guild+job.Subject, uint64(job.Due.UnixMilli())))
	_, err = p.API.Post(ctx, send, nonce)
	if noted && err != nil && (ctx.Err() == nil || errors.Is(err, discord.ErrNoEffect)) {
		p.note(ctx, job.Guild, &memo, attempt{}) // It failed, so it is still owed.
	}
	return err
}

// note reports whether it saved an attempt in the memo.
func (p *Poster) note(ctx context.Context, guild discord.ID, memo *storage.Memo, a attempt) bool {
	if member, known := p.Member(guild); known && !member {
		return false // A write would pass for use of the server, and put off its deletion.
	}
	value, err := json.Marshal(a)
	if err == nil {
		memo.Was, memo.Value, memo.Expires = memo.Value, value, p.Now().Add(attemptsKept)
		_, err = p.Store.Apply(context.WithoutCancel(ctx), storage.Change{Guild: guild, At: p.Now(), Memos: []storage.Memo{*memo}})
	}
	if err != nil {
		p.Log.Warn("a post's progress was not saved", "guild", guild, "error", err)
	}
	return err == nil
}
