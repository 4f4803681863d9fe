package main

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	rateVariable = "DISCORD_GLOBAL_RATE"
	// unlimitedRate is a global rate limit that no run comes near.
	unlimitedRate = 1_000_000
)

var peerPackages = []string{"discord-gamecord@4.4.4", "discord.js@14.28.1"}

//go:embed peer.js
var peerScript []byte

// A contestant is a bot, and what the driver must know of its ways.
type contestant struct {
	command []string
	env     []string
	// announces tells that the bot is deaf to a new board until it has printed
	// the channel's id. Under load, no fixed pause would be both short and safe.
	announces bool
}

// prepareParlor builds the real binary, unless one is given or a profile is wanted.
func (b *bench) prepareParlor(ctx context.Context) (contestant, error) {
	if b.profile != "" {
		file, err := filepath.Abs(b.profile)
		return instrumented(profileVariable + "=" + file), err
	}
	binary, err := filepath.Abs(cmp.Or(b.binary, filepath.Join(b.scratch, "parlor")))
	if err == nil && b.binary == "" {
		fmt.Fprintln(b.progress, "building parlor")
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "parlor/cmd/parlor").CombinedOutput(); err != nil {
			return contestant{}, fmt.Errorf("build parlor (run this within the repository): %w\n%s", err, output)
		}
	}
	return contestant{command: []string{binary}, env: []string{globalRate(unlimitedRate), "PARLOR_USER_RATE=0"}}, err
}

func globalRate(calls int) string { return fmt.Sprint(rateVariable, "=", calls) }

// thisProgram is the running binary, to the process that it starts.
const thisProgram = "/proc/self/exe"

func instrumented(env ...string) contestant {
	env = append(env, instrumentedVariable+"=1", globalRate(unlimitedRate))
	return contestant{command: []string{thisProgram}, env: env}
}

// preparePeer installs the peer once. It returns exec.ErrNotFound without node
// or npm.
func (b *bench) preparePeer(ctx context.Context) (contestant, error) {
	version, err := exec.CommandContext(ctx, "node", "--version").Output()
	if err != nil {
		return contestant{}, err
	}
	dir := filepath.Join(b.dir, strings.Join(peerPackages, "+"))
	// The script is written last, so it marks an installation that is whole.
	script := filepath.Join(dir, "peer.js")
	if _, err := os.Stat(script); err != nil {
		fmt.Fprintln(b.progress, "installing the peer in", dir)
		args := append([]string{"install", "--prefix", dir, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund"}, peerPackages...)
		if output, err := exec.CommandContext(ctx, "npm", args...).CombinedOutput(); err != nil {
			return contestant{}, fmt.Errorf("install the peer: %w\n%s", err, output)
		}
	}
	fmt.Fprintf(b.out, "Peer: %s, on node %s", strings.Join(peerPackages, " and "), version)
	return contestant{command: []string{"node", script}, announces: true}, os.WriteFile(script, peerScript, 0o600)
}
