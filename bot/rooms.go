package bot

import (
	"context"
	"maps"
	"sync"

	"parlor/storage"
)

// roomQueue is how many requests may wait in one channel: several times a crowd.
const roomQueue = 256

// A room takes one channel's requests in turn. It exists only while it has a
// request or a painter has work, so idle channels cost nothing.
type room struct {
	channel id
	// queue and playing are guarded by rooms.mu.
	queue   []turn
	playing bool
	// painters belongs to whichever goroutine has set playing.
	painters map[storage.Key]*painter
}

// A turn is a request's time alone in its room.
type turn func(context.Context, *room)

type rooms struct {
	work *work

	mu      sync.Mutex
	open    map[id]*room
	waiting int
}

func newRooms(w *work) *rooms { return &rooms{work: w, open: map[id]*room{}} }

// enter queues a turn without blocking, and reports whether there was room.
func (rs *rooms) enter(channel id, t turn) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.open[channel]
	if r == nil {
		r = &room{channel: channel, painters: map[storage.Key]*painter{}}
		rs.open[channel] = r
	}
	if len(r.queue) >= roomQueue {
		return false
	}
	r.queue = append(r.queue, t)
	rs.waiting++
	if !r.playing {
		r.playing = true
		rs.work.start(func(ctx context.Context) {
			for t := rs.next(r); t != nil; t = rs.next(r) {
				rs.work.survive(func() { t(ctx, r) })
			}
		})
	}
	return true
}

// next returns the room's next turn, or nil when the caller is to stop playing.
func (rs *rooms) next(r *room) turn {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if len(r.queue) == 0 {
		r.playing = false
		rs.tidy(r)
		return nil
	}
	rs.tidy(r)
	t := r.queue[0]
	r.queue[0] = nil
	r.queue = r.queue[1:]
	rs.waiting--
	return t
}

// rest is called by a painter that has run out of work.
func (rs *rooms) rest(r *room) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if !r.playing {
		rs.tidy(r)
	}
}

// tidy drops idle painters, and the room if nothing is left. It runs only
// between turns: a painter knows of a new board before the disk does, so a turn
// that has read the disk must still find that painter.
func (rs *rooms) tidy(r *room) {
	maps.DeleteFunc(r.painters, func(_ storage.Key, p *painter) bool { return p.idle() })
	if !r.playing && len(r.painters) == 0 && rs.open[r.channel] == r {
		delete(rs.open, r.channel)
	}
}

func (rs *rooms) queued() int {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return rs.waiting
}
