package respond

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/queue"
	"parlor/games/screen"
	"parlor/games/text"
)

// fakeAPI notes each call with its time, and fails the first few.
type fakeAPI struct {
	start time.Time

	mu       sync.Mutex
	failures []error
	calls    []string
}

func (f *fakeAPI) note(call string) (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.calls = append(f.calls, fmt.Sprint(time.Since(f.start), " ", call))
	if len(f.failures) > 0 {
		err, f.failures = f.failures[0], f.failures[1:]
	}
	return err
}

func (f *fakeAPI) Answer(_ context.Context, _ *discord.Interaction, m screen.Screen) (discord.ID, error) {
	return 0, f.note("answer " + m.Text())
}

func (f *fakeAPI) Original(context.Context, *discord.Interaction) (discord.ID, error) {
	return 0, f.note("read")
}

func (f *fakeAPI) Update(_ context.Context, _ *discord.Interaction, m screen.Screen) error {
	return f.note("update " + m.Text())
}

func (f *fakeAPI) Defer(context.Context, *discord.Interaction) error { return f.note("defer") }

func (f *fakeAPI) ShowPlaceholder(context.Context, *discord.Interaction) error {
	return f.note("placeholder")
}

func (f *fakeAPI) EditFollowUp(_ context.Context, _ *discord.Interaction, _ discord.ID, m screen.Screen) error {
	return f.note("edit follow-up " + m.Text())
}

func (f *fakeAPI) EditOriginal(_ context.Context, _ *discord.Interaction, m screen.Screen) error {
	return f.note("edit " + m.Text())
}

func (f *fakeAPI) FollowUp(_ context.Context, _ *discord.Interaction, m screen.Screen) (discord.ID, error) {
	return 7, f.note("follow up " + m.Text())
}

func (f *fakeAPI) OpenModal(context.Context, *discord.Interaction, screen.Form) error {
	return f.note("form")
}

func (f *fakeAPI) Suggest(context.Context, *discord.Interaction, []*discordgo.ApplicationCommandOptionChoice) error {
	return f.note("suggest")
}

