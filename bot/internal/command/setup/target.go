package setup

import (
	"fmt"
	"slices"

	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/storage/schedules"
)

// A target is the games channel, and the permissions that the bot lacks there.
// Controls carry it, because Discord tells those permissions only when the channel
// is picked, and nothing stores the channel or the ping until a switch is on.
type target struct {
	channel discord.ID
	missing int64
	// ping is the role that setup's schedules notify.
	ping discord.ID
	// parent is a thread's channel. Controls leave it out, as the menu offers no thread.
	parent discord.ID
}

// targetFormat is how a control holds a target.
const targetFormat = "%d,%d,%d"

func (t target) String() string { return fmt.Sprintf(targetFormat, t.channel, t.missing, t.ping) }

func (t *target) moveTo(channel discord.Channel) {
	t.channel, t.missing, t.parent = channel.ID, schedule.Missing(channel), channel.Parent
}

// currentTarget prefers the channel that is saved, then the one that was picked on
// this screen, then the one that the admin is in.
func currentTarget(r *request.Request, all []schedules.Schedule) (t target) {
	_, _ = fmt.Sscanf(r.Control.Arg, targetFormat, &t.channel, &t.missing, &t.ping) // The command carries none, and old controls no ping.
	var pings []discord.ID
	for _, s := range all {
		if s.FromSetup {
			pings = append(pings, s.Ping)
			t.ping = slices.Max(pings) // A schedule that was given a ping of its own counts too.
		}
		if !s.FromSetup || runs.ChannelIsGone(s) {
			continue
		}
		if s.Channel != t.channel {
			t.channel, t.missing = s.Channel, 0
		}
		t.parent = s.Parent
	}
	if t.channel == 0 || t.channel == r.Place.Channel {
		t.moveTo(schedule.Here(r))
	}
	return t
}
