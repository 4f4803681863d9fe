package localdiscord

import (
	"net/http"
	"time"
)

// An EdgeRefusal comes from Cloudflare, in front of Discord. It says nothing of the
// bot's permissions, or of the limit on one route.
type EdgeRefusal int

// The refusals of the edge.
const (
	// BlockedWithCode is a 403 with code 40333.
	BlockedWithCode EdgeRefusal = iota + 1
	// BlockedWithPage is a 403 with a page of HTML.
	BlockedWithPage
	// AddressBanned is a 429 with code 0 and no retry_after. Discord's applies to
	// every call, so its fault should match all of them.
	AddressBanned
)

const (
	blockedPage = "<!DOCTYPE html>\n<html><head><title>Attention Required! | Cloudflare</title></head><body>Sorry, you have been blocked</body></html>\n"
	banMessage  = "You are being blocked from accessing our API temporarily due to exceeding our rate limits frequently."
)

// response has a Retry-After header only if retryAfter is set.
func (e EdgeRefusal) response(retryAfter time.Duration) response {
	res := response{status: http.StatusForbidden, page: blockedPage}
	switch e {
	case BlockedWithCode:
		res = refuse(refusal(http.StatusForbidden, 40333, "internal network error"))
	case AddressBanned:
		res = refuse(refusal(http.StatusTooManyRequests, 0, banMessage))
	}
	if retryAfter > 0 {
		res.header = http.Header{"Retry-After": {wholeSeconds(retryAfter)}}
	}
	return res
}
