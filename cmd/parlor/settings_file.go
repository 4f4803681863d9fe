package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"parlor/cmd/internal/settings"
	"parlor/storage"
)

// Where the .deb has its settings, and the folder that its service runs in. Tests change them.
var packageSettings, packageFolder = "/etc/parlor/parlor.env", "/var/lib/parlor"

// settingsFile returns --env-file, or else the .deb's file if no other bot can be meant, or else .env.
func (p *process) settingsFile() string {
	if p.envFile == "" && !hasOwnBot() && exists(packageSettings) {
		return packageSettings
	}
	return cmp.Or(p.envFile, ".env")
}

// foundPackage reports whether the .deb's settings are used without having been named.
func (p *process) foundPackage() bool { return p.envFile == "" && p.settingsFile() == packageSettings }

// hasOwnBot reports whether the environment or the working folder has a bot's settings or data.
func hasOwnBot() bool {
	return os.Getenv("DISCORD_TOKEN")+os.Getenv("PARLOR_DB")+os.Getenv("DATABASE_URL") != "" ||
		exists(".env") || exists(settings.DefaultDB) || exists(defaultBackupDir(settings.DefaultDB))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkPackageAccess fails if the .deb's bot is meant, and this user may not see its settings.
func (p *process) checkPackageAccess() error {
	if _, err := os.Stat(packageSettings); p.envFile == "" && !hasOwnBot() && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("this user may not read %s. Run this with sudo, or for a bot of your own run: parlor --env-file .env init", packageSettings)
	}
	return nil
}

// checkFolder fails where no bot is in sight, which most often means the wrong folder.
func (p *process) checkFolder() error {
	if err := p.checkPackageAccess(); err != nil || p.envFile != "" || p.foundPackage() || hasOwnBot() {
		return err
	}
	return fmt.Errorf("this folder has no .env and no %s, so it is not a bot's: go to the folder that your bot runs in", settings.DefaultDB)
}

// settings loads the settings, and prints their warnings.
func (p *process) settings() (settings.Settings, error) {
	if _, err := os.Stat(p.envFile); p.envFile != "" && err != nil {
		return settings.Settings{}, fmt.Errorf("--env-file: %w", err)
	}
	file := p.settingsFile()
	s, err := settings.Load(file, os.LookupEnv)
	for _, warning := range s.Warnings {
		fmt.Fprintln(p.stderr, "parlor: warning:", warning)
	}
	if err == nil && p.foundPackage() {
		fmt.Fprintln(p.stderr, "parlor: using the settings in", file)
		s.BackupDir = inPackageFolder(backupDir(s))
		if !storage.IsPostgres(s.DB) {
			s.DB = inPackageFolder(s.DB)
		}
	}
	return s, err
}

func inPackageFolder(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(packageFolder, path)
}

// settingsToRun returns settings that have a token, and offers init at a terminal. It
// takes the .deb's only from --env-file: started by hand, that bot would run twice, or
// leave files that its service cannot open.
func (p *process) settingsToRun() (settings.Settings, error) {
	if p.foundPackage() || p.checkPackageAccess() != nil {
		return settings.Settings{}, errors.New(`the installed bot runs as a service. To give it a token and start it, run:
  sudo parlor init
  sudo systemctl enable --now parlor
For a bot of your own in this folder, run: parlor --env-file .env init
To play right now, with no token, run: parlor play`)
	}
	s, err := p.settings()
	if err == nil && s.Token == "" {
		if p.checkFolder() != nil {
			// Setting up again would reset the token, and begin with no data.
			fmt.Fprintln(p.stderr, "No bot has been set up in this folder. If you have one already, go to its folder and start it there.")
		}
		if !p.confirm("Parlor has no token for Discord yet. Set one up now?") {
			return s, fmt.Errorf("there is no DISCORD_TOKEN. To get one and save it, run: %s init\nTo play right now, with no token, run: %s play", p.commandLine(), program())
		}
		if err := (initCommand{thenRuns: true}).Run(p); err != nil {
			return s, err
		}
		s, err = p.settings()
	}
	p.protectSettings()
	return s, err
}

// protectSettings makes a file with secrets private, or warns if it cannot.
func (p *process) protectSettings() {
	switch file := p.settingsFile(); {
	case !settings.IsExposed(file):
	case settings.MakePrivate(file) == nil:
		fmt.Fprintf(p.stderr, "parlor: other users could read the secrets in %s, so it has been made private\n", file)
	default:
		fmt.Fprintf(p.stderr, "parlor: warning: other users can read the secrets in %s; %s\n", file, exposedFix(file))
	}
}

func exposedFix(file string) string {
	return "have it belong to the user that runs the bot, and run chmod 600 " + quoted(file)
}
