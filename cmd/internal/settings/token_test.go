package settings

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const pasted = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GaBcDe.abcdefghijklm_nopqrstuvwxyz-0123456789"

func TestAPastedTokenIsFound(t *testing.T) {
	for _, form := range []string{
		"T", " \tT \r", `"T"`, "“T”", "`T`", "<T>", "Bot T", "bot\u00a0T", `'Bot T'`, `Bot "T"`, "\ufeffT\u200b",
		"DISCORD_TOKEN=T", `export DISCORD_TOKEN = "Bot T"`, "T T",
	} {
		typed := regexp.MustCompile(`\bT\b`).ReplaceAllString(form, pasted)
		if got, err := PastedToken(typed); got != pasted || err != nil {
			t.Errorf("%q: got %q and %v", form, got, err)
		}
	}
}

func TestWhatIsPastedInsteadOfATokenIsNamed(t *testing.T) {
	for typed, want := range map[string]string{
		"123456789012345678": "Application ID", strings.Repeat("0f", 32): "Public Key", strings.Repeat("aZ_9", 8): "Client Secret",
		"https://discord.com/oauth2/authorize": "a link", pasted[:28]: "not a whole token", "\x16": "not a whole token",
	} {
		if _, err := PastedToken(typed); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), typed) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

func TestSavingATokenKeepsEveryOtherLine(t *testing.T) {
	for old, want := range map[string]string{
		"":                         "DISCORD_TOKEN=new\n",
		"# caf\xe9\r\nA=1":         "# caf\xe9\r\nA=1\r\nDISCORD_TOKEN=new\r\n",
		"#DISCORD_TOKEN=a\n":       "#DISCORD_TOKEN=a\nDISCORD_TOKEN=new\n",
		"\xff\xfeA\x00=\x001\x00":  "A=1\nDISCORD_TOKEN=new\n",
		"\ufeffDISCORD_TOKEN=\nA=": "DISCORD_TOKEN=new\nA=",
		"export DISCORD_TOKEN='a'\r\n\r\nA=$B\r\nDISCORD_TOKEN=b\r\n": "export DISCORD_TOKEN=new\r\n\r\nA=$B\r\nDISCORD_TOKEN=new\r\n",
	} {
		path := filepath.Join(t.TempDir(), ".env")
		if err := errors.Join(os.WriteFile(path, []byte(old), 0o600), SaveToken(path, "new")); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(path)
		if beside, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(beside) != 1 {
			t.Errorf("%q became %q among %d files, want %q alone", old, got, len(beside), want)
		}
	}
}
