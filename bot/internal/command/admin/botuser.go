package admin

import (
	"context"
	"errors"

	"parlor/games/model"

	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

// offeredBotUser is the memo that says a server has had the offer.
var offeredBotUser = model.Name{Label: "offered the bot user"}

// OfferBotUser tells an admin of a server that has only the commands what the bot
// user would add. It does so once, after the request's own answer.
func (a *Admin) OfferBotUser(r *request.Request) {
	if !r.Place.InServer || !r.Place.ByInteractions || !r.IsAdmin() {
		return
	}
	guild, responder := r.Place.Guild, r.Responder
	responder.AfterAnswer(func(ctx context.Context) error {
		if offered, err := a.Store.Memos.Get(ctx, guild, offeredBotUser, r.Now); offered.Value != nil || err != nil {
			return err
		}
		_, err := a.Store.Apply(ctx, storage.Change{Guild: guild, At: r.Now, Memos: []model.Memo{{Name: offeredBotUser, Value: []byte("true")}}})
		if err == nil {
			_, err = responder.Send(ctx, screen.Private(responder.Say(text.New("bot_user.offer").With("Link", a.InviteLink))))
		}
		if errors.Is(err, storage.ErrConflict) {
			return nil
		}
		return err
	})
}
