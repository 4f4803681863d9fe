package endurance

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
)

func TestAHeldChannelDelaysNoOther(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	slow, quick := r.start(r.seat("slow", "ada"), "hangman"), r.start(r.seat("quick", "bob"), "hangman")
	hold := r.discord.Inject(fault{Channel: slow.Channel, Hold: true, Times: localdiscord.Forever})
	r.reply(slow, "q")
	r.guess(slow, "z")
	r.until("both calls are held", func() bool { return hold.Hits() >= 2 })

	for _, letter := range []string{"Q", "Z", "X"} {
		r.reply(quick, letter)
		r.until(letter+" is shown", func() bool { return quick.showsOnce(letter) })
	}
	hold.Remove()
	r.wantShown(slow, 2)
	r.wantShown(quick, 3)
}

func TestABurstCollapsesWithinTheRateLimits(t *testing.T) {
	t.Parallel()
	r := newWorld(t, localdiscord.Options{RateLimits: true, History: 200}).rig(bot.Config{UserRate: 3})
	// Forty different guesses that leave the game running need a large alphabet.
	const word, wrong = "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらり", "る"
	guesses := strings.Split(word+wrong, "")[1:]
	g := r.beginWithWord(r.seat("hall", "host"), word)
	r.wantShown(g, 0)

	before, board, want := r.discord.Counters(), g.board(), []string{"host"}
	// However slow the machine, the burst comes within one call to Discord.
	slowCall := r.discord.Inject(fault{Channel: g.Channel, Hold: true})
	for i, letter := range guesses {
		want = append(want, fmt.Sprint("player", i))
		_, err := r.seat("hall", want[i+1]).Reply(board, letter, true)
		r.check(err)
	}
	r.awaitSaved(g, 40)
	slowCall.Remove()
	r.wantShown(g, 40)
	// That call, and the next paint, may each move the board down and leave a link.
	if calls := r.discord.Counters().REST - before.REST; calls > 5 {
		t.Errorf("40 moves took %d calls", calls)
	}

	session, err := r.store.Sessions.Get(r.ctx(), g.key())
	r.check(err)
	var order []string
	for _, player := range session.Players {
		order = append(order, player.Name)
	}
	if !slices.Equal(order, want) {
		t.Errorf("the players were seated as %v", order)
	}

	// Repeats, each remarked on before the next, use up the channel's five edits.
	for i := range 6 {
		r.reply(game{r.seat("hall", want[i+1]), g.id}, wrong)
		r.see(g.seat, "**"+want[i+1]+"**: ")
	}
	if limited := r.discord.Counters().RateLimited; limited > 0 {
		t.Errorf("%d calls got a 429", limited)
	}
}

func TestAFloodIsThrottled(t *testing.T) {
	t.Parallel()
	r := newWorld(t, localdiscord.Options{}).rig(bot.Config{UserRate: 0.0001})
	flooder := r.seat("hall", "flooder")
	g := r.start(flooder, "rps", "choice:rock")
	for range 29 {
		r.sent(g.Press(g.board(), "Rock"))
	}
	r.wantShown(g, 9)
	if refused := told(flooder, "too fast"); refused != 20 {
		t.Errorf("%d of 30 actions were turned away, want all but the first 10", refused)
	}
	r.start(r.seat("hall", "ada"), "hangman")
}

func TestAFullQueueAnswersBusy(t *testing.T) {
	t.Parallel()
	const presses, queue = 300, 256
	r := newWorld(t, localdiscord.Options{History: 2 * presses}).rig(bot.Config{})
	g := r.start(r.seat("hall", "ada"), "rps", "choice:rock")
	resume := r.stallDisk()
	for range presses {
		r.sent(g.Press(g.board(), "Rock"))
	}
	r.check(r.discord.Sync(r.ctx()))
	resume()
	r.settle()

	// The first press may or may not have left the queue before that filled.
	busy := told(g.seat, "too busy")
	if taken := presses - busy; taken != queue && taken != queue+1 {
		t.Errorf("%d presses were taken, want a queue of %d", taken, queue)
	}
	r.wantShown(g, presses-busy)
	if pending := r.discord.Counters().Pending; pending > 0 {
		t.Errorf("%d presses have no answer", pending)
	}
}

