package recent

import "testing"

func TestAMapKeepsWhatIsUsedAndStaysBounded(t *testing.T) {
	const size, used, unused = 100, -1, -2
	m := New[int, int](size)
	m.Swap(used, 7)
	m.Swap(unused, 8)
	for key := range 5 * size {
		m.Swap(key, 1)
		if key%(size/2) == 0 && m.Get(used) != 7 {
			t.Fatalf("a key in use was forgotten after %d others", key)
		}
	}
	if kept := len(m.newer) + len(m.older); kept > 2*size || m.Get(unused) != 0 {
		t.Errorf("%d keys are kept, and the unused one is %d", kept, m.Get(unused))
	}
}
