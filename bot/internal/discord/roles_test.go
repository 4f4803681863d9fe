package discord

import (
	"math"
	"net/http"
	"testing"

	"parlor/games/screen"
)

func TestHierarchy(t *testing.T) {
	api, c := newFakeAPI(t, reply(http.StatusOK, `{"id":"1","owner_id":"5","roles":[
		{"id":"1","position":0,"permissions":"1024"},
		{"id":"2","position":1,"permissions":"32","managed":true},
		{"id":"3","position":1,"permissions":"2","mentionable":true},
		{"id":"4","position":2,"permissions":"8"}]}`))
	h, err := c.Hierarchy(t.Context(), 1, Urgent)
	wantError(t, err, nil)
	wantEqual(t, "request", api.seen()[0].line, "GET /guilds/1")
	wantEqual(t, "hierarchy", h, Hierarchy{Guild: 1, Owner: 5, Roles: []Role{
		{1, 0, 1024, false, false}, {2, 1, 32, true, false}, {3, 1, 2, false, true}, {4, 2, 8, false, false},
	}})

	for name, test := range map[string]struct {
		held []ID
		role ID
		want bool
	}{
		"higher":          {[]ID{3, 4}, 2, true},
		"lower":           {[]ID{2, 3}, 4, false},
		"the same role":   {[]ID{4}, 4, false},
		"older, in a tie": {[]ID{2}, 3, true},
		"newer, in a tie": {[]ID{3}, 2, false},
		"no roles":        {nil, 3, false},
		"a deleted role":  {[]ID{4}, 9, false},
	} {
		wantEqual(t, name, h.Outranks(test.held, test.role), test.want)
	}
	wantEqual(t, "@everyone's", h.Permissions(nil), 1024)
	wantEqual(t, "a sum", h.Permissions([]ID{2, 3, 9}), 1024|32|2)
	wantEqual(t, "an administrator's", h.Permissions([]ID{4}), math.MaxInt64)
}

func TestMembersAndTheirRoles(t *testing.T) {
	done, left := reply(http.StatusNoContent, ""), reply(http.StatusNotFound, `{"code":10007}`)
	api, c := newFakeAPI(t, reply(http.StatusOK, `{"roles":["3","4"]}`), done, done,
		left, left, reply(http.StatusNotFound, `{"code":10011}`), reply(http.StatusForbidden, `{"code":50013}`))
	roles, err := c.Member(t.Context(), 1, 5, Live)
	wantError(t, err, nil)
	wantEqual(t, "roles", roles, []ID{3, 4})
	wantError(t, c.GiveRole(t.Context(), 1, 5, 3), nil)
	wantError(t, c.TakeRole(t.Context(), 1, 5, 3), nil)
	for n, line := range []string{"GET /guilds/1/members/5", "PUT /guilds/1/members/5/roles/3", "DELETE /guilds/1/members/5/roles/3"} {
		wantEqual(t, "request", api.seen()[n].line, line)
	}

	_, err = c.Member(t.Context(), 1, 5, Live)
	wantError(t, err, ErrMemberGone)
	for _, want := range []error{ErrMemberGone, ErrRoleGone, ErrForbidden} {
		wantError(t, c.GiveRole(t.Context(), 1, 5, 3), want)
	}
}

func TestOnlyThoseNamedMayBePinged(t *testing.T) {
	allowed := allowedMentions(screen.Screen{Pings: []ID{5, 0, 4, 5}, PingRole: 3})
	wantEqual(t, "users", allowed.Users, []string{"5", "4"})
	wantEqual(t, "roles", allowed.Roles, []string{"3"})
	wantEqual(t, "kinds", len(allowed.Parse), 0)

	var crowd screen.Screen
	for id := range ID(256) {
		crowd.Pings = append(crowd.Pings, id+1)
	}
	wantEqual(t, "users of a crowd", len(allowedMentions(crowd).Users), 100)
}
