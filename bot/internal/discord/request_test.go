package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"parlor/bot/internal/logtest"
	"parlor/games/screen"
)

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
	logtest.WantNoSecret(t, fmt.Sprintf("%v %+v %#v", got, got, got))
}

func TestRefusalsBecomeSentinels(t *testing.T) {
	for _, test := range []struct {
		status, code int
		want         error
	}{
		{401, 0, ErrUnauthorized}, {401, 50027, ErrExpired},
		{403, 0, ErrForbidden}, {403, 50001, ErrForbidden}, {403, 50013, ErrForbidden}, {400, 160005, ErrForbidden},
		{404, 10008, ErrMessageGone}, {404, 10003, ErrChannelGone}, {404, 10004, ErrChannelGone},
		{400, 50083, ErrArchived},
		{400, 200000, ErrBlocked}, {403, 200001, ErrBlocked}, {400, 240000, ErrBlocked},
		{404, 10062, ErrExpired}, {404, 10015, ErrExpired}, {400, 40060, ErrAcknowledged},
		{429, 30046, ErrTooOld}, {400, 30046, ErrTooOld},
		{413, 0, ErrTooLarge}, {400, 40005, ErrTooLarge},
		{400, 50035, ErrRejected}, {404, 0, ErrRejected}, {302, 0, ErrRejected},
	} {
		t.Run(fmt.Sprint(test.status, " ", test.code), func(t *testing.T) {
			api, c := newFakeAPI(t, reply(test.status,
				fmt.Sprintf(`{"code":%d,"message":"no %s","errors":{"content":"too long"}}`, test.code, botSecret),
				"Location", "/elsewhere"))
			err := c.Edit(t.Context(), to(1, screen.Screen{}), 2)
			wantError(t, err, test.want)
			wantError(t, err, ErrNoEffect)
			wantEqual(t, "calls", len(api.seen()), 1)
			if !strings.Contains(err.Error(), "too long") {
				t.Errorf("%v lacks Discord's explanation", err)
			}
		})
	}
}

func TestOnlyTheBotsOwn401StopsItsCalls(t *testing.T) {
	api, c := newFakeAPI(t, reply(http.StatusUnauthorized, `{"message":"`+interactionSecret+`"}`), reply(http.StatusUnauthorized, ""))
	wantError(t, c.EditOriginal(t.Context(), testInteraction(), screen.Screen{}), ErrExpired)
	for range 3 {
		wantError(t, c.Edit(t.Context(), to(1, screen.Screen{}), 2), ErrUnauthorized)
	}
	wantEqual(t, "calls", len(api.seen()), 2)
	wantError(t, c.Defer(t.Context(), testInteraction()), ErrExpired)
	wantEqual(t, "calls", len(api.seen()), 3)
}

// uncertainFailures may each come after the request took effect.
var uncertainFailures = map[string]http.HandlerFunc{
	"500":       reply(http.StatusInternalServerError, `{"message":"`+botSecret+`"}`),
	"502":       reply(http.StatusBadGateway, "<html>"+interactionSecret),
	"dropped":   dropConnection,
	"cut short": reply(http.StatusOK, "{", "Content-Length", "100"),
}

func TestNothingIsPostedTwice(t *testing.T) {
	posted := reply(http.StatusOK, `{"id":"41"}`)
	for name, failure := range uncertainFailures {
		t.Run("a post keeps its nonce after "+name, func(t *testing.T) {
			api, c := newFakeAPI(t, failure, posted)
			id, err := c.Post(t.Context(), to(1, screen.Screen{}), "")
			wantError(t, err, nil)
			wantEqual(t, "id", id, 41)
			calls := api.seen()
			if calls[0] != calls[1] || !strings.Contains(calls[0].body, `"nonce":"`) {
				t.Errorf("the attempts were %v", calls)
			}
		})
		t.Run("an answer finds that it had worked after "+name, func(t *testing.T) {
			api, c := newFakeAPI(t, failure, reply(http.StatusBadRequest, `{"code":40060}`), posted)
			id, err := c.Answer(t.Context(), testInteraction(), screen.Screen{})
			wantError(t, err, nil)
			wantEqual(t, "id", id, 41)
			wantEqual(t, "last call", api.seen()[2].line, "GET /webhooks/9/"+interactionSecret+"/messages/@original")
		})
		t.Run("a follow-up stops after "+name, func(t *testing.T) {
			api, c := newFakeAPI(t, failure, posted)
			_, err := c.FollowUp(t.Context(), testInteraction(), screen.Screen{})
			wantError(t, err, ErrUnavailable)
			wantEqual(t, "calls", len(api.seen()), 1)
		})
		t.Run("retries end after "+name, func(t *testing.T) {
			api, c := newFakeAPI(t, failure)
			wantError(t, c.Update(t.Context(), testInteraction(), screen.Screen{}), ErrUnavailable)
			wantEqual(t, "calls", len(api.seen()), maxAttempts)
		})
	}
}

