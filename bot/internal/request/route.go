package request

import (
	"context"
	"errors"

	"parlor/games/text"
)

// A Handler carries out a request. To say no, it returns a *text.Error. After
// storage.ErrConflict it is called again.
type Handler func(context.Context, *Request) error

// ErrNeedsTurn is returned by a handler that has come upon a shared game without its
// channel's turn. It is called again in that turn.
var ErrNeedsTurn = errors.New("the request needs its channel's turn")

// A Route says how a request is carried out, and for whom.
type Route struct {
	Handle Handler
	// InTurn routes can change a shared game, so they wait for their channel's turn: a
	// channel runs such requests one at a time, in order.
	InTurn bool
	// InOrder routes wait only for the same user's earlier requests.
	InOrder bool
	// These are checked by the bot, whatever Discord lets through.
	ServerOnly, AdminOnly, ManagerOnly bool
	// DespiteDamage routes work for anybody while a server's settings are damaged.
	DespiteDamage bool
	// Logged routes add Request.Action to the admins' log, with the change that they
	// save. So they must save it in one call to the store, which takes the entry from the
	// context and writes both in one transaction.
	Logged bool
}

// ForAnyone returns a route that works everywhere.
func ForAnyone(handle Handler) Route { return Route{Handle: handle, DespiteDamage: true} }

// ForServer returns a route for any member of a server.
func ForServer(handle Handler) Route { return Route{Handle: handle, ServerOnly: true} }

// ForAdmin returns a route that needs Manage Server.
func ForAdmin(handle Handler) Route { return Route{Handle: handle, ServerOnly: true, AdminOnly: true} }

// ForManager returns a route that needs Manage Server or the server's manager role.
func ForManager(handle Handler) Route {
	return Route{Handle: handle, ServerOnly: true, ManagerOnly: true}
}

// Logged returns a route with Logged set.
func Logged(route Route) Route {
	route.Logged = true
	return route
}

// Refusing returns a route that only says no.
func Refusing(reason text.Message) Route {
	return ForAnyone(func(context.Context, *Request) error { return reason.Err() })
}
