package pages

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
)

// HasBucket reports whether there is a top-level bucket of that name. It
// verifies the pages that list those buckets, and reads no others.
func (f *File) HasBucket(name []byte) (found bool, err error) {
	err = f.newCensus().walk(f.root, nil, nil, func(e element) error {
		found = found || e.bucket && bytes.Equal(e.key, name)
		return nil
	})
	return found, err
}

// Walk verifies the whole of a file whose buckets are not nested: each page is
// well formed, and is either free or used once, and all keys are in order. It
// shows visit every key, and stops at its first error.
func (f *File) Walk(ctx context.Context, visit func(bucket, key []byte) error) error {
	c := f.newCensus()
	if err := c.markFree(); err != nil {
		return err
	}
	err := c.walk(f.root, nil, nil, func(bucket element) error {
		return c.walkBucket(bucket, func(e element) error {
			if e.bucket {
				return errors.New("a record is marked as a bucket")
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			return visit(bucket.key, e.key)
		})
	})
	if err != nil {
		return err
	}
	if lost := slices.Index(c.seen[firstDataPage:], false); lost >= 0 {
		return fmt.Errorf("page %d is neither used nor free", firstDataPage+lost)
	}
	return nil
}

// An element is an entry of a page: a key with either a value or a child page.
type element struct {
	key, value []byte
	bucket     bool // the value describes a bucket
	child      uint64
}

func (c *census) walkBucket(b element, visit func(element) error) error {
	if !b.bucket || len(b.value) < bucketHeaderSize {
		return errors.New("its list of buckets is unreadable")
	}
	root, inline := order.Uint64(b.value), page(b.value[bucketHeaderSize:])
	if root != 0 && len(inline) == 0 {
		return c.walk(root, nil, nil, visit)
	}
	// A small bucket keeps its only page within its value.
	if root != 0 || len(inline) < pageHeaderSize || inline.kind() != leafPage {
		return errors.New("a small bucket has a bad header")
	}
	elements, size, ok := inline.elements(nil, nil)
	if !ok || size != uint64(len(inline)) {
		return errors.New("a small bucket is unreadable")
	}
	for _, e := range elements {
		if err := visit(e); err != nil {
			return err
		}
	}
	return nil
}

// walk visits the leaves' elements under page id, whose keys must be at least
// low and, unless high is nil, below high.
func (c *census) walk(id uint64, low, high []byte, visit func(element) error) error {
	p, err := c.read(id)
	if err != nil {
		return err
	}
	elements, _, ok := p.elements(low, high)
	mayBeEmpty := p.kind() == leafPage && low == nil // only a root leaf
	if !ok || len(elements) == 0 && !mayBeEmpty {
		return fmt.Errorf("page %d is unreadable", id)
	}
	for i, e := range elements {
		switch {
		case p.kind() == leafPage:
			err = visit(e)
		case i+1 < len(elements):
			err = c.walk(e.child, e.key, elements[i+1].key, visit)
		default:
			err = c.walk(e.child, e.key, high, visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// elements decodes a branch or leaf, and returns how many bytes it fills. bbolt
// leaves no gaps between entries, so a changed count or length shows up here.
func (p page) elements(low, high []byte) (elements []element, size uint64, ok bool) {
	size = pageHeaderSize + p.count()*elementSize
	if p.kind() != branchPage && p.kind() != leafPage || size > uint64(len(p)) {
		return nil, 0, false
	}
	elements = make([]element, p.count())
	for i := range elements {
		e, at := &elements[i], uint64(pageHeaderSize+i*elementSize)
		field := func(n uint64) uint64 { return uint64(order.Uint32(p[at+4*n:])) }
		var offset, keySize, valueSize uint64
		if p.kind() == leafPage {
			e.bucket, offset, keySize, valueSize = field(0)&bucketFlag != 0, field(1), field(2), field(3)
		} else {
			offset, keySize, e.child = field(0), field(1), order.Uint64(p[at+8:])
		}
		if at+offset != size || keySize == 0 || size+keySize+valueSize > uint64(len(p)) {
			return nil, 0, false
		}
		e.key, e.value = p[size:][:keySize], p[size+keySize:][:valueSize]
		size += keySize + valueSize
		if bytes.Compare(e.key, low) < 0 || high != nil && bytes.Compare(e.key, high) >= 0 ||
			i > 0 && bytes.Compare(e.key, elements[i-1].key) <= 0 {
			return nil, 0, false
		}
	}
	return elements, size, true
}