func TestAnAnswerWhoseIDCannotBeFoundIsStillSent(t *testing.T) {
	for _, lookUp := range []http.HandlerFunc{
		dropConnection,
		reply(http.StatusNotFound, `{"code":10015}`),
		reply(http.StatusNotFound, `{"code":10008}`),
		reply(http.StatusForbidden, `{"code":50001}`),
		reply(http.StatusTooManyRequests, `{"retry_after":3600}`),
	} {
		_, c := newFakeAPI(t, reply(http.StatusNoContent, ""), lookUp)
		_, err := c.Answer(t.Context(), testInteraction(), screen.Screen{})
		wantError(t, err, ErrSent)
		for _, other := range []error{ErrNoEffect, ErrExpired, ErrForbidden, ErrMessageGone, ErrUnavailable} {
			wantEqual(t, fmt.Sprint(err, " is ", other), errors.Is(err, other), false)
		}
	}
}

func TestA429IsACertainFailure(t *testing.T) {
	for _, limited := range []http.HandlerFunc{
		reply(http.StatusTooManyRequests, `{"message":"slow down","retry_after":0.002}`),
		reply(http.StatusTooManyRequests, "<html>", "Retry-After", "0.002"),
	} {
		_, c := newFakeAPI(t, limited, reply(http.StatusOK, `{"id":"41"}`), limited, reply(http.StatusBadRequest, `{"code":40060}`))
		var statuses []int
		c.onResponse = func(status int) { statuses = append(statuses, status) }
		_, err := c.FollowUp(t.Context(), testInteraction(), screen.Screen{})
		wantError(t, err, nil)
		wantError(t, c.Defer(t.Context(), testInteraction()), ErrAcknowledged)
		wantEqual(t, "statuses", statuses, []int{429, 200, 429, 400})
	}
}

func TestNoEffectIsClaimedOnlyWhenItIsSure(t *testing.T) {
	limited := reply(http.StatusTooManyRequests, `{"message":"slow down","retry_after":3600}`)
	for name, test := range map[string]struct {
		replies []http.HandlerFunc
		sure    bool
	}{
		"limited":                   {[]http.HandlerFunc{limited}, true},
		"dropped, and then limited": {[]http.HandlerFunc{dropConnection, limited}, false},
		"posted before, and stale":  {[]http.HandlerFunc{reply(http.StatusOK, `{"id":"41","components":[{"type":10,"content":"old"}]}`), limited}, false},
	} {
		_, c := newFakeAPI(t, test.replies...)
		_, err := c.Post(t.Context(), to(1, screen.New("new")), "nonce")
		wantError(t, err, ErrUnavailable)
		wantEqual(t, name, errors.Is(err, ErrNoEffect), test.sure)
	}
}

func TestARefusalAfterADoubtfulAttemptMayHaveHadAnEffect(t *testing.T) {
	_, c := newFakeAPI(t, dropConnection, reply(http.StatusForbidden, `{"code":50013}`))
	_, err := c.Post(t.Context(), to(1, screen.Screen{}), "")
	wantError(t, err, ErrForbidden)
	wantEqual(t, "no effect", errors.Is(err, ErrNoEffect), false)
}

func TestACancelledCallHadNoEffectUnlessItWasOnTheWire(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, c := newFakeAPI(t, func(w http.ResponseWriter, r *http.Request) { cancel(); neverAnswer(w, r) })
	for _, sure := range []bool{false, true} {
		err := c.Edit(ctx, to(1, screen.Screen{}), 2)
		wantError(t, err, context.Canceled)
		wantEqual(t, "no effect", errors.Is(err, ErrNoEffect), sure)
	}
}

