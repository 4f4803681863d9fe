package settings

import (
	"os"
	"strings"
	"testing"
)

func TestDatabaseURLIsUsedWhenNothingElseNamesOrHoldsTheData(t *testing.T) {
	const url = "postgres://me:" + secret + "@127.0.0.1/parlor"
	for name, c := range map[string]struct {
		envFile     string
		env         environment
		fileExists  bool
		db, warning string
	}{
		"alone":            {env: environment{"DATABASE_URL": url}, db: url},
		"in the file":      {envFile: "DATABASE_URL=" + url + "\nPARLOR_DB=", db: url},
		"beside a file":    {env: environment{"DATABASE_URL": url}, fileExists: true, db: "parlor.db", warning: "there is a file parlor.db"},
		"beside PARLOR_DB": {envFile: "PARLOR_DB=parlor.db", env: environment{"DATABASE_URL": url}, db: "parlor.db", warning: "PARLOR_DB is set"},
		"beside a server":  {env: environment{"DATABASE_URL": "nonsense", "PARLOR_DB": url}, db: url},
		"of another kind":  {env: environment{"DATABASE_URL": "mysql://me:" + secret + "@db"}, db: "parlor.db", warning: "does not start with"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if c.fileExists {
				if err := os.WriteFile(DefaultDB, nil, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			s, err := load(t, c.envFile, c.env)
			said := strings.Join(s.Warnings, "\n")
			if err != nil || s.DB != c.db || !strings.Contains(said, c.warning) || c.warning == "" && said != "" || strings.Contains(said, secret) {
				t.Errorf("got %q, warnings %q and error %v", s.DB, said, err)
			}
		})
	}
}
