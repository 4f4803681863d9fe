package localdiscord

import (
	"net/http"
	"testing"
)

func TestADMOpensForAnybodyButOnlyTheWillingGetMessages(t *testing.T) {
	f := setUp(t, Options{})
	ann := f.ann.User
	open := func() reply {
		return f.call(http.MethodPost, "/users/@me/channels", `{"recipient_id":"`+ann.ID.String()+`"}`)
	}
	post := func() reply { return f.call(http.MethodPost, messages(f.DM(ann)), `{"content":"hello"}`) }
	f.want(open(), http.StatusOK, 0)
	f.want(post(), http.StatusOK, 0)

	f.SetDMsOpen(ann, false)
	f.want(open(), http.StatusOK, 0)
	f.want(post(), http.StatusForbidden, 50007)

	f.SetDMsOpen(ann, true)
	f.ann.Channel.Guild.Leave(ann)
	f.want(post(), http.StatusForbidden, 50278)
}
