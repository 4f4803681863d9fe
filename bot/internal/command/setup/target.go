package setup

import (
	"fmt"

	"parlor/bot/internal/command/schedule"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/storage/schedules"
)

// A target is the games channel, and the permissions that the bot lacks there.
// Controls carry it, because Discord tells those permissions only when the channel
// is picked, and nothing stores the channel until a switch is on.
type target struct {
	channel discord.ID
	missing int64
	// parent is a thread's channel. Controls leave it out, as the menu offers no thread.
	parent discord.ID
}

// targetFormat is how a control holds a target.
const targetFormat = "%d,%d"

func (t target) String() string { return fmt.Sprintf(targetFormat, t.channel, t.missing) }

func targetOf(channel discord.Channel) target {
	return target{channel.ID, schedule.Missing(channel), channel.Parent}
}

// currentTarget prefers the channel that is saved, then the one that was picked on
// this screen, then the one that the admin is in.
func currentTarget(r *request.Request, all []schedules.Schedule) (t target) {
	_, _ = fmt.Sscanf(r.Control.Arg, targetFormat, &t.channel, &t.missing) // The command carries none.
	for _, s := range all {
		if !s.FromSetup || runs.ChannelIsGone(s) {
			continue
		}
		if s.Channel != t.channel {
			t = target{channel: s.Channel}
		}
		t.parent = s.Parent
	}
	if t.channel == 0 || t.channel == r.Place.Channel {
		return targetOf(schedule.Here(r))
	}
	return t
}
