package engine

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Reward is what a seat has just earned besides points. Its JSON is a stored format.
type Reward struct {
	Seat int `json:"seat"`
	// Level is zero unless it is new.
	Level  int      `json:"level,omitempty"`
	Badges []string `json:"badges,omitempty"`
}

func (r Reward) isEmpty() bool { return r.Level == 0 && len(r.Badges) == 0 }

const (
	// privateRewardLasts is longer than any round.
	privateRewardLasts = time.Hour
	// rewardLines is how many players get a line each. More than that share one line.
	rewardLines = 2
	// rewardRoom is how many characters of that line may go to names, or to badges.
	rewardRoom = 90
)

// Award has the boards tell of a reward, so the game need not draw it. The match's board
// does until it next begins a wait, and a private one for the rest of its round. A reward
// with nothing in it is left out.
func (t *Turn) Award(reward Reward) {
	if reward.isEmpty() {
		return
	}
	t.rewards = withReward(t.rewards, reward)
	if round := t.match.Traits().PrivateRound; round != 0 {
		own := t.recallRewards(t.PlayerAt(reward.Seat).ID, round)
		own.Value = withReward(own.Value, reward)
		own.Keep(t, t.Now.Add(privateRewardLasts))
	}
}

// recallRewards returns the memo from which a private board tells of its player's reward.
func (t *Turn) recallRewards(player uint64, round int) *Recalled[[]Reward] {
	return Recall(t.Env, model.Name{Channel: t.Channel, Player: player, Label: "reward in round " + strconv.Itoa(round)}, []Reward(nil))
}

// withReward keeps one Reward for each seat.
func withReward(rewards []Reward, reward Reward) []Reward {
	i := slices.IndexFunc(rewards, func(r Reward) bool { return r.Seat == reward.Seat })
	if i < 0 {
		return append(rewards, reward)
	}
	rewards[i].Level = max(rewards[i].Level, reward.Level)
	rewards[i].Badges = slices.Concat(rewards[i].Badges, reward.Badges)
	return rewards
}

// keepRewards leaves the turn's rewards for the match's board to show.
func (t *Turn) keepRewards() {
	if t.newSpan != nil {
		t.match.rewards = nil
	}
	for _, reward := range t.rewards {
		t.match.rewards = withReward(t.match.rewards, reward)
	}
	// The board only names a crowd, so its match need not grow with what each has earned.
	for i := rewardLines; i < len(t.match.rewards); i++ {
		t.match.rewards[i] = Reward{Seat: t.match.rewards[i].Seat}
	}
}

// drawOwnRewards adds what the mover has earned in a private board's round. A board that
// is still being played has earned nothing, which spares most moves the read.
func (t *Turn) drawOwnRewards(c *Canvas) {
	if c.Accent == screen.Running {
		return
	}
	for _, reward := range t.recallRewards(t.Player.ID, c.Round).Value {
		c.drawReward(reward, true)
	}
}

// drawRewards adds the match's rewards, of those who are still seated.
func (c *Canvas) drawRewards() {
	rewards := slices.DeleteFunc(slices.Clone(c.match.rewards), func(r Reward) bool { return c.PlayerAt(r.Seat).ID == 0 })
	if len(rewards) <= rewardLines {
		for _, reward := range rewards {
			c.drawReward(reward, c.IsReader(reward.Seat))
		}
		return
	}
	var names []string
	for _, reward := range rewards {
		names = append(names, c.Say(c.NameAt(reward.Seat)))
	}
	c.Line(c.Marked("🏅", text.New("reward.crowd").Nest("Names", shortList(names))))
}

func (c *Canvas) drawReward(reward Reward, isReaders bool) {
	switch {
	case reward.isEmpty():
	case isReaders:
		c.WriteAboveSmallPrint(c.Say(c.Marked("🏅", text.New("reward.yours").Nest("What", c.wordReward(reward)))))
	default:
		c.Line(c.Marked("🏅", text.New("reward.theirs").Nest("Name", c.NameAt(reward.Seat)).Nest("What", c.wordReward(reward))))
	}
}

func (c *Canvas) wordReward(reward Reward) text.Message {
	var earned, badges []string
	if reward.Level > 0 {
		earned = append(earned, c.Say(text.New("reward.level").Int("Level", reward.Level)))
	}
	for _, key := range reward.Badges {
		badges = append(badges, "**"+c.Say(text.BadgeName(key))+"**")
	}
	if len(badges) > 0 {
		earned = append(earned, c.Say(text.New("reward.badges").Count(len(badges)).Nest("Badges", shortList(badges))))
	}
	return layout.And(earned)
}

// shortList joins items with "and", or counts those that there is no room for.
func shortList(items []string) text.Message {
	if layout.Length(strings.Join(items, ", ")) > rewardRoom {
		return layout.List(items, rewardRoom)
	}
	return layout.And(items)
}
