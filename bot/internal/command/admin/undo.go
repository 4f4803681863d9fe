package admin

import (
	"context"
	"errors"
	"strconv"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/audit"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

const (
	// confirmed is the verb of an Undo that has been asked about.
	confirmed = "sure"
	// seasonSettles is how long a season can be undone at one tap. After that it was
	// probably meant, and its points could never be told apart again.
	seasonSettles = time.Hour
)

// undo reverses the action that a button of the log names.
func (a *Admin) undo(ctx context.Context, r *request.Request) error {
	log, err := a.Store.Audit.List(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	id, _ := strconv.ParseUint(r.Control.Arg, 10, 64) // No action has the id zero.
	i, err := audit.Find(log, id)
	if err != nil {
		return undoRefusal(audit.Undo{}, err)
	}
	action := log[i]
	if err := a.checkUndo(ctx, r, action); err != nil {
		return err
	}
	if start := action.Undo.Season; start.Number != 0 && r.Now.Sub(start.At) > seasonSettles && r.Control.Verb != confirmed {
		sure := r.Control
		sure.Verb = confirmed
		r.Confirm(text.New("undo.season_question"), text.New("undo.button"), sure)
		return nil
	}
	r.Action.Command, r.Action.Options, r.Action.Target, r.Action.Undoes = action.Command, action.Options, action.Target, true
	if err := a.Store.Undo(ctx, r.Place.Guild, id, r.Now); err != nil {
		return undoRefusal(action.Undo, err)
	}
	if len(action.Undo.Settings) > 0 {
		if r.Settings, err = a.Store.Servers.Settings(ctx, r.Place.Guild); err != nil {
			return err
		}
		a.OnSettings(r.Place.Guild, r.Settings)
	}
	return a.showLog(ctx, r, 0, undone(action.Undo))
}

// hasRightsFor reports whether a manager or an admin could have taken an action.
func hasRightsFor(r *request.Request, undo audit.Undo) bool {
	return r.IsAdmin() || undo.Adjustment != 0 || undo.Void != 0 && r.MaySeeStandings()
}

// checkUndo holds an undo to the checks that the same change would meet by hand.
func (a *Admin) checkUndo(ctx context.Context, r *request.Request, action audit.Action) error {
	switch {
	case !hasRightsFor(r, action.Undo):
		return text.New("request.admin_only").Err()
	case action.Target.ID != 0:
		return r.CheckMayJudge(ctx, a.Client, action.Target.ID)
	}
	former, _ := r.Settings.Without(action.Undo.Settings) // The store refuses an undo that is not exact.
	return a.checkRestored(ctx, r, former)
}

func (a *Admin) checkRestored(ctx context.Context, r *request.Request, former servers.Settings) error {
	if former.ChatGuesses && !r.Settings.ChatGuesses && !a.App.MessageContent {
		return text.New("settings.no_intent").Err()
	}
	if former.ManagerRole != r.Settings.ManagerRole {
		if err := a.checkRole(ctx, r, discord.Option{Name: managerRoleOption, Role: discord.Role{ID: former.ManagerRole}}); err != nil {
			return err
		}
	}
	if former.ChampionRole == r.Settings.ChampionRole {
		return nil
	}
	return a.checkRole(ctx, r, discord.Option{Name: ChampionRoleOption, Role: discord.Role{ID: former.ChampionRole}})
}

func undone(undo audit.Undo) text.Message {
	switch {
	case undo.Adjustment != 0:
		return text.New("undo.adjustment_done")
	case undo.Void != 0:
		return text.New("undo.void_done")
	case undo.Season.Number != 0:
		return text.New("undo.season_done")
	}
	return text.New("undo.settings_done")
}

// undoRefusal words the store's reasons. It returns any other error as it is.
func undoRefusal(undo audit.Undo, err error) error {
	switch {
	case errors.Is(err, audit.ErrDone):
		return text.New("undo.already").Err()
	case errors.Is(err, storage.ErrNotFound):
		return text.New("undo.gone").Err()
	case errors.Is(err, scores.ErrTooFewPoints):
		return text.New("undo.already_taken").Err()
	case errors.Is(err, audit.ErrMovedOn) && undo.Season.Number != 0:
		return text.New("undo.season_moved_on").Err()
	case errors.Is(err, audit.ErrMovedOn):
		return text.New("undo.settings_moved_on").Err()
	}
	return err
}
