package bot

import (
	"context"

	"parlor/bot/internal/discord"
	"parlor/games"
)

func (r *request) exportPlayer(ctx context.Context) error {
	data, err := r.store.Export(ctx, r.user.ID)
	if err != nil {
		return err
	}
	r.send(discord.Message{
		Content: "This is all that I keep about you: your id, name, scores and records. I keep no chat. `/privacy forget` deletes it.",
		Files:   []discord.File{{Name: "parlor-data.json", ContentType: "application/json", Data: data}},
		Private: true,
	})
	return nil
}

func (r *request) askToForget(context.Context) error {
	r.confirm("Delete your name, points, records and streaks in **every** server? This can't be undone.\n"+
		"-# Today's limits and dailies still count, and so does an admin's exclusion. They are kept under a code, not your id.",
		"Forget me", games.Control{Game: forgetControl})
	return nil
}

func (r *request) forget(ctx context.Context) error {
	if err := r.store.Forget(ctx, r.user.ID); err != nil {
		return err
	}
	r.replace(discord.Message{Content: "Done: I have forgotten you. Copies in backups go as those are replaced."})
	return nil
}
