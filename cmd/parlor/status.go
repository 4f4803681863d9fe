package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parlor/cmd/internal/settings"
	"parlor/storage"
)

// statusPatience is how long status waits for a bot, which may be suspended.
const statusPatience = 30 * time.Second

type statusCommand struct{}

func (statusCommand) Run(p *process, s settings.Settings) error {
	ctx, cancel := context.WithTimeout(p.ctx, statusPatience)
	defer cancel()
	var reports []string
	err := p.askRunningBot(ctx, s, "/status", func(answer io.Reader) error {
		report, err := io.ReadAll(answer)
		reports = append(reports, string(report))
		return err
	})
	fmt.Fprint(p.stdout, strings.Join(reports, "\n"))
	return err
}

type stopCommand struct{}

func (stopCommand) Run(p *process, s settings.Settings) error {
	err := p.askRunningBot(p.ctx, s, "/stop", func(answer io.Reader) error {
		_, _ = io.Copy(io.Discard, answer) // The answer ends, or breaks off, when the process does.
		return p.ctx.Err()
	})
	if err == nil {
		fmt.Fprintln(p.stdout, "The bot has stopped. Last backup:", lastBackup(backupDir(s)))
	}
	return err
}

// askRunningBot is ask, which finds out why if no bot answers.
func (p *process) askRunningBot(ctx context.Context, s settings.Settings, route string, read func(answer io.Reader) error) error {
	if err := p.checkFolder(); err != nil {
		return err
	}
	if p.foundPackage() {
		_ = os.Chdir(packageFolder) // A bot on PostgreSQL has its socket there. A user who may not enter gets no answer.
	}
	err := ask(ctx, s.DB, route, read)
	if !errors.Is(err, errNoAnswer) {
		return err
	}
	switch inUse, cause := storage.InUse(ctx, s.DB); {
	case inUse:
		return err
	case errors.Is(cause, fs.ErrPermission):
		return fmt.Errorf("only the bot's own user, or root, can ask about %s", storage.Describe(s.DB))
	case cause != nil && !errors.Is(cause, fs.ErrNotExist):
		return fmt.Errorf("no bot is running here, and %w", cause)
	}
	return fmt.Errorf("no bot is running on %s. Last backup: %s", storage.Describe(s.DB), lastBackup(backupDir(s)))
}

// writeStatus tells of this process. Servers and games are those of its own shards.
func (sv *service) writeStatus(ctx context.Context, w io.Writer) {
	line := func(name, format string, values ...any) {
		fmt.Fprintf(w, "%-19s%s\n", name+":", fmt.Sprintf(format, values...))
	}
	state, _ := sv.state(ctx)
	line("Version", "%s", versionText())
	line("Uptime", "%s (process %d)", time.Since(sv.started).Round(time.Second), os.Getpid())
	line("State", "%s", state)
	database := storage.Describe(sv.settings.DB)
	if open := sv.open.Load(); open != nil {
		if status := open.bot.Status(); len(status.Shards) > 0 {
			line("Shards", "%s", strings.Trim(fmt.Sprint(slices.Sorted(maps.Keys(status.Shards))), "[]"))
			line("Servers", "%d", status.Servers)
			if games, err := open.store.CountGames(ctx, inProgress); err == nil { // The state tells of a failure.
				line("Games in progress", "%d", games)
			}
		}
		if size, err := open.store.Size(ctx); err == nil {
			database += ", " + mebibytes(size)
		}
	}
	line("Database", "%s", database)
	line("Last backup", "%s", lastBackup(backupDir(sv.settings)))
}

func lastBackup(dir string) string {
	if full, err := filepath.Abs(dir); err == nil {
		dir = full
	}
	text := "none in " + dir
	if taken := listBackups(dir); len(taken) > 0 {
		text = fmt.Sprintf("%s UTC, in %s", taken[len(taken)-1].Format(time.DateTime), dir)
	}
	if failure, err := os.ReadFile(filepath.Join(dir, failureName)); err == nil {
		text += "; the latest try failed: " + string(failure)
	}
	return text
}
