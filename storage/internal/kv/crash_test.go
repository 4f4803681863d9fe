package kv

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// victimVariable turns the test binary into a process that writes to a database.
const victimVariable = "PARLOR_TEST_KV_VICTIM"

// writeUntilKilled grows two records together, and prints a line for each
// update that is acknowledged.
func writeUntilKilled(location string) error {
	ctx := context.Background()
	db, err := Open(ctx, location, Options{})
	if err != nil {
		return err
	}
	err = db.ClaimShards(ctx, 1, []int{0})
	go func() { // A kill is then likely to fall within a rewriting of the file.
		for erasing := db.IsFile(); erasing; {
			erasing = db.Erase(ctx) == nil
		}
	}()
	for err == nil {
		err = db.Update(ctx, 1, func(w Writer) error { return errors.Join(appendTo("a", "x")(w), appendTo("b", "x")(w)) })
		if err == nil {
			_, err = fmt.Println("saved")
		}
	}
	return err
}

func TestAKilledProcessLosesNothingAndHoldsNothing(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		acknowledged := 0
		for round := range 5 {
			victim := exec.CommandContext(t.Context(), os.Args[0])
			victim.Env, victim.Stderr = append(os.Environ(), victimVariable+"="+location), os.Stderr
			out, err := victim.StdoutPipe()
			must(t, err)
			must(t, victim.Start())
			lines := 0
			for scanner := bufio.NewScanner(out); scanner.Scan(); {
				if lines++; lines == 1+13*round {
					must(t, victim.Process.Kill())
				}
			}
			if err := victim.Wait(); err == nil || lines <= 13*round {
				t.Fatalf("the process ended by itself: %v", err)
			}
			acknowledged += lines

			db := open(t, location, Options{})
			must(t, db.ClaimShards(t.Context(), 1, []int{0}))
			pairs := contents(t, db)
			a, b := len(pairs[0].Value), len(pairs[1].Value)
			if a != b || a < acknowledged || a > acknowledged+1 {
				t.Fatalf("after %d acknowledged updates, the records show %d and %d", acknowledged, a, b)
			}
			acknowledged = a
			must(t, db.Close())
		}
	})
}
