// Parlor-bench measures Parlor by playing hangman against it through a local Discord.
// Each bot runs in a process of its own and talks only to loopback.
//
// Run it on Linux, from within the repository:
//
//	go run ./cmd/parlor-bench [flags] [scenario ...]
//
// With no scenario named, it runs them all; -help lists them.
//
// Some scenarios run flat out, by the rules in player.go. The others, in
// limits.go, run at Discord's rate limits and with a network's delay.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// serversPerShard is the most that Discord allows.
const serversPerShard = 2500

type config struct {
	duration, warmUp time.Duration
	channels, rounds int
	// roundTrip, play and wait are for the scenarios at Discord's limits.
	roundTrip, play, wait time.Duration
	// pace is the time between a channel's moves there, and shrink divides the
	// numbers of channels and people. Only tests change them.
	pace   time.Duration
	shrink int

	binary    string
	noPeer    bool
	scenarios []string
	postgres  string
	profile   string
	dir       string
}

// A bench is one run of the command.
type bench struct {
	config
	// out gets the tables, and progress what is going on meanwhile.
	out, progress io.Writer
	// scratch holds the databases, and is removed at the end.
	scratch string
	parlor  contestant
}

type scenario struct {
	name string
	run  func(context.Context, *bench) error
}

var scenarios = slices.Concat(flatOut, atLimits)

// allAtLimits is a name for all the scenarios at Discord's limits.
const allAtLimits = "limits"

var flatOut = []scenario{
	{"speed", measureSpeed},
	{"slow", measureSlowCommits},
}

func names(of []scenario) (all []string) {
	for _, s := range of {
		all = append(all, s.name)
	}
	return all
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := dispatch(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "parlor-bench:", err)
		os.Exit(1)
	}
}

// dispatch runs the benchmark, or the bot that the benchmark started it as.
func dispatch(ctx context.Context) error {
	if os.Getenv(instrumentedVariable) != "" {
		return runInstrumented(ctx)
	}
	c, err := parseFlags(os.Args[1:])
	if err != nil {
		return err
	}
	return run(ctx, c, os.Stdout, os.Stderr)
}

func parseFlags(args []string) (config, error) {
	c := config{pace: 4 * time.Second, shrink: 1}
	flags := flag.NewFlagSet("parlor-bench", flag.ExitOnError)
	flags.Usage = func() {
		fmt.Fprintf(flags.Output(), "Usage: parlor-bench [flags] [scenario ...]\nFlat out: %s\nAt Discord's limits (%q for all): %s\n",
			strings.Join(names(flatOut), " "), allAtLimits, strings.Join(names(atLimits), " "))
		flags.PrintDefaults()
	}
	flags.DurationVar(&c.duration, "duration", 10*time.Second, "length of each measured window")
	flags.DurationVar(&c.warmUp, "warmup", 3*time.Second, "least play before each window; it also lasts until a game per channel has ended")
	flags.IntVar(&c.channels, "channels", 256, "channels that play at once, each in a server of its own")
	flags.IntVar(&c.rounds, "rounds", 3, "times to measure each row, in turn with the others; tables show medians")
	flags.DurationVar(&c.roundTrip, "rtt", 100*time.Millisecond, "a REST call's round trip at Discord's limits, give or take a tenth")
	flags.DurationVar(&c.play, "play", 20*time.Second, "length of play in each load at Discord's limits")
	flags.DurationVar(&c.wait, "wait", 15*time.Second, "longest wait after that play, for moves to be shown and a backlog to clear")
	flags.BoolVar(&c.noPeer, "no-peer", false, "leave the peer out of the speed scenario")
	flags.StringVar(&c.binary, "binary", "", "measure this `file` as Parlor, instead of building it; not used by slow")
	flags.StringVar(&c.postgres, "db", "", "use this postgres:// `URL`, in schemas that are made and dropped, instead of files")
	flags.StringVar(&c.profile, "cpuprofile", "", "write a profile of Parlor's last run, warm-up included, to this `file`")
	flags.StringVar(&c.dir, "dir", "", "`folder` for the peer and the databases, on a real disk (default: in the user's cache)")
	_ = flags.Parse(args) // It exits on an error.
	c.scenarios = flags.Args()
	if i := slices.Index(c.scenarios, allAtLimits); i >= 0 {
		c.scenarios = slices.Replace(c.scenarios, i, i+1, names(atLimits)...)
	}
	return c, c.check()
}

func (c config) check() error {
	for _, name := range c.scenarios {
		if !slices.Contains(names(scenarios), name) {
			return fmt.Errorf("%q is no scenario: see -help, and put flags first", name)
		}
	}
	switch {
	case c.duration <= 0 || c.warmUp < 0 || c.rounds < 1:
		return errors.New("-duration and -rounds must be positive, and -warmup must not be negative")
	case c.roundTrip <= 0 || c.wait < 0:
		return errors.New("-rtt must be positive, and -wait must not be negative")
	case c.play < c.pace || c.play > gameMoves*c.pace:
		return fmt.Errorf("-play must be from %v to %v, which is one game", c.pace, gameMoves*c.pace)
	case c.binary != "" && c.profile != "":
		return errors.New("-cpuprofile cannot profile a -binary")
	case c.channels < 1 || c.channels > serversPerShard:
		return fmt.Errorf("-channels must be from 1 to %d", serversPerShard)
	}
	return nil
}

func run(ctx context.Context, c config, out, progress io.Writer) (err error) {
	if runtime.GOOS != "linux" {
		return errors.New("the benchmark runs only on Linux, because it reads CPU time and memory from /proc")
	}
	b := &bench{config: c, out: out, progress: progress}
	if err := b.makeFolders(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.parlor, err = b.prepareParlor(ctx); err != nil {
		return err
	}

	database := "bbolt under " + b.dir
	if b.postgres != "" {
		database = "PostgreSQL, whose own CPU and memory are not counted"
	}
	fmt.Fprintf(out, "%s\nDatabase: %s\nThe driver shares the cores with the bot.\n", hardware(), database)
	fmt.Fprintf(out, "Flat out: medians of %d × %v, each after at least %v of warm-up.\n", b.rounds, b.duration, b.warmUp)
	fmt.Fprintf(out, "At Discord's limits: one run of %v, with a round trip of %v.\n", b.play, b.roundTrip)
	for _, s := range scenarios {
		if len(b.scenarios) == 0 || slices.Contains(b.scenarios, s.name) {
			if err := s.run(ctx, b); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}

// makeFolders avoids the temporary folder, which is often in memory, where a
// sync costs nothing.
func (b *bench) makeFolders() (err error) {
	if b.dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("give -dir: %w", err)
		}
		b.dir = filepath.Join(cache, "parlor-bench")
	}
	if b.dir, err = filepath.Abs(b.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(b.dir, 0o700); err != nil {
		return err
	}
	b.scratch, err = os.MkdirTemp(b.dir, "run-")
	return err
}
