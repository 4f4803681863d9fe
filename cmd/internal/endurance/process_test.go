//go:build unix

package endurance

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"parlor/storage"
)

// A process is one run of the real binary. All run at debug level, and whatever
// they print is searched for secrets.
type process struct {
	*world
	cmd    *exec.Cmd
	output journal
	exited chan struct{}
}

// launch runs parlor. A word with an equals sign is a setting, and any other an argument.
func (w *world) launch(words ...string) *process {
	w.t.Helper()
	return w.launchBinary(binary, words...)
}

func (w *world) launchWithInput(input string, words ...string) *process {
	w.t.Helper()
	typing := *w
	typing.input = input
	return typing.launch(words...)
}

func (w *world) launchBinary(binary string, words ...string) *process {
	w.t.Helper()
	p := &process{world: w, cmd: exec.Command(binary), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = cmp.Or(w.folder, w.t.TempDir()), &p.output, &p.output
	p.cmd.Stdin = strings.NewReader(w.input)
	p.cmd.Env = []string{
		"DISCORD_API_URL=" + w.discord.APIURL(), "DISCORD_TOKEN=" + w.discord.Token(), "PARLOR_DB=" + w.database,
		"PARLOR_HTTP_ADDR=127.0.0.1:0", "PARLOR_LOG_LEVEL=debug", "PARLOR_USER_RATE=off", "DISCORD_GLOBAL_RATE=100000",
	}
	for _, word := range words {
		if strings.Contains(word, "=") {
			p.cmd.Env = append(p.cmd.Env, word)
		} else {
			p.cmd.Args = append(p.cmd.Args, word)
		}
	}
	w.check(p.cmd.Start())
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // ProcessState tells how it ended.
	}()
	p.output.showOnFailure(w.t)
	w.t.Cleanup(func() {
		p.kill()
		// Every interaction token begins with "interaction:" in base 64.
		p.wantUnsaid(w.discord.Token(), "aW50ZXJhY3Rpb246", chatter, "panic")
		if location, err := url.Parse(w.database); err == nil {
			if password, _ := location.User.Password(); password != "" {
				p.wantUnsaid(password)
			}
		}
	})
	return p
}

// serve launches the bot and waits until it is connected.
func (w *world) serve(settings ...string) *process {
	w.t.Helper()
	p := w.launch(settings...)
	p.awaitReady()
	return p
}

func (p *process) wantUnsaid(secrets ...string) {
	p.t.Helper()
	for _, secret := range secrets {
		if strings.Contains(strings.ToLower(p.output.String()), strings.ToLower(secret)) {
			p.t.Errorf("the output holds %q", secret)
		}
	}
}

// await polls while the process runs.
func (p *process) await(what string, done func() bool) {
	p.t.Helper()
	p.until(what, func() bool {
		select {
		case <-p.exited:
			p.t.Fatalf("the bot ended (%v) before %s", p.cmd.ProcessState, what)
		default:
		}
		return done()
	})
}

func (p *process) awaitOutput(text string) {
	p.t.Helper()
	p.await("it printed "+text, func() bool { return strings.Contains(p.output.String(), text) })
}

func (p *process) awaitReady() {
	p.t.Helper()
	p.await("it was ready", func() bool { status, _ := p.get("/readyz"); return status == http.StatusOK })
	p.await("it had registered", func() bool { return p.discord.Counters().Registrations > 0 })
}

// awaitIdle returns when the bot has dealt with every event so far.
func (p *process) awaitIdle() {
	p.t.Helper()
	p.check(p.discord.Sync(p.ctx()))
	p.await("it was idle", func() bool { return p.metric("parlor_running_jobs") == 0 })
}

func (p *process) kill() {
	if err := p.cmd.Process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
		p.t.Error(err)
	}
	<-p.exited
}

// stop asks the bot to end, which it must do cleanly.
func (p *process) stop(signal syscall.Signal) {
	p.t.Helper()
	p.check(p.cmd.Process.Signal(signal))
	p.wantExit(0, "msg=stopped")
}

// wantExit waits for the end, and checks the exit code and the output.
func (p *process) wantExit(code int, texts ...string) string {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-p.ctx().Done():
		p.t.Fatal("the process does not end")
	}
	if p.cmd.ProcessState.ExitCode() != code {
		p.t.Fatalf("%v ended with %v, want code %d", p.cmd.Args[1:], p.cmd.ProcessState, code)
	}
	for _, text := range texts {
		if !strings.Contains(p.output.String(), text) {
			p.t.Errorf("the output of %v lacks %q", p.cmd.Args[1:], text)
		}
	}
	return p.output.String()
}

var addressLine = regexp.MustCompile(`address=(\S+)\n`)

// address is where the bot serves health and metrics.
func (p *process) address() string {
	p.t.Helper()
	var found []string
	p.await("it served health", func() bool { found = addressLine.FindStringSubmatch(p.output.String()); return found != nil })
	return found[1]
}

// get returns status zero if there is no answer.
func (p *process) get(path string) (status int, body string) {
	p.t.Helper()
	response, err := http.Get("http://" + p.address() + path)
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body) // A body that is cut short fails whatever looks at it.
	return response.StatusCode, string(text)
}

func (p *process) metric(name string) float64 {
	p.t.Helper()
	_, body := p.get("/metrics")
	_, rest, _ := strings.Cut(body, "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		p.t.Fatalf("there is no metric %s in:\n%s", name, body)
	}
	return value
}

// inspect lends out the database as the bots have left it. A file is read from a
// copy, so that the next bot finds it untouched.
func (w *world) inspect(look func(*storage.Store)) {
	w.t.Helper()
	location := w.database
	if filepath.IsAbs(location) {
		data, err := os.ReadFile(location)
		w.check(err)
		location += ".copy"
		w.check(os.WriteFile(location, data, 0o600))
	}
	store, err := storage.Open(w.ctx(), location, storage.Options{})
	w.check(err)
	defer func() { w.check(store.Close()) }()
	look(store)
}
