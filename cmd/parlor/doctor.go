package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/settings"
	"parlor/storage"
)

type doctorCommand struct {
	Fix  bool      `help:"First set the application's install settings: the bot user for servers, and user installs."`
	Live channelID `help:"Then post, edit and delete each kind of message in this channel, given by its id or link." placeholder:"CHANNEL"`
}

// A channelID is read from an id, a mention, or a link to the channel or to a message in it.
type channelID uint64

var channelForms = regexp.MustCompile(`^(?:<?https://(?:\w+\.)?discord(?:app)?\.com/channels/(?:\d+|@me)/|<#)?([1-9]\d*)(?:/\d*)?>?$`)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *channelID) UnmarshalText(text []byte) error {
	if parts := channelForms.FindSubmatch(bytes.TrimSpace(text)); parts != nil {
		if id, err := strconv.ParseUint(string(parts[1]), 10, 64); err == nil {
			*c = channelID(id)
			return nil
		}
	}
	return errors.New("must be a channel's id or link: in Discord, right-click the channel and choose Copy Link")
}

// A report prints findings, and counts the problems among them.
type report struct {
	out      io.Writer
	problems int
}

func (r *report) add(findings ...bot.Finding) {
	labels := [...]string{bot.Fine: "ok", bot.Note: "note", bot.Problem: "PROBLEM"}
	for _, f := range findings {
		fmt.Fprintf(r.out, "%-8s %s: %s\n", labels[f.Verdict], f.Subject, f.Text)
		if f.Verdict != bot.Fine {
			fmt.Fprintf(r.out, "         Fix: %s\n", f.Fix)
		}
		if f.Verdict == bot.Problem {
			r.problems++
		}
	}
}

func (r *report) err() error {
	if r.problems > 0 {
		return fmt.Errorf("problems found: %d", r.problems)
	}
	return nil
}

func (c doctorCommand) Run(p *process) error {
	if err := p.checkPackageAccess(); err != nil {
		return err
	}
	report := &report{out: p.stdout}
	report.add(bot.NewFine("version", fmt.Sprintf("%s, on %s/%s", versionText(), runtime.GOOS, runtime.GOARCH)))
	s, err := p.settings()
	if err != nil {
		report.add(bot.NewProblem("settings", err.Error(), "correct that, and run parlor doctor again"))
		return errors.New("the settings cannot be read")
	}
	database, isNew := p.diagnoseDatabase(s)
	report.add(diagnoseSettings(p.settingsFile()), database, diagnoseBackups(s))

	if s.Token == "" {
		report.add(bot.NewProblem("token", "DISCORD_TOKEN is not set", "run "+p.commandLine()+" init"))
		return report.err()
	}
	switch doctor, err := bot.NewDoctor(p.ctx, botConfig(s, nil)); {
	case errors.Is(err, bot.ErrTokenRefused):
		report.add(bot.NewProblem("token", "Discord refuses it", bot.TokenFix))
	case err != nil:
		report.add(bot.NewProblem("discord", err.Error(), "check the network, and DISCORD_API_URL if it is set"))
	default:
		defer doctor.Close()
		if c.Fix {
			report.add(doctor.FixInstalls(p.ctx))
		}
		report.add(doctor.Diagnose(p.ctx, !isNew)...)
		if c.Live != 0 {
			if err := p.tryLive(doctor, c.Live, report); err != nil {
				return err
			}
		}
	}
	return report.err()
}

func (p *process) tryLive(doctor *bot.Doctor, channel channelID, report *report) error {
	fmt.Fprintf(p.stdout, "\nTesting each kind of message in channel %d. Discord's limits make this take about two minutes.\n", channel)
	samples, err := rehearse(p.ctx)
	if err == nil {
		doctor.TryLive(p.ctx, uint64(channel), samples, report.add)
	}
	if p.ctx.Err() != nil {
		return errInterrupted
	} else if err != nil {
		return fmt.Errorf("the messages could not be drawn: %w", err)
	}
	return nil
}

func diagnoseSettings(file string) bot.Finding {
	if settings.IsExposed(file) {
		return bot.NewNote("settings", "all are valid, but other users can read the secrets in "+file, exposedFix(file))
	}
	return bot.NewFine("settings", "all are valid")
}

// diagnoseDatabase also reports whether no bot has used it yet.
func (p *process) diagnoseDatabase(s settings.Settings) (finding bot.Finding, isNew bool) {
	const subject = "database"
	empty, err := storage.IsEmpty(p.ctx, s.DB)
	if empty {
		switch err := p.refuseEmptyStart(s); {
		case err != nil:
			return bot.NewProblem(subject, "the bot will not start", err.Error()), true
		case storage.IsPostgres(s.DB):
			return bot.NewFine(subject, "empty, and will be set up at the first start"), true
		case !canWriteIn(filepath.Dir(s.DB)):
			return bot.NewProblem(subject, s.DB+" cannot be created", "set PARLOR_DB to a file in a folder that exists, and that this user may write in"), true
		}
		return bot.NewFine(subject, s.DB+" will be created at the first start"), true
	}
	var summary string
	if err == nil || errors.Is(err, storage.ErrInUse) {
		summary, err = p.check(s.DB)
	}
	if errors.Is(err, errNoAnswer) {
		summary = "in use by a running bot, so not checked"
	} else if err != nil {
		return bot.NewProblem(subject, err.Error(), "check PARLOR_DB; if the data is damaged, parlor restore brings back a backup"), false
	}
	return bot.NewFine(subject, summary), false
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
	const subject = "backups"
	dir := backupDir(s)
	failure, err := os.ReadFile(filepath.Join(dir, failureName))
	switch taken := listBackups(dir); {
	case s.BackupEvery == 0:
		return bot.NewProblem(subject, "they are off", "remove PARLOR_BACKUP_EVERY, or set it to a time such as 6h")
	case !canWriteIn(nearestExisting(dir)):
		return bot.NewProblem(subject, dir+" cannot be written in", "free some space, or set PARLOR_BACKUP_DIR to a folder that this user may write in")
	case err == nil:
		return bot.NewProblem(subject, "the bot's latest try failed: "+cmp.Or(string(failure), "see its log"), "mend that; a running bot tries again every minute")
	case len(taken) > 0:
		return bot.NewFine(subject, fmt.Sprintf("%d in %s, the newest from %s UTC", len(taken), dir, taken[len(taken)-1].Format(time.DateTime)))
	}
	return bot.NewFine(subject, "none yet in "+dir)
}
