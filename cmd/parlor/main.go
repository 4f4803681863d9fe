// Parlor is a Discord bot for hangman, rock paper scissors and Bagels.
//
// Run "parlor play" to try it in a terminal, and "parlor --help" for the rest.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"parlor/cmd/internal/settings"
	"parlor/storage"
)

// version is set by the release script.
var version string

// cli is the command line. Its subcommands and flags are permanent.
type cli struct {
	EnvFile string           `help:"Read settings from this file instead of .env." placeholder:"FILE"`
	Version kong.VersionFlag `help:"Print the version."`

	Run      runCommand      `cmd:"" default:"1" help:"Run the bot on Discord. This is the default."`
	Init     initCommand     `cmd:"" help:"Ask for the bot's token, check and save it, and print the invite link."`
	Play     playCommand     `cmd:"" help:"Play in this terminal, with no token."`
	Doctor   doctorCommand   `cmd:"" help:"Check the settings, token, commands and database, and say how to mend what is wrong."`
	Pack     packCommand     `cmd:"" help:"Print what a word list would import as."`
	Backup   backupCommand   `cmd:"" help:"Copy the database to a new file."`
	Restore  restoreCommand  `cmd:"" help:"Replace the database file with a backup, or fill an empty PostgreSQL."`
	Check    checkCommand    `cmd:"" help:"Look for damage in the database or a backup."`
	Compact  compactCommand  `cmd:"" help:"Shrink the database file, and erase deleted data."`
	Migrate  migrateCommand  `cmd:"" help:"Move to another database: copy everything between a file and PostgreSQL."`
	Status   statusCommand   `cmd:"" help:"Show what a running bot is doing."`
	Stop     stopCommand     `cmd:"" help:"Stop a running bot, and wait until it has ended."`
	Health   healthCommand   `cmd:"" help:"Ask a running bot whether it is healthy, for a container's health check."`
	Licenses licensesCommand `cmd:"" help:"Print the notices of the dictionary and libraries."`
}

// A process is what a subcommand runs in.
type process struct {
	// ctx ends at SIGINT or SIGTERM.
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	envFile        string
}

func main() {
	var args cli
	parsed := kong.Parse(&args, kong.Name("parlor"), kong.Description("A Discord bot for hangman, rock paper scissors and Bagels."),
		kong.Vars{"version": "parlor " + versionText()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.Help(printHelp), kong.ShortUsageOnError())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal gets the default treatment, which ends the process at once.
	context.AfterFunc(ctx, stop)
	p := &process{ctx, os.Stdin, os.Stdout, os.Stderr, args.EnvFile}
	// The settings are read only for a subcommand whose Run takes them.
	err := parsed.BindToProvider(p.settings)
	if err == nil {
		err = parsed.Run(p)
	}
	if errors.Is(err, storage.ErrInUse) {
		err = fmt.Errorf("%w. To stop the bot, run: %s stop", err, p.commandLine())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "parlor:", err)
		os.Exit(1)
	}
}

// printHelp puts the settings last, because a newcomer is looking for the commands.
func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, parsed); err != nil || parsed.Selected() != nil {
		return err
	}
	fmt.Fprint(parsed.Stdout, "\nSettings come from the environment, then from .env; .env.example explains each:\n")
	for _, s := range settings.Reference() {
		fmt.Fprintf(parsed.Stdout, "  %s=%s\n", s.Name, s.Default)
	}
	return nil
}

func versionText() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version
	}
	return "development build"
}

func (p *process) logger(level slog.Level, json bool) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if json {
		return slog.New(slog.NewJSONHandler(p.stderr, options))
	}
	return slog.New(slog.NewTextHandler(p.stderr, options))
}
