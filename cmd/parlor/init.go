package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"parlor/bot"
	"parlor/cmd/internal/settings"
)

const tokenSteps = `Parlor needs the token of a Discord application. To get one:
  1. Open https://discord.com/developers/applications, click New Application and name it.
  2. Click Bot in the sidebar, then Reset Token, then Copy. Leave the privileged intents off.

`

type initCommand struct {
	Fix bool `help:"Mend the application's install settings without asking."`
	// thenRuns tells that the bot starts straight afterwards.
	thenRuns bool
}

func (c initCommand) Run(p *process) error {
	if err := p.checkPackageAccess(); err != nil {
		return err
	}
	// Discord shows a token only once, so whatever would keep it from being saved comes first.
	file := p.settingsFile()
	s, err := settings.LoadWithToken(file, os.LookupEnv, "unknown")
	if err != nil {
		return err
	}
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file; move it away, or name another with --env-file", file)
	}
	if !canWriteIn(filepath.Dir(file)) {
		return fmt.Errorf("%s cannot be written: its folder must exist and have room, and may need sudo", file)
	}

	fmt.Fprint(p.stdout, tokenSteps)
	saved, _ := settings.Load(file, func(string) (string, bool) { return "", false }) // A faulty token counts as none.
	doctor, token, err := p.askForToken(s, saved.Token)
	if err != nil {
		return fmt.Errorf("%w. Nothing was saved", err)
	}
	defer doctor.Close()
	if err := settings.SaveToken(file, token); err != nil {
		return fmt.Errorf("the token works, but cannot be saved in %s: %w", file, err)
	}
	fmt.Fprintf(p.stdout, "Discord accepts the token, for %s. It is saved in %s.\n\n", doctor.Name(), file)

	report := &report{out: p.stdout}
	if effective, err := settings.Load(file, os.LookupEnv); err != nil || effective.Token != token {
		report.add(bot.NewProblem("token", "DISCORD_TOKEN is also in the environment, which wins over "+file, "remove it from the environment"))
	}
	c.offerToFix(p, doctor, report)
	report.add(doctor.Application()...)
	c.printNextSteps(p, doctor.InviteLink())
	return report.err()
}

// askForToken returns a token that Discord accepts. At a terminal it asks until it has one.
func (p *process) askForToken(s settings.Settings, saved string) (*bot.Doctor, string, error) {
	prompt := "Paste the token and press Enter (nothing will show): "
	if saved != "" {
		prompt = "Paste a new token (nothing will show), or only press Enter to keep the saved one: "
	}
	for {
		pasted, err := p.readSecret(prompt)
		if err != nil {
			return nil, "", fmt.Errorf("no token was read: %w", err)
		}
		token, err := settings.PastedToken(pasted)
		if s.Token = cmp.Or(token, saved); err == nil {
			var doctor *bot.Doctor
			if doctor, err = p.checkToken(s); err == nil {
				return doctor, s.Token, nil
			}
		}
		if _, is := p.terminal(); !is || p.ctx.Err() != nil {
			return nil, "", err
		}
		fmt.Fprintf(p.stderr, "Sorry, %v.\n", err)
	}
}

func (p *process) checkToken(s settings.Settings) (*bot.Doctor, error) {
	if s.Token == "" {
		return nil, errors.New("no token was given")
	}
	doctor, err := bot.NewDoctor(p.ctx, botConfig(s, nil))
	if errors.Is(err, bot.ErrTokenRefused) {
		return nil, errors.New("the token was refused by Discord. Only the newest one works, so click Reset Token and copy it again")
	} else if err != nil {
		return nil, fmt.Errorf("the token could not be checked: %w", err)
	}
	return doctor, nil
}

func (c initCommand) offerToFix(p *process, doctor *bot.Doctor, report *report) {
	wanting := slices.DeleteFunc(doctor.Installs(), func(f bot.Finding) bool { return f.Verdict == bot.Fine })
	if len(wanting) == 0 {
		return
	}
	fmt.Fprintln(p.stdout, "The application's install settings could be better:")
	for _, f := range wanting {
		fmt.Fprintf(p.stdout, "  %s: %s\n", f.Subject, f.Text)
	}
	if c.Fix || p.confirm("Mend them now?") {
		report.add(doctor.FixInstalls(p.ctx))
	} else {
		fmt.Fprintf(p.stdout, "The link below works all the same. To mend them later, run: %s doctor --fix\n\n", p.commandLine())
	}
}

func (c initCommand) printNextSteps(p *process, inviteLink string) {
	start, doctor := "Start the bot, and leave it running: "+p.commandLine(), p.commandLine()+" doctor"
	if c.thenRuns {
		start = "Leave this running: the bot starts below. To stop it, press Ctrl-C or run: " + p.commandLine() + " stop"
	} else if p.settingsFile() == packageSettings {
		start, doctor = "Start the bot: sudo systemctl enable parlor && sudo systemctl restart parlor", "sudo -u parlor parlor doctor"
	}
	fmt.Fprintf(p.stdout, `
What to do next:
  1. Open this link, pick your server, and click Authorize:
     %s
  2. %s
  3. In Discord, type /hangman to play, and /parlor setup for a daily puzzle.
To test every kind of message in one channel, copy its link and run: %s --live LINK

`, inviteLink, start, doctor)
}
