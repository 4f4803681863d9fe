package storage

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Forget removes a player from every server and from the games in progress, and
// deletes their preferences. What stays is filed under a pseudonym: memos that
// expire by themselves, an admin's exclusion or ban, and a note for restores.
//
// It works in steps, a server at a time, and excludes the process that runs that
// server from each. If it is cut short, every leaderboard is still whole, and
// calling it again does the rest.
func (s *Store) Forget(ctx context.Context, player ID) error {
	if err := s.removePlayer(ctx, player); err != nil {
		return err
	}
	return s.countForgetting(ctx, player)
}

// Export returns all that is kept about a player, as indented JSON. It reads in
// short steps, while play goes on. Nothing lists the servers in which a forgotten player's
// limits and bans stay, so it also looks in those that it is given.
func (s *Store) Export(ctx context.Context, player ID, alsoIn ...ID) ([]byte, error) {
	known, err := s.Players.ServersOf(ctx, player)
	if err != nil {
		return nil, err
	}
	whole, err := s.exportScope(ctx, records.Global, 0, player, map[string]string{"player": fmt.Sprint(player)})
	if err != nil {
		return nil, err
	}
	parts := []*records.Export{}
	for _, guild := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(known, alsoIn)))) {
		part, err := s.exportScope(ctx, records.InServer, guild, player, map[string]string{"server": fmt.Sprint(guild)})
		if err != nil {
			return nil, err
		}
		if part.Found || guild != 0 && slices.Contains(known, guild) {
			parts = append(parts, part)
		}
	}
	if err := records.AddField(whole, "servers", parts); err != nil {
		return nil, err
	}
	return json.MarshalIndent(whole, "", "  ")
}

// exportScope returns an object that has the heading's fields, and then the player's records.
func (s *Store) exportScope(ctx context.Context, scope records.Scope, guild, player ID, heading map[string]string) (*records.Export, error) {
	export := &records.Export{}
	err := records.AddFields(export, heading)
	for _, policy := range s.policies {
		if err == nil && policy.Scope == scope && policy.Export != nil {
			err = policy.Export(ctx, guild, player, export)
		}
	}
	return export, err
}

func (s *Store) removePlayer(ctx context.Context, player ID) error {
	// Any process may serve this player, so each write must exclude the others.
	err := s.db.UpdateAlone(ctx, player, func(w kv.Writer) error {
		s.forgetOwn(w, records.Global, 0, player)
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.forgetShared(ctx, records.Global, 0, player); err != nil {
		return err
	}
	guilds, err := s.Players.ServersOf(ctx, player)
	for i := 0; i < len(guilds) && err == nil; i++ {
		err = s.removeFromServer(ctx, guilds[i], player)
	}
	return err
}

func (s *Store) removeFromServer(ctx context.Context, guild, player ID) error {
	// Shared records go first, while the server is still listed for a second call.
	if err := s.forgetShared(ctx, records.InServer, guild, player); err != nil {
		return err
	}
	err := s.db.BackgroundWrite(ctx, func() error {
		return s.db.UpdateAlone(ctx, guild, func(w kv.Writer) error {
			s.forgetOwn(w, records.InServer, guild, player)
			return nil
		})
	})
	if err != nil {
		return err
	}
	// Somebody may have challenged the player between the two steps.
	return s.forgetShared(ctx, records.InServer, guild, player)
}

// forgetOwn deletes the records that are one player's alone.
func (s *Store) forgetOwn(w kv.Writer, scope records.Scope, guild, player ID) {
	for _, policy := range s.policies {
		if policy.Scope == scope && policy.Forget != nil {
			policy.Forget(w, guild, player)
		}
	}
}

// forgetShared takes a player out of the records that name others too.
func (s *Store) forgetShared(ctx context.Context, scope records.Scope, guild, player ID) error {
	var revisions []records.Revision
	for _, policy := range s.policies {
		if policy.Scope == scope && policy.Blank != nil {
			revisions = append(revisions, policy.Blank(guild, player))
		}
	}
	return s.db.Revise(ctx, s.db.UpdateAlone, guild, revisions...)
}

// eachPlayer visits everybody whose id is kept, some of them more than once. In a
// server they all have a profile. Outside, they may be only in a game or its report.
func (s *Store) eachPlayer(ctx context.Context, visit func(guild ID, player model.Player)) error {
	err := s.Players.Each(ctx, visit)
	for _, policy := range s.policies {
		if err != nil || policy.Named == nil {
			continue
		}
		outsideServers := policy.Space.Key()
		if policy.Scope == records.InServer {
			outsideServers = policy.Space.Key(0)
		}
		err = s.db.Scanner(ctx).Each(outsideServers.All(), func(pair kv.Pair) error {
			for _, player := range policy.Named(pair) {
				if player.ID != 0 {
					visit(0, player)
				}
			}
			return nil
		})
	}
	return err
}
