package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var tokenFiles = []string{
	"DISCORD_TOKEN=abc", "\ufeff# comment\r\nDISCORD_TOKEN=abc\r\n", "# comment\rDISCORD_TOKEN=abc\rOTHER=1\r",
	`DISCORD_TOKEN="abc"`, "DISCORD_TOKEN='abc'", "DISCORD_TOKEN=“abc”", "DISCORD_TOKEN=‘abc’", "DISCORD_TOKEN=`abc`",
	"export DISCORD_TOKEN=abc", "export\tDISCORD_TOKEN = 'abc'", " \tDISCORD_TOKEN\u00a0= abc\u200b ", "# caf\xe9\nDISCORD_TOKEN=abc # caf\xe9",
	"DISCORD_TOKEN=abc # one # two", `DISCORD_TOKEN="abc" # it's "mine"`, "DISCORD_TOKEN=abc\nPARLOR_DB= # none",
	"DISCORD_TOKEN=Bot abc", `DISCORD_TOKEN="bot  abc"`,
	"DISCORD_TOKEN=abc\nDISCORD_TOKEN=\n", "other-program='C:\\x\\\nDISCORD_TOKEN=abc",
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := defaults()
	want.Token = "abc"
	for _, file := range tokenFiles {
		check(t, file, nil, want)
	}
}

func encode(t *testing.T, e encoding.Encoding) string {
	t.Helper()
	file, err := e.NewEncoder().String("DISCORD_TOKEN=“abc”\r\nPARLOR_DB=café.db\r\n")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEncodings(t *testing.T) {
	want := defaults()
	want.Token, want.DB = "abc", "café.db"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		check(t, encode(t, e), nil, want)
	}
}

func TestWhatIsNotTextIsRefused(t *testing.T) {
	for _, file := range []string{
		encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"PARLOR_DB=caf\xe9.db",
		"DISCORD_TOKEN=\nA\x00=\x00b\x00\r\x00\n\x00", // Windows PowerShell's >> appends UTF-16 to any file.
		"PK\x03\x04\x14\x00\x06\x00",
	} {
		if _, err := load(t, file, nil); err == nil || !strings.HasSuffix(err.Error(), "save it as UTF-8") {
			t.Errorf("%q: error %v", file, err)
		}
	}
}

func TestValuesAreTakenAsWritten(t *testing.T) {
	for _, value := range []string{
		`C:\new\data.db`, `C:\x\`, `\\server\$share\my data.db`, "postgres://me:ab$CD9ef@db/parlor", "a#b.db", "Ann's.db", `a"b.db`, "Ann’s.db",
	} {
		want := defaults()
		want.DB = value
		for _, quote := range []string{"", `"`, "'"} {
			if quote == "" || !strings.Contains(value, quote) {
				check(t, "PARLOR_DB="+quote+value+quote+"\n", nil, want)
			}
		}
	}
}

func TestANoBreakSpaceInAPathIsASpace(t *testing.T) {
	want := defaults()
	want.DB = "my data.db"
	check(t, "PARLOR_DB=my\u00a0data.db", nil, want)
}

func TestHashInQuotesIsNoComment(t *testing.T) {
	want := defaults()
	want.DB = "no #1 #2.db"
	for _, value := range []string{`"no #1 #2.db"`, "'no #1 #2.db' # a # b"} {
		check(t, "PARLOR_DB="+value, nil, want)
	}
}

func TestBrokenLineIsNumberedButNotQuoted(t *testing.T) {
	for _, line := range []string{
		token, "DISCORD_TOKEN " + token, "=" + token, `DISCORD_TOKEN="` + token, `DISCORD_TOKEN="` + token + `" extra`,
		`DISCORD_TOKEN="` + token + `" A=b`, "DISCORD_TOKEN=“" + token,
		"set DISCORD_TOKEN=" + token, `set "DISCORD_TOKEN=` + token + `"`, "$env:DISCORD_TOKEN=" + token, "DISCORD_TOKEN: " + token,
		"discord_token=" + token, "DISCORD-TOKEN=" + token, `DISCORD_TOKEN="` + token + `";`,
		"PARLOR_DB='Ann's.db'", "PARLOR_DB=“no #1.db”", "PARLOR_DB=# none", "PARLOR_DB=caf\xe9.db", "PARLOR_DB=a\x01b",
	} {
		_, err := load(t, "# comment\r\n\r\n"+line+"\r\nPARLOR_DB="+secret, nil)
		if err == nil || !strings.Contains(err.Error(), ".env, line 3,") || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: error %v", line, err)
		}
	}
}

func TestOversizedFile(t *testing.T) {
	if _, err := load(t, strings.Repeat("#", maxFileBytes+1), nil); err == nil || !strings.Contains(err.Error(), "over 1 MB") {
		t.Errorf("error %v", err)
	}
}

func checkWarning(t *testing.T, s Settings, err error, want string) {
	t.Helper()
	if err != nil || len(s.Warnings) != 1 || !strings.Contains(s.Warnings[0], want) || strings.Contains(s.Warnings[0], secret) {
		t.Errorf("error %v and warnings %q, want one with %q", err, s.Warnings, want)
	}
}

func TestWarningsAboutLines(t *testing.T) {
	for file, want := range map[string]string{
		"EDITOR=vi\nDISCORD_TOKN=" + token:        "line 2, sets DISCORD_TOKN, which is not a setting",
		"PARLOUR_DB=a.db":                         "sets PARLOUR_DB,",
		"BOT_TOKEN=" + token:                      "sets BOT_TOKEN,",
		"DISCORD_TOKEN=a\nDISCORD_TOKEN=" + token: "line 2, sets DISCORD_TOKEN again, so line 1 is ignored",
		"PARLOR_DB=${HOME}/a.db":                  "not expanded",
	} {
		s, err := load(t, file, nil)
		checkWarning(t, s, err, want)
	}
}

func TestWarningsAboutTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path+".txt", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Load(path, environment{}.lookup)
	checkWarning(t, s, err, ".env.txt is not read; rename it")

	s, err = Load(t.TempDir(), environment{}.lookup)
	checkWarning(t, s, err, "is a folder")
}

func FuzzEnvFile(f *testing.F) {
	for _, file := range tokenFiles {
		f.Add(file, "")
	}
	f.Add("PARLOR_DB=postgres://me:", "#@db")
	f.Add("PARLOR_SHARDS=4\nPARLOR_SHARD_IDS=0-", "")
	f.Add("\xff\xfeD\x00=\x00", "\"\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		file, err := parseEnvFile(".env", []byte(before+token+after))
		messages := file.warnings
		if err == nil {
			_, err = resolve(file, ".env", environment{}.lookup)
		}
		if err != nil {
			messages = append(messages, err.Error())
		}
		for _, message := range messages {
			if strings.Contains(strings.ToLower(message), secret+secret) || strings.ContainsAny(message, "\r\n\x00") {
				t.Errorf("message %q", message)
			}
		}
	})
}