func TestBehindASlowDiskEverythingIsAcknowledgedAndThenAnswered(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	hangman, duel := r.start(r.seat("one", "ada"), "hangman"), r.start(r.seat("two", "bob"), "duel")
	cy, di := r.seat("three", "cy"), r.seat("four", "di")

	resume := r.stallDisk()
	r.sent(hangman.Pick(hangman.board(), "Q"))
	r.guess(hangman, "z")
	r.guess(hangman, "z")
	r.sent(duel.Press(duel.board(), "Rock"))
	rps := r.begin(cy, "rps", "choice:rock")
	r.begin(di, "daily")
	r.until("all are acknowledged", func() bool { return r.discord.Counters().Pending == 0 })
	resume()

	r.wantShown(hangman, 2)
	r.wantShown(duel, 1)
	r.wantShown(rps, 0)
	r.see(hangman.seat, "Z was already tried")
	r.see(duel.seat, "You threw rock")
	r.see(di, "lives left")
	for _, s := range []seat{hangman.seat, duel.seat, cy, di} {
		if slices.ContainsFunc(s.Messages(), func(m *message) bool { return m.Thinking }) {
			t.Errorf("%s is left with a placeholder:\n%s", s.User.Name, screen(s))
		}
	}
	if repeated := r.discord.Counters().Repeated; repeated > 0 {
		t.Errorf("%d interactions had a second callback", repeated)
	}
}

func TestHalfDecodedEventsHarmNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	g := r.start(r.seat("hall", "ada"), "hangman")
	events := []string{
		"GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE", "CHANNEL_DELETE", "THREAD_DELETE", "MESSAGE_CREATE",
		"MESSAGE_UPDATE", "INTERACTION_CREATE", "VOICE_STATE_UPDATE", "VOICE_SERVER_UPDATE", "SOMETHING_NEW",
	}
	for _, event := range events {
		for _, data := range []string{
			`null`, `{}`, `[]`, `7`, `"text"`, `{"id":7,"type":"x"}`,
			`{"id":"7","channels":[null],"members":[null],"voice_states":[null],"threads":[null]}`,
			`{"id":"7","author":null,"member":null,"mentions":[null],"components":[null,{"type":1,"components":[null]}]}`,
			`{"type":2,"data":{"name":"guess","options":[null],"resolved":{"users":{"7":null}}}}`,
			`{"type":5,"data":{"components":[{"type":1,"components":[null]},{"type":99}]},"message":null}`,
		} {
			r.check(r.discord.Dispatch(g.Channel.Guild.ID, event, json.RawMessage(data)))
		}
	}
	r.reply(g, "q")
	r.wantShown(g, 1)
	if connections := r.discord.Counters().Connections; connections != 1 {
		t.Errorf("the bot connected %d times", connections)
	}
}

func TestReplayedEventsChangeNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	hangman, rps := r.start(r.seat("one", "ada"), "hangman"), r.start(r.seat("two", "ada"), "rps", "choice:rock")
	r.reply(hangman, "q")
	press := r.sent(rps.Press(rps.board(), "Paper"))
	r.settle()

	before := r.discord.Counters().REST
	r.discord.Replay(100)
	r.wantShown(hangman, 1)
	r.wantShown(rps, 1)
	if calls := r.discord.Counters().REST - before; calls > 0 {
		t.Errorf("the replay caused %d calls", calls)
	}

	// A new process has only the disk to tell it what was done.
	r.stop()
	outcomes := make(chan string, 1)
	r = r.rig(bot.Config{OnRequest: func(outcome string, _ time.Duration) { outcomes <- outcome }})
	paper, _ := rps.board().Button("Paper")
	r.check(r.discord.Dispatch(rps.Channel.Guild.ID, "INTERACTION_CREATE", fmt.Appendf(nil,
		`{"id":"%d","token":%q,"application_id":"%d","type":3,"guild_id":"%d","channel_id":"%d","app_permissions":"%d",
		"member":{"user":{"id":"%d","username":"ada"}},"message":{"id":"%d"},"data":{"component_type":2,"custom_id":%q}}`,
		press.ID, press.Token, r.discord.Bot().ID, rps.Channel.Guild.ID, rps.Channel.ID, localdiscord.DefaultPermissions,
		rps.User.ID, rps.board().ID, paper.CustomID)))
	r.wantShown(rps, 1)
	if len(outcomes) != 1 || <-outcomes != "refused" {
		t.Error("the replayed press was not refused")
	}
}
