package localdiscord

import (
	"fmt"
	"net/http"
	"strings"
	"unicode/utf16"
)

// An apiError is a refusal, in the shape of Discord's.
type apiError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`

	status    int
	violation string // set if the request was wrong in itself
}

func refusal(status, code int, message string) *apiError {
	return &apiError{status: status, Code: code, Message: message}
}

func malformed(status, code int, message string) *apiError {
	return &apiError{status: status, Code: code, Message: message, violation: message}
}

var (
	errUnauthorized       = refusal(http.StatusUnauthorized, 0, "401: Unauthorized")
	errUnavailable        = refusal(http.StatusServiceUnavailable, 0, "503: Service Unavailable")
	errUnknownChannel     = refusal(http.StatusNotFound, 10003, "Unknown Channel")
	errUnknownGuild       = refusal(http.StatusNotFound, 10004, "Unknown Guild")
	errUnknownMember      = refusal(http.StatusNotFound, 10007, "Unknown Member")
	errUnknownMessage     = refusal(http.StatusNotFound, 10008, "Unknown Message")
	errUnknownRole        = refusal(http.StatusNotFound, 10011, "Unknown Role")
	errUnknownWebhook     = refusal(http.StatusNotFound, 10015, "Unknown Webhook")
	errUnknownInteraction = refusal(http.StatusNotFound, 10062, "Unknown interaction")
	errAcknowledged       = refusal(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	errTooManyFollowUps   = refusal(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages")
	errMissingAccess      = refusal(http.StatusForbidden, 50001, "Missing Access")
	errNotText            = refusal(http.StatusBadRequest, 50008, "Cannot send messages in a non-text channel")
	errMissingPermissions = refusal(http.StatusForbidden, 50013, "Missing Permissions")
	errExpiredToken       = refusal(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
	errArchived           = refusal(http.StatusBadRequest, 50083, "Thread is archived")
	errEntryPointDropped  = refusal(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
	errLocked             = refusal(http.StatusForbidden, 160005, "Thread is locked")
	errAutoMod            = refusal(http.StatusBadRequest, 200000, "Message was blocked by automatic moderation")

	errNoRoute          = malformed(http.StatusNotFound, 0, "404: Not Found")
	errBadUserAgent     = malformed(http.StatusForbidden, 40333, "The User-Agent must be DiscordBot ($url, $versionNumber)")
	errOtherApplication = malformed(http.StatusForbidden, 20012, "You are not authorized to perform this action on this application")
	errTooLarge         = malformed(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
	errOtherAuthor      = malformed(http.StatusForbidden, 50005, "Cannot edit a message authored by another user")
	errEmptyMessage     = malformed(http.StatusBadRequest, 50006, "Cannot send an empty message")
	errInvalidJSON      = malformed(http.StatusBadRequest, 50109, "The request body contains invalid JSON.")

	// errNeverJoined is a violation, unlike a call that crosses with the bot's removal.
	errNeverJoined = &apiError{status: http.StatusForbidden, Code: 50001, Message: "Missing Access", violation: "the bot user has never been there"}
)

// invalidField is error 50035 for a field with a dotted path.
func invalidField(path, problem string) *apiError {
	return &apiError{status: http.StatusBadRequest, Code: 50035, Message: "Invalid Form Body", violation: strings.TrimSpace(path + " " + problem)}
}

// A form checks a request's fields and keeps the first problem.
type form struct {
	err *apiError
}

func (f *form) require(ok bool, field, problem string) {
	if !ok && f.err == nil {
		f.err = invalidField(field, problem)
	}
}

func (f *form) count(field string, n, least, most int) {
	if n < least || n > most {
		f.require(false, field, fmt.Sprintf("must be between %d and %d in length, not %d", least, most, n))
	}
}

func (f *form) length(field, text string, least, most int) {
	f.count(field, characters(text), least, most)
}

// characters counts most emoji as two. The documentation does not say what a
// character is, and this is the stricter reading.
func characters(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// each checks a list's items. The path to a problem is built only if there is
// one, since most requests have none.
func each[T any](f *form, field string, items []T, check func(*T)) {
	for i := range items {
		if f.err != nil {
			return
		}
		if check(&items[i]); f.err != nil {
			f.nest(fmt.Sprint(i))
			f.nest(field)
		}
	}
}

// nest moves the problem that was found, if any, under a field.
func (f *form) nest(field string) {
	if f.err != nil && field != "" {
		f.err.violation = field + "." + f.err.violation
	}
}