func TestWhichCallsAnswerAnInteraction(t *testing.T) {
	// The calls that a step makes tell all that its result would.
	type step func(context.Context, *Responder)
	var (
		wait    step = func(context.Context, *Responder) { time.Sleep(2 * time.Second) }
		public  step = func(ctx context.Context, a *Responder) { _, _ = a.Send(ctx, screen.New("board")) }
		private step = func(ctx context.Context, a *Responder) {
			_, _ = a.Send(ctx, screen.Private("no"))
		}
		update  step = func(ctx context.Context, a *Responder) { _ = a.Edit(ctx, 7, screen.New("board")) }
		finish  step = func(ctx context.Context, a *Responder) { _ = a.Finish(ctx, "done") }
		confirm step = func(ctx context.Context, a *Responder) { _, _ = a.Confirm(ctx) }
		upload  step = func(ctx context.Context, a *Responder) {
			_, _ = a.Send(ctx, screen.Screen{Body: []screen.Part{screen.Text("file"), screen.File{}}, Private: true})
		}
		newChart step = func(_ context.Context, a *Responder) {
			a.Replace(screen.Screen{Body: []screen.Part{screen.Text("chart"), screen.Picture{}}})
		}
		expect  step = func(_ context.Context, a *Responder) { a.ExpectMessage() }
		replace step = func(_ context.Context, a *Responder) { a.Replace(screen.New("over")) }
		form    step = func(ctx context.Context, a *Responder) { _ = a.OpenForm(ctx, screen.Form{}) }
	)
	command, control := discord.Interaction{}, discord.Interaction{Message: 7}
	for name, test := range map[string]struct {
		in       discord.Interaction
		failures []error
		steps    []step
		want     []string
	}{
		"a quick command":                    {command, nil, []step{public, finish, confirm}, []string{"0s answer board"}},
		"a receipt":                          {command, nil, []step{finish, finish}, []string{"0s answer done"}},
		"a slow private reply":               {command, nil, []step{wait, private, finish}, []string{"1.5s placeholder", "2s edit no"}},
		"a slow public reply":                {command, nil, []step{wait, public}, []string{"1.5s placeholder", "2s edit Here it comes.", "2s follow up board"}},
		"a quick control":                    {control, nil, []step{update, private, finish}, []string{"0s update board", "0s follow up no"}},
		"a slow control":                     {control, nil, []step{wait, update, private}, []string{"1.5s defer", "2s edit board", "2s follow up no"}},
		"a collapsed control":                {control, nil, []step{finish}, []string{"0s defer"}},
		"a quick form":                       {control, nil, []step{form}, []string{"0s form"}},
		"a slow form":                        {control, nil, []step{wait, form}, []string{"1.5s defer", "2s follow up I was too slow to open the form. Please try again."}},
		"a file is not sent in the callback": {command, nil, []step{upload}, []string{"0s placeholder", "0s edit file"}},
		"a slow autocomplete":                {discord.Interaction{Kind: discord.Autocomplete}, nil, []step{wait}, []string{"1.5s suggest"}},
		"a slow Play needs no follow-up":     {control, nil, []step{expect, wait, private, finish}, []string{"1.5s placeholder", "2s edit no"}},
		"a slow Play with nothing to say":    {control, nil, []step{expect, wait, update, finish}, []string{"1.5s placeholder", "2s edit done"}},
		"a slow Join on a dead board":        {control, nil, []step{expect, wait, replace}, []string{"1.5s placeholder", "2s edit over"}},
		"a quick Play with nothing to say":   {control, nil, []step{expect, finish}, []string{"0s defer"}},
		"a follow-up can be edited": {
			command, nil, []step{private, public, update}, []string{"0s answer no", "0s follow up board", "0s edit follow-up board"},
		},
		"a refused upload is owned up to": {
			control, []error{nil, discord.ErrForbidden}, []step{upload, finish},
			[]string{"0s placeholder", "0s edit file", "0s edit " + text.English.Say(text.New("answer.no_file")) + "\n\nfile"},
		},
		"a replacement keeps its words if its picture is refused": {
			control, []error{nil, discord.ErrRejected}, []step{newChart},
			[]string{"0s defer", "0s edit chart", "0s edit " + text.English.Say(text.New("answer.no_file")) + "\n\nchart"},
		},
		"a refused upload in a follow-up is owned up to": {
			control, []error{nil, discord.ErrNoEffect}, []step{wait, upload},
			[]string{"1.5s defer", "2s follow up file", "2s follow up " + text.English.Say(text.New("answer.no_file")) + "\n\nfile"},
		},
		"an answer whose id was lost is not repeated": {
			command, []error{discord.ErrSent}, []step{public, finish, confirm}, []string{"0s answer board", "0s read"},
		},
		"a refused update is still acknowledged in time": {
			control, []error{discord.ErrMessageGone}, []step{update}, []string{"0s update board", "1.5s defer"},
		},
		"a refused answer leaves the callback free": {
			command, []error{discord.ErrBlocked}, []step{public, private}, []string{"0s answer board", "0s answer no"},
		},
		"an answer that may be showing is looked for, not repeated": {
			command, []error{discord.ErrUnavailable}, []step{public, finish, confirm}, []string{"0s answer board", "0s read"},
		},
		"an update that may have been taken is followed up": {
			control, []error{discord.ErrUnavailable}, []step{update, private}, []string{"0s update board", "0s follow up no"},
		},
		"a placeholder that was not filled is filled later": {
			command, []error{nil, discord.ErrUnavailable}, []step{wait, public, finish}, []string{"1.5s placeholder", "2s edit Here it comes.", "2s edit done"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				api := &fakeAPI{start: time.Now(), failures: test.failures}
				log := slog.New(slog.DiscardHandler)
				group := queue.NewGroup(log)
				a := (&Config{API: api, Group: group, Edits: queue.NewChannels(group), Log: log}).New(&test.in, text.English)
				for _, step := range test.steps {
					step(t.Context(), a)
				}
				time.Sleep(time.Minute)
				synctest.Wait()
				if diff := cmp.Diff(test.want, api.calls); diff != "" {
					t.Errorf("calls (-want +got):\n%s", diff)
				}
			})
		})
	}
}

// slowRefusal turns an update down after the time to defer has passed.
type slowRefusal struct{ *fakeAPI }

func (slowRefusal) Update(context.Context, *discord.Interaction, screen.Screen) error {
	time.Sleep(2 * time.Second)
	return discord.ErrBlocked
}

func TestALateRefusalIsStillAcknowledged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api, log := &fakeAPI{start: time.Now()}, slog.New(slog.DiscardHandler)
		a := (&Config{API: slowRefusal{api}, Group: queue.NewGroup(log), Log: log}).New(&discord.Interaction{Message: 7}, text.English)
		_ = a.Edit(t.Context(), 7, screen.Screen{})
		time.Sleep(time.Minute)
		synctest.Wait()
		if diff := cmp.Diff([]string{"2.001s defer"}, api.calls); diff != "" {
			t.Errorf("calls (-want +got):\n%s", diff)
		}
	})
}
