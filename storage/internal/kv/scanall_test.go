package kv

import "testing"

func TestScanAllFindsWhatScanDoes(t *testing.T) {
	onEngines(t, func(t *testing.T, location string) {
		db := open(t, location, Options{})
		fill(t, db, 30)
		damage(t, db, string(numbered(3)))
		ranges := []Range{Prefix([]byte("b")), Prefix([]byte("z")), {From: numbered(24)}, {From: []byte("a"), To: numbered(9)}}
		must(t, db.View(t.Context(), func(r Reader) error {
			found := r.ScanAll(ranges, 4)
			for i, size := range []int{4, 0, 2, 3} {
				want := r.Scan(ranges[i], 4)
				if len(want) != size || !samePairs(found[i], want) {
					t.Errorf("range %d: got %v, want %v", i, found[i], want)
				}
			}
			return nil
		}))
	})
}
