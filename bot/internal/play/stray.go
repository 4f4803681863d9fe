package play

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
	"parlor/storage/sessions"
)

// strayTimersAtOnce keeps a flood of timers from crowding players' moves out.
const strayTimersAtOnce = 16

// strayTimers are the deadlines of games whose jobs run in another process, but whose taps
// come to this one. Showing a timer takes a tap's token, which is never saved. So the other
// process leaves the game dormant, and this one runs the timer.
type strayTimers struct {
	mu  sync.Mutex
	due map[sessions.Ref]time.Time
}

func (st *strayTimers) set(ref sessions.Ref, due time.Time) {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.due == nil {
		st.due = map[sessions.Ref]time.Time{}
	}
	st.due[ref] = due
}

func (st *strayTimers) takeDue(now time.Time) (refs []sessions.Ref) {
	st.mu.Lock()
	defer st.mu.Unlock()
	for ref, due := range st.due {
		if !now.Before(due) {
			refs = append(refs, ref)
			delete(st.due, ref)
		}
	}
	return refs
}

// WatchTimer notes the deadline of a game whose board this process has a token for.
func (s *Service) WatchTimer(g paint.Game) {
	if hasTokenTimer(g.Session) && !s.Serves(g.Session.Guild) {
		s.strays.set(sessions.Ref{Address: g.Session.Address, Channel: g.Session.Channel}, g.Match.Deadline())
	}
}

// StrayTimerChore returns the chore that runs the timers which WatchTimer has noted.
func (s *Service) StrayTimerChore() *jobs.Chore {
	return &jobs.Chore{Name: "run the timers of other processes' games", Every: time.Second, Do: func(ctx context.Context) error {
		var group errgroup.Group
		group.SetLimit(strayTimersAtOnce)
		now := s.Now()
		for _, ref := range s.strays.takeDue(now) {
			group.Go(func() error {
				err := s.withGame(ctx, ref, (*try).runStrayTimer)
				if err != nil {
					s.strays.set(ref, now)
				}
				return err
			})
		}
		return group.Wait()
	}}
}

func (t *try) runStrayTimer(ctx context.Context, g paint.Game) error {
	switch {
	case !hasTokenTimer(g.Session) || !t.boards.CanReach(g.Session):
		return nil
	case t.Now.Before(g.Match.Deadline()):
		t.service.WatchTimer(g)
		return nil
	}
	return t.runTimer(ctx, g)
}
