package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// tick is the unit of CPU time in /proc.
const tick = 10 * time.Millisecond

// usage is what a process has used so far.
type usage struct {
	cpu time.Duration
	// peakMB is the most that was ever resident. It includes the pages of mapped
	// files, such as a bbolt database; ownMB is what is resident now without them.
	peakMB, ownMB float64
}

func readUsage(pid int) (usage, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return usage{}, err
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return usage{}, err
	}
	// The fields are counted from the end of the command's name, which may hold spaces.
	const userField, systemField = 11, 12
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	var user, system int64
	if _, err := fmt.Sscan(fields[userField]+" "+fields[systemField], &user, &system); err != nil {
		return usage{}, fmt.Errorf("read the CPU time of process %d: %w", pid, err)
	}
	return usage{time.Duration(user+system) * tick, megabytes(status, "VmHWM"), megabytes(status, "RssAnon")}, nil
}

// field returns the value of a line such as "VmHWM: 1024 kB", or "".
func field(file []byte, name string) string {
	for line := range strings.Lines(string(file)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// megabytes returns 0 for a field that the kernel does not have.
func megabytes(file []byte, name string) float64 {
	kibibytes, _ := strconv.ParseFloat(strings.TrimSuffix(field(file, name), " kB"), 64)
	return kibibytes * 1024 / 1e6
}

// hardware describes the machine, as far as it can be read.
func hardware() string {
	cpu, _ := os.ReadFile("/proc/cpuinfo")
	memory, _ := os.ReadFile("/proc/meminfo")
	load, _ := os.ReadFile("/proc/loadavg")
	lastMinute, _, _ := strings.Cut(string(load), " ")
	return fmt.Sprintf("Machine: %d cores of %s, %.1f GB, load %s at the start; %s on %s/%s",
		runtime.NumCPU(), cmp.Or(field(cpu, "model name"), "an unnamed CPU"), megabytes(memory, "MemTotal")/1000,
		lastMinute, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
