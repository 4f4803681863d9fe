// Bench measures Parlor by playing hangman against it through a local Discord.
// Each bot runs in a process of its own and talks only to loopback.
//
// Run it on Linux, from within the repository:
//
//	go run ./cmd/internal/bench [flags] [speed] [slow] [stored] [chat] [shards]
//
// With no scenario named, it runs them all. A missed target is printed, and is
// not an error. The rules of play, which are the same for every bot, are in
// player.go.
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

type config struct {
	duration, warmUp time.Duration
	channels, rounds int
	stored, servers  int
	contestants      []string
	scenarios        []string
	postgres         string
	profile          string
	dir              string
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
	run  func(*bench, context.Context) error
}

var scenarios = []scenario{
	{"speed", (*bench).speed},
	{"slow", (*bench).slowCommits},
	{"stored", (*bench).storedGames},
	{"chat", (*bench).chat},
	{"shards", (*bench).shards},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := dispatch(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// dispatch runs the benchmark, or the bot that the benchmark started it as.
func dispatch(ctx context.Context) error {
	switch os.Getenv(roleVariable) {
	case baselineRole:
		return runBaseline(ctx)
	case instrumentedRole:
		return runInstrumented(ctx)
	}
	c, err := parseFlags(os.Args[1:])
	if err != nil {
		return err
	}
	return run(ctx, c, os.Stdout, os.Stderr)
}

func parseFlags(args []string) (config, error) {
	var c config
	flags := flag.NewFlagSet("bench [flags] [speed] [slow] [stored] [chat] [shards]", flag.ExitOnError)
	flags.DurationVar(&c.duration, "duration", 10*time.Second, "length of each measured window")
	flags.DurationVar(&c.warmUp, "warmup", 3*time.Second, "least play before each window; it also lasts until a game per channel has ended")
	flags.IntVar(&c.channels, "channels", 256, "channels that play at once, each in a server of its own")
	flags.IntVar(&c.rounds, "rounds", 3, "times to measure each row, in turn with the others; tables show medians")
	flags.IntVar(&c.stored, "stored", 100_000, "sessions and players in the larger database of the stored scenario")
	flags.IntVar(&c.servers, "servers", shardCount*serversPerShard, "servers in the shards scenario")
	contestants := flags.String("contestants", "parlor,peer,baseline", "bots in the speed scenario")
	flags.StringVar(&c.postgres, "db", "", "use this postgres:// `URL`, in schemas that are made and dropped, instead of files")
	flags.StringVar(&c.profile, "cpuprofile", "", "write a profile of Parlor's last window in speed or stored to this `file`")
	flags.StringVar(&c.dir, "dir", "", "`folder` for the peer and the databases, on a real disk (default: in the user's cache)")
	_ = flags.Parse(args) // It exits on an error.
	c.contestants, c.scenarios = strings.Split(*contestants, ","), flags.Args()
	return c, c.check()
}

func (c config) check() error {
	for _, name := range c.scenarios {
		if !slices.ContainsFunc(scenarios, func(s scenario) bool { return s.name == name }) {
			return fmt.Errorf("%q is not speed, slow, stored, chat or shards; flags go before those", name)
		}
	}
	for _, name := range c.contestants {
		if name != parlorName && name != peerName && name != baselineName {
			return fmt.Errorf("-contestants: %q is not parlor, peer or baseline", name)
		}
	}
	switch {
	case c.duration <= 0 || c.warmUp < 0 || c.rounds < 1:
		return errors.New("-duration and -rounds must be positive, and -warmup must not be negative")
	case c.channels < 1 || c.channels > serversPerShard:
		return fmt.Errorf("-channels must be from 1 to %d", serversPerShard)
	case c.servers < shardCount || c.servers > shardCount*serversPerShard:
		return fmt.Errorf("-servers must be from %d to %d", shardCount, shardCount*serversPerShard)
	case c.stored < storedFactor:
		return fmt.Errorf("-stored must be at least %d", storedFactor)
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
	fmt.Fprintf(out, "%s\nDatabase: %s\nMedians of %d × %v, each after at least %v of warm-up. The driver shares the cores with the bot.\n",
		hardware(), database, b.rounds, b.duration, b.warmUp)
	for _, s := range scenarios {
		if len(b.scenarios) == 0 || slices.Contains(b.scenarios, s.name) {
			if err := s.run(b, ctx); err != nil {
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