func TestAnInterruptEndsOnlyAWait(t *testing.T) {
	for name, test := range map[string]struct {
		reply http.HandlerFunc
		want  error
		sure  bool
	}{
		"an attempt":         {reply(http.StatusOK, "{}"), nil, false},
		"a wait for a limit": {reply(http.StatusTooManyRequests, `{"retry_after":10}`), ErrInterrupted, true},
		"a wait after doubt": {dropConnection, ErrInterrupted, false},
	} {
		api, c := newFakeAPI(t, test.reply)
		c.timing.retry = Pauses(10*time.Second, 10*time.Second)
		interrupt := make(chan struct{})
		close(interrupt)
		s := to(1, screen.Screen{})
		s.Interrupt = interrupt
		err := c.Edit(t.Context(), s, 2)
		wantError(t, err, test.want)
		wantEqual(t, name+": no effect", errors.Is(err, ErrNoEffect), test.sure)
		wantEqual(t, name+": calls", len(api.seen()), 1)
	}
}

func TestEachAttemptIsRenderedAfresh(t *testing.T) {
	api, c := newFakeAPI(t, dropConnection, reply(http.StatusOK, `{"id":"41","components":[{"type":10,"content":"version 1"}]}`))
	version := 0
	_, err := c.Post(t.Context(), Send{Channel: 1, Render: func() screen.Screen {
		version++
		return screen.New(fmt.Sprint("version ", version))
	}}, "")
	wantError(t, err, nil)
	// The first attempt had got through, so the second is followed by an edit.
	calls := api.seen()
	wantEqual(t, "last call", calls[len(calls)-1].line, "PATCH /channels/1/messages/41")
	for n, call := range calls {
		wantEqual(t, call.body, strings.Contains(call.body, fmt.Sprint("version ", n+1)), true)
	}
}

func TestAPanicInRenderDoesNotBlockTheChannel(t *testing.T) {
	_, c := newFakeAPI(t, reply(http.StatusOK, "{}"))
	func() {
		defer func() { wantEqual(t, "panic", recover(), "bug") }()
		_ = c.Edit(t.Context(), Send{Channel: 1, Render: func() screen.Screen { panic("bug") }}, 2)
	}()
	wantError(t, c.Edit(t.Context(), to(1, screen.Screen{}), 2), nil)
}

func TestALongLimitFailsAtOnceAndIsRemembered(t *testing.T) {
	api, c := newFakeAPI(t, reply(http.StatusTooManyRequests, `{"retry_after":3600}`), reply(http.StatusOK, "{}"))
	wantError(t, c.Edit(t.Context(), to(1, screen.Screen{}), 2), ErrUnavailable)
	wantError(t, c.Edit(t.Context(), to(1, screen.Screen{}), 2), ErrUnavailable)
	wantEqual(t, "calls", len(api.seen()), 1)
	wantError(t, c.Edit(t.Context(), to(3, screen.Screen{}), 2), nil)
}

func TestWaitingHonoursTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	api, c := newFakeAPI(t, reply(http.StatusTooManyRequests, `{"retry_after":10}`))
	c.onResponse = func(int) { cancel() }
	wantError(t, c.Edit(ctx, to(1, screen.Screen{}), 2), context.Canceled)
	wantEqual(t, "calls", len(api.seen()), 1)
}

func TestASilentServerTimesOut(t *testing.T) {
	_, c := newFakeAPI(t, neverAnswer)
	c.timing.attempt = 5 * time.Millisecond
	wantError(t, c.Defer(t.Context(), testInteraction()), ErrUnavailable)
}

func TestAFollowUpThatNeverLeftIsRetried(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	c := newTestClient(t, server)
	server.Close()
	var statuses []int
	c.onResponse = func(status int) { statuses = append(statuses, status) }
	_, err := c.FollowUp(t.Context(), testInteraction(), screen.Screen{})
	wantError(t, err, ErrUnavailable)
	wantEqual(t, "statuses", statuses, make([]int, maxAttempts))
}

func TestRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log, tries := slog.New(slog.DiscardHandler), 0
		err := Retry(t.Context(), log, "start", func() error {
			if tries++; tries < 100 {
				return ErrUnavailable
			}
			return ErrUnauthorized
		})
		wantError(t, err, ErrUnauthorized)
		wantEqual(t, "tries", tries, 100)

		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		wantError(t, Retry(ctx, log, "start", func() error { return ErrUnavailable }), context.DeadlineExceeded)
	})
}

func TestPausesDoubleToTheirCeiling(t *testing.T) {
	pauses := Pauses(time.Second, 5*time.Second)
	for i, want := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second, 5 * time.Second, 5 * time.Second} {
		if got := pauses.NextBackOff(); got < want*3/4 || got > want*5/4 {
			t.Errorf("pause %d is %v, want about %v", i+1, got, want)
		}
	}
}
