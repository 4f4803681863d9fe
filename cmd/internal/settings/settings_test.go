package settings

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// secret marks text that no message may repeat.
const secret = "s3cr3t"

// token has the shape of a real one. It is built so that scanners do not report it.
var token = strings.Repeat(secret, 4) + "." + secret + "." + strings.Repeat(secret, 6)

type environment map[string]string

func (e environment) lookup(name string) (string, bool) {
	value, ok := e[name]
	return value, ok
}

func load(t *testing.T, file string, env environment) (Settings, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path, env.lookup)
}

func defaults() Settings {
	return Settings{GlobalRate: 50, DB: "parlor.db", UserRate: 3, BackupEvery: 6 * time.Hour, BackupKeep: 8}
}

func check(t *testing.T, file string, env environment, want Settings) {
	t.Helper()
	got, err := load(t, file, env)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("file %q: error %v (-want +got):\n%s", file, err, diff)
	}
}

func TestDefaultsNeedNoFile(t *testing.T) {
	got, err := Load(filepath.Join(t.TempDir(), ".env"), environment{}.lookup)
	if diff := cmp.Diff(defaults(), got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestEverySetting(t *testing.T) {
	check(t, "", environment{
		"DISCORD_TOKEN": "Bot " + token, "DISCORD_GUILD_ID": "123456789012345678",
		"DISCORD_API_URL": "http://127.0.0.1:8080/api/", "DISCORD_GLOBAL_RATE": "1200",
		"PARLOR_DB": "Postgres://me:p%40ss@db/parlor", "PARLOR_USER_RATE": "0.5", "PARLOR_HTTP_ADDR": "[::1]:9090",
		"PARLOR_SHARDS": "8", "PARLOR_SHARD_IDS": "4-7, 0,1,5", "PARLOR_LOG_LEVEL": "WARN", "PARLOR_LOG_FORMAT": "JSON",
		"PARLOR_BACKUP_DIR": "copies", "PARLOR_BACKUP_EVERY": "1h 30m", "PARLOR_BACKUP_KEEP": "2",
	}, Settings{
		Token: token, GuildID: 123456789012345678, APIURL: "http://127.0.0.1:8080/api", GlobalRate: 1200,
		DB: "postgres://me:p%40ss@db/parlor", UserRate: 0.5, HTTPAddr: "[::1]:9090",
		Shards: 8, ShardIDs: []int{0, 1, 4, 5, 6, 7}, LogLevel: slog.LevelWarn, LogJSON: true,
		BackupDir: "copies", BackupEvery: 90 * time.Minute, BackupKeep: 2,
	})
}

func TestAnAPIURLMayEndInItsVersion(t *testing.T) {
	for written, base := range map[string]string{
		"http://proxy/api/v10": "http://proxy/api", "http://proxy/api/v9/": "http://proxy/api", "http://proxy/v10": "http://proxy",
		"http://v10": "http://v10", "http://proxy/v1": "http://proxy/v1",
	} {
		want := defaults()
		want.APIURL = base
		check(t, "", environment{"DISCORD_API_URL": written}, want)
	}
}

func TestPortNeverServesTheMetrics(t *testing.T) {
	want := defaults()
	want.HTTPAddr, want.HealthAddr = ":9090", ":90"
	check(t, "", environment{"PARLOR_HTTP_ADDR": ":9090", "PORT": "90"}, want)
	want.HTTPAddr, want.HealthAddr = "", ":9090"
	want.Warnings = []string{"no metrics are served, because PARLOR_HTTP_ADDR has the same port as PORT"}
	check(t, "", environment{"PARLOR_HTTP_ADDR": "0.0.0.0:9090", "PORT": "9090"}, want)
}

func TestTurningOff(t *testing.T) {
	want := defaults()
	want.UserRate, want.BackupEvery = 0, 0
	for _, off := range []string{"0", "off", "OFF"} {
		check(t, "", environment{"PARLOR_USER_RATE": off, "PARLOR_BACKUP_EVERY": off}, want)
	}
}

func TestEnvironmentWinsUnlessEmpty(t *testing.T) {
	want := defaults()
	want.Token, want.DB = "outer", "file.db"
	check(t, "DISCORD_TOKEN=inner\nPARLOR_DB=file.db\n", environment{"DISCORD_TOKEN": "\"outer\"\r", "PARLOR_DB": ""}, want)
}

func TestBadValueIsNamedButNotRepeated(t *testing.T) {
	for name, values := range map[string][]string{
		"DISCORD_TOKEN":       {secret + " " + secret, secret + "é", "<" + secret + ">", secret + `"`, secret + "\nX: y"},
		"DISCORD_GUILD_ID":    {secret, "-1", "1.2E+17", "99999999999999999999"},
		"DISCORD_API_URL":     {secret, "ftp://host", "http://", "http://me:" + secret + "@host", "http://host?" + secret},
		"DISCORD_GLOBAL_RATE": {secret, "0", "-1", "NaN", "Inf"},
		"PARLOR_DB": {
			"mysql://me:" + secret + "@db", "postgres:/me:" + secret + "@db", "me:" + secret + "@db/parlor",
			"postgres://me:" + secret + "#1@db", "postgres://me:12/" + secret + "@db", "host=db password=" + secret, `"` + secret,
		},
		"PARLOR_USER_RATE":    {secret, "-1", "0,5"},
		"PARLOR_HTTP_ADDR":    {secret, "9090", ":70000", "http://host:80", "me@" + secret + ":80"},
		"PORT":                {secret, ":80", "70000"},
		"PARLOR_SHARDS":       {secret, "-1", "1.5", "1000000"},
		"PARLOR_SHARD_IDS":    {secret, "4", "-1", "2-1", "0,,1", "0-9999999999"},
		"PARLOR_LOG_LEVEL":    {secret},
		"PARLOR_LOG_FORMAT":   {secret},
		"PARLOR_BACKUP_DIR":   {"s3://me:" + secret + "@bucket"},
		"PARLOR_BACKUP_EVERY": {secret, "6", "999ms", "-1h"},
		"PARLOR_BACKUP_KEEP":  {secret, "0"},
	} {
		if name != tokenName {
			values = append(values, token, "Bot "+token)
		}
		for _, value := range values {
			env := environment{"PARLOR_SHARDS": "4"}
			env[name] = value
			_, err := Load("", env.lookup)
			if err == nil || !strings.HasPrefix(err.Error(), name+" ") || strings.Contains(err.Error(), secret) {
				t.Errorf("%s=%s: error %v", name, value, err)
			}
		}
	}
}

func TestShardIDsNeedShards(t *testing.T) {
	_, err := load(t, "\nPARLOR_SHARD_IDS=0", nil)
	if err == nil || !strings.Contains(err.Error(), "line 2) needs PARLOR_SHARDS") {
		t.Errorf("error %v", err)
	}
}

func TestExampleFileIsInStep(t *testing.T) {
	data, err := os.ReadFile("../../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	var want string
	for _, s := range Reference() {
		off := "#"
		if s.Name == tokenName {
			off = ""
		}
		want += "\n# " + s.Meaning + "\n" + off + s.Name + "=" + s.Default + "\n"
	}
	example := strings.ReplaceAll(string(data), "\r\n", "\n")
	_, settings, _ := strings.Cut(example, "\n\n")
	if diff := cmp.Diff(want, "\n"+settings); diff != "" {
		t.Errorf(".env.example (-want +got):\n%s", diff)
	}
	check(t, example, nil, defaults())
	check(t, strings.NewReplacer("#DISCORD", "DISCORD", "#PARLOR", "PARLOR").Replace(example), nil, defaults())
}
