package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/settings"
	"parlor/storage"
)

type doctorCommand struct {
	Fix bool `help:"First set the application's install settings: the bot user for servers, and user installs."`
}

func (c doctorCommand) Run(p *process) error {
	problems := 0
	report := func(findings ...bot.Finding) {
		for _, f := range findings {
			if f.Fix == "" {
				fmt.Fprintf(p.stdout, "ok       %s: %s\n", f.Subject, f.Text)
				continue
			}
			problems++
			fmt.Fprintf(p.stdout, "PROBLEM  %s: %s\n         Fix: %s\n", f.Subject, f.Text, f.Fix)
		}
	}

	s, err := p.settings()
	if err != nil {
		report(bot.Finding{Subject: "settings", Text: err.Error(), Fix: "correct that, and run parlor doctor again"})
		return errors.New("the settings cannot be read")
	}
	report(bot.Finding{Subject: "settings", Text: "all are valid"}, p.diagnoseDatabase(s), diagnoseBackups(s))
	if s.Token == "" {
		report(bot.Finding{Subject: "token", Text: "DISCORD_TOKEN is not set", Fix: "click Reset Token on the Bot page of the developer portal, and put DISCORD_TOKEN=your-token in " + p.envFileName()})
	} else {
		if c.Fix {
			report(p.fixInstall(s))
		}
		report(bot.Diagnose(p.ctx, botConfig(s, nil))...)
	}
	if problems > 0 {
		return fmt.Errorf("problems found: %d", problems)
	}
	return nil
}

func (p *process) fixInstall(s settings.Settings) bot.Finding {
	const subject = "install settings"
	if err := bot.FixInstall(p.ctx, botConfig(s, nil)); err != nil {
		return bot.Finding{Subject: subject, Text: err.Error(), Fix: "on the Installation page of the developer portal, tick User Install and Guild Install, and give the latter the bot scope"}
	}
	return bot.Finding{Subject: subject, Text: "set; if user installs were off, restart the bot so that it registers its commands for them"}
}

func (p *process) diagnoseDatabase(s settings.Settings) bot.Finding {
	finding := bot.Finding{Subject: "database"}
	empty, err := storage.IsEmpty(p.ctx, s.DB)
	if empty {
		finding.Text = s.DB + " will be created at the first start"
		if err := p.refuseEmptyStart(s); err != nil {
			finding.Text, finding.Fix = "the bot will not start", err.Error()
		} else if storage.IsPostgres(s.DB) {
			finding.Text = "empty, and will be set up at the first start"
		} else if !canWriteIn(filepath.Dir(s.DB)) {
			finding.Text, finding.Fix = s.DB+" cannot be created", "set PARLOR_DB to a file in a folder that exists, and that this user may write in"
		}
		return finding
	}
	if err == nil {
		finding.Text, err = p.check(s.DB)
	}
	if errors.Is(err, storage.ErrInUse) {
		finding.Text = "in use by a running bot, so not checked"
	} else if err != nil {
		finding.Text, finding.Fix = err.Error(), "check PARLOR_DB; if the data is damaged, parlor restore brings back a backup"
	}
	return finding
}

// canWriteIn writes some bytes, because a full disk may have room for an empty file.
func canWriteIn(dir string) bool {
	probe, err := os.CreateTemp(dir, ".parlor-doctor-")
	if err != nil {
		return false
	}
	_, err = probe.Write(make([]byte, 1<<16))
	return errors.Join(err, probe.Close(), os.Remove(probe.Name())) == nil
}

// nearestExisting returns path, or else the closest thing above it that exists.
func nearestExisting(path string) string {
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return path
	}
	return nearestExisting(filepath.Dir(path))
}

func diagnoseBackups(s settings.Settings) bot.Finding {
	dir := backupDir(s)
	finding := bot.Finding{Subject: "backups", Text: "none yet in " + dir}
	failure, err := os.ReadFile(filepath.Join(dir, failureName))
	switch taken := listBackups(dir); {
	case s.BackupEvery == 0:
		finding.Text, finding.Fix = "they are off", "remove PARLOR_BACKUP_EVERY, or set it to a time such as 6h"
	case !canWriteIn(nearestExisting(dir)):
		finding.Text, finding.Fix = dir+" cannot be written in", "free some space, or set PARLOR_BACKUP_DIR to a folder that this user may write in"
	case err == nil:
		finding.Text = "the bot's latest try failed: " + cmp.Or(string(failure), "see its log")
		finding.Fix = "mend that; a running bot tries again every minute"
	case len(taken) > 0:
		finding.Text = fmt.Sprintf("%d in %s, the newest from %s UTC", len(taken), dir, taken[len(taken)-1].Format(time.DateTime))
	}
	return finding
}
