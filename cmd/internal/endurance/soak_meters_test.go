//go:build unix

package endurance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"go.etcd.io/bbolt"

	"parlor/cmd/internal/localdiscord"
)

// serveProfiled is serve, with a profiler built in if there is a folder for its profiles.
func (w *world) serveProfiled(folder string) *process {
	w.t.Helper()
	if folder == "" {
		return w.serve()
	}
	folder, err := filepath.Abs(folder)
	w.check(err)
	w.check(os.MkdirAll(folder, 0o700))
	overlay, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{"../../parlor/profiler.go": "testdata/profiler/profiler.go"}})
	w.check(err)
	dir := w.t.TempDir()
	w.check(os.WriteFile(dir+"/overlay.json", overlay, 0o600))
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-overlay", dir+"/overlay.json", "-o", dir, "parlor/cmd/parlor").CombinedOutput(); err != nil {
		w.t.Fatalf("build parlor with a profiler: %v\n%s", err, output)
	}
	p := w.launchBinary(dir+"/parlor", "SOAK_PROFILES="+folder)
	p.awaitReady()
	return p
}

func (p *process) writeProfile(number int) {
	p.t.Helper()
	p.check(p.cmd.Process.Signal(syscall.SIGUSR1))
	p.awaitOutput(fmt.Sprintf("wrote heap-%02d.pprof", number))
}

// rest returns when the bot is idle, and takes away the connections that it keeps open.
func (p *process) rest() {
	p.t.Helper()
	p.awaitIdle()
	p.discord.CloseIdleConnections()
}

// awaitGoroutines waits until the bot has no more than so many.
func (p *process) awaitGoroutines(most float64) {
	p.t.Helper()
	p.await(fmt.Sprintf("it was down to %.0f goroutines", most), func() bool { p.rest(); return p.metric("go_goroutines") <= most })
}

// liveHeap scrapes until the garbage of doing so has caused two collections, which also
// empty the pools. The collector then aims at twice what is alive.
func (p *process) liveHeap() float64 {
	p.t.Helper()
	collections := func() float64 { return p.metric("go_gc_duration_seconds_count") }
	for done, goal := 0.0, collections()+2; done < goal; {
		done = collections()
	}
	return p.metric("go_memstats_next_gc_bytes") / 2
}

// pause freezes the bot, so that a copy of its file is whole.
func (p *process) pause() (resume func()) {
	p.t.Helper()
	p.check(p.cmd.Process.Signal(syscall.SIGSTOP))
	_, err := syscall.Wait4(p.cmd.Process.Pid, nil, syscall.WUNTRACED, nil)
	p.check(err)
	return func() { p.check(p.cmd.Process.Signal(syscall.SIGCONT)) }
}

// A fileReading describes the database file.
type fileReading struct {
	// size reaches to the last page that was ever used. The file itself grows in large steps.
	size      int64
	records   int
	keyspaces map[string]int
	// ofServers counts the records whose keys name one of the servers asked about.
	ofServers int
}

func (p *process) readFile(servers ...*localdiscord.Guild) fileReading {
	p.t.Helper()
	resume := p.pause()
	data, err := os.ReadFile(p.database)
	resume()
	p.check(err)
	p.check(os.WriteFile(p.database+".copy", data, 0o600))
	db, err := bbolt.Open(p.database+".copy", 0o600, &bbolt.Options{ReadOnly: true})
	p.check(err)
	defer func() { p.check(db.Close()) }()

	var ids [][]byte
	for _, server := range servers {
		ids = append(ids, new(big.Int).SetUint64(uint64(server.ID)).Bytes())
	}
	r := fileReading{keyspaces: map[string]int{}}
	p.check(db.View(func(tx *bbolt.Tx) error {
		r.size = tx.Size()
		return tx.ForEach(func(name []byte, keyspace *bbolt.Bucket) error {
			return keyspace.ForEach(func(key, _ []byte) error {
				r.records++
				r.keyspaces[fmt.Sprintf("%q", name)]++
				if slices.ContainsFunc(ids, func(id []byte) bool { return bytes.Contains(key, id) }) {
					r.ofServers++
				}
				return nil
			})
		})
	}))
	return r
}

// awaitPruned returns when nothing is left of some servers, whose deletion ends a pruning.
// It gives up only when the file has stopped shrinking.
func (p *process) awaitPruned(servers []*localdiscord.Guild) {
	p.t.Helper()
	file := p.readFile(servers...)
	for before := file.records; file.ofServers > 0; before = file.records {
		p.await(fmt.Sprint("the last ", file.ofServers, " records of the removed servers were pruned"), func() bool {
			time.Sleep(3 * time.Second) // Each look copies the file.
			file = p.readFile(servers...)
			return file.records < before || file.ofServers == 0
		})
	}
}
