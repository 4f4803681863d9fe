// Package localdiscord is a strict imitation of Discord on loopback: a gateway,
// a REST API, and the players who would sit at the other end.
//
// It refuses what Discord refuses and blanks what Discord blanks, going by
// Discord's documentation. Its wire types are its own, so that it cannot share
// the mistakes of a client library.
//
// Point a bot at [Server.APIURL] with [Server.Token]. Build a world with
// [Server.Guild], [Guild.Channel] and [Server.User], and act in it through a
// [Seat]. [Server.GuildWith], [Server.FriendDM] and [Server.GroupDM] make places
// that the bot user is not in.
//
// [Server.SetNetwork] slows REST calls, [Server.Inject] breaks them, and
// [Server.Disrupt] breaks the gateway.
//
// Everything is safe for concurrent use. One lock guards the world, and JSON is
// read and written outside it; to allow that, a [Message], [User] or [Command]
// never changes once it is handed out, and callers must not change it either.
//
// Memory does not grow with the number of moves: see [Options.History] and the
// constants beside it for what is forgotten.
package localdiscord
