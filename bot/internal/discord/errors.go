package discord

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// A failed call wraps one of these, or the error of its context.
var (
	// ErrUnauthorized means that the bot's token is wrong or revoked. From then
	// on the client makes no call that needs the token.
	ErrUnauthorized = errors.New("the bot token was refused")
	// ErrForbidden means a missing permission, no access, or a locked thread.
	ErrForbidden = errors.New("the bot is not allowed to do that")
	// ErrLocked is the ErrForbidden of a locked thread, where controls stop too.
	ErrLocked = fmt.Errorf("%w: the thread is locked", ErrForbidden)
	// ErrMessageGone means that the message was deleted.
	ErrMessageGone = errors.New("the message is gone")
	// ErrChannelGone means that the channel, thread or server is gone.
	ErrChannelGone = errors.New("the channel is gone")
	// ErrMemberGone means that the user is not in the server.
	ErrMemberGone = errors.New("the member has left")
	// ErrRoleGone means that the role was deleted.
	ErrRoleGone = errors.New("the role is gone")
	// ErrArchived means an edit in an archived thread. A new message reopens it.
	ErrArchived = errors.New("the thread is archived")
	// ErrBlocked means that AutoMod or the link filter refused the text.
	ErrBlocked = errors.New("the text was blocked")
	// ErrExpired means that an interaction or an attachment's link is too old.
	ErrExpired = errors.New("it has expired")
	// ErrAcknowledged means that the interaction already has its first answer.
	ErrAcknowledged = errors.New("the interaction was already acknowledged")
	// ErrTooOld means too many edits of messages that are over an hour old.
	ErrTooOld = errors.New("the message is too old to edit again")
	// ErrRejected means any other refusal, which points to a bug in the bot.
	ErrRejected = errors.New("the request was rejected")
	// ErrUnavailable means an outage, a block by Cloudflare, or a rate limit that
	// outlasted the retries. Without ErrNoEffect, the call may have taken effect.
	ErrUnavailable = errors.New("cannot reach Discord")
	// ErrSent means that an answer is showing, and must not be sent again. It comes
	// with no other error. [Client.Original] may still find the id.
	ErrSent = errors.New("the message is up, but its id is unknown")
	// ErrForcedPrivate means that a message meant to be public is showing, but only to
	// its user: the server does not let user installs post. The id comes with it.
	ErrForcedPrivate = errors.New("the message was made private")
	// ErrInterrupted means that [Send.Interrupt] ended a wait.
	ErrInterrupted = errors.New("the call was interrupted")
	// ErrTooLarge means that an upload or a download is over its limit.
	ErrTooLarge = errors.New("the file is too large")
)

// ErrNoEffect comes with any other error when the call surely changed nothing.
var ErrNoEffect = errors.New("nothing was done")

// A noEffectError adds ErrNoEffect to a failure.
type noEffectError struct{ cause error }

func (e noEffectError) Error() string   { return e.cause.Error() }
func (e noEffectError) Unwrap() []error { return []error{e.cause, ErrNoEffect} }

// afterEffect removes ErrNoEffect from the failure of a call's second step.
func afterEffect(err error) error {
	if failure, ok := errors.AsType[noEffectError](err); ok {
		return failure.cause
	}
	return err
}

// Error codes that discordgo has no name for.
const (
	codeTooManyOldEdits = 30046
	codeStoppedAtEdge   = 40333
	codeNoMutualServer  = 50278
	codeBlockedMessage  = 200000
	codeBlockedTitle    = 200001
	codeHarmfulLink     = 240000
	codeUploadsLimited  = 400001
)

// A refusal is the body of an unsuccessful response.
type refusal struct {
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	Errors     json.RawMessage `json:"errors"`
	RetryAfter float64         `json:"retry_after"`
	Global     bool            `json:"global"`
}

// classify picks the sentinel for a refusal. The code goes first because
// Discord sends one code with various statuses.
func classify(status, code int, authorized bool) error {
	switch code {
	case discordgo.ErrCodeUnknownMessage:
		return ErrMessageGone
	case discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild:
		return ErrChannelGone
	case discordgo.ErrCodeUnknownMember, discordgo.ErrCodeUnknownUser:
		return ErrMemberGone
	case discordgo.ErrCodeUnknownRole:
		return ErrRoleGone
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions, codeUploadsLimited:
		return ErrForbidden
	case discordgo.ErrCodeCannotSendMessagesToThisUser, codeNoMutualServer:
		return ErrForbidden
	case discordgo.ErrCodeOpeningDirectMessagesTooFast:
		return ErrUnavailable
	case discordgo.ErrCodeThreadIsLocked:
		return ErrLocked
	case discordgo.ErrCodePerformedOperationOnArchivedThread:
		return ErrArchived
	case codeBlockedMessage, codeBlockedTitle, codeHarmfulLink:
		return ErrBlocked
	case discordgo.ErrCodeUnknownInteraction, discordgo.ErrCodeUnknownWebhook, discordgo.ErrCodeInvalidWebhookTokenProvided:
		return ErrExpired
	case discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		return ErrAcknowledged
	case codeTooManyOldEdits:
		return ErrTooOld
	case discordgo.ErrCodeRequestEntityTooLarge:
		return ErrTooLarge
	}
	switch {
	case status == http.StatusUnauthorized && authorized:
		return ErrUnauthorized
	case status == http.StatusUnauthorized:
		return ErrExpired
	case status == http.StatusForbidden:
		return ErrForbidden
	case status == http.StatusRequestEntityTooLarge:
		return ErrTooLarge
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		return ErrUnavailable
	}
	return ErrRejected
}

// explain gives Discord's own words, less any secret that they echo.
func (r refusal) explain(status int, secrets ...token) string {
	text := fmt.Sprintf("HTTP %d", status)
	if r.Code != 0 {
		text += fmt.Sprintf(", code %d", r.Code)
	}
	if r.Message != "" {
		text += ": " + r.Message
	}
	if len(r.Errors) > 0 {
		text += " " + string(r.Errors)
	}
	for _, secret := range secrets {
		text = secret.scrub(text)
	}
	return fmt.Sprintf("%.1000s", text)
}

// networkError describes a failed exchange. It quotes only errors that are
// known to hold no URL and nothing that the server sent.
func networkError(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("%w: %w", ErrUnavailable, op)
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w: %w", ErrUnavailable, certificate)
	}
	if network, ok := errors.AsType[net.Error](err); ok && network.Timeout() {
		return fmt.Errorf("%w: no response in time", ErrUnavailable)
	}
	return fmt.Errorf("%w: the response was cut short or malformed", ErrUnavailable)
}

// neverSent reports whether a request failed before any of it could leave.
func neverSent(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && (op.Op == "dial" || op.Op == "proxyconnect")
}

// IsRefusal reports whether Discord said no, so that asking again is of no use.
func IsRefusal(err error) bool {
	return errors.Is(err, ErrForbidden) || errors.Is(err, ErrChannelGone) || errors.Is(err, ErrRejected)
}
