//go:build unix

package endurance

import (
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
)

// Discord does not say which shard hears a server that the bot user is not in.
func TestAnyProcessServesAServerWithoutTheBotUser(t *testing.T) {
	t.Parallel()
	for name, install := range map[string]localdiscord.Install{"foreign": localdiscord.NotInstalled, "commands only": localdiscord.CommandsOnly} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{Shards: 2, MaxConcurrency: 4})
			w.database = testdb.Postgres(t)
			guild := w.discord.GuildWith(name, install)
			host, guesser := guild.Channel("games").As(w.discord.User("host")), guild.Channel("games").As(w.discord.User("guesser"))
			w.check(w.discord.SetUserInstall(host.User, true))
			w.serve("PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=0")
			w.serve("PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=1")

			g := game{guesser, w.beginWithWord(host, "planet").id}
			w.until("the board is up", func() bool { return g.board() != nil })
			for i, letter := range "PLANET" {
				guild.SetStrayShard(i + 1)
				w.answer(w.sent(g.Pick(g.board(), string(letter))))
			}
			w.see(guesser, "The word was")
			if boards := g.boards(); len(boards) != 1 {
				t.Errorf("%d boards, want one:\n%s", len(boards), screen(guesser))
			}
		})
	}
}

func TestTheProcessWithTheTokenShowsATimer(t *testing.T) {
	t.Parallel()
	for name, install := range map[string]localdiscord.Install{"foreign": localdiscord.NotInstalled, "commands only": localdiscord.CommandsOnly} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, clock := newStillWorld(t, localdiscord.Options{Shards: 2, MaxConcurrency: 4})
			w.database = testdb.Postgres(t)
			guild, jobsShard := w.discord.GuildWith(name, install), 0
			if install == localdiscord.CommandsOnly {
				jobsShard = guild.Shard(2)
			}
			guild.SetStrayShard(1 - jobsShard)
			host, guest := guild.Channel("games").As(w.discord.User("host")), guild.Channel("games").As(w.discord.User("guest"))
			w.check(w.discord.SetUserInstall(host.User, true))
			start := func(shard int) *rig {
				config := clock.config()
				config.Shards, config.ShardIDs = 2, []int{shard}
				return w.rig(config)
			}
			withJobs, withTaps := start(jobsShard), start(1-jobsShard)

			g := w.begin(host, "gamenight", "game:hangman", "format:race")
			withTaps.awaitIdle()
			w.answer(w.sent(guest.Press(g.board(), "Join")))
			withTaps.awaitIdle()
			// One timer follows another, with no tap between them.
			for _, wait := range []time.Duration{time.Minute, 5 * time.Minute} {
				before := g.board().Text()
				clock.skip(wait)
				withJobs.awaitIdle()
				if withTaps.awaitIdle(); g.board().Text() == before {
					t.Fatalf("after %v more, the board is as it was:\n%s", wait, screen(host))
				}
			}
		})
	}
}
