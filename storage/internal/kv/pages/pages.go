// Package pages verifies the structure of a bbolt file.
//
// bbolt follows offsets through a memory map on trust, so on a damaged file its
// own check can crash the process or never end. This package uses ordinary
// reads, checks every bound and visits each page once, so it always ends, with
// an error that says what is wrong.
package pages

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"os"
)

// Version 2 of bbolt's format, in the byte order of the machine.
const (
	magic   = 0xed0cdaed
	version = 2

	pageHeaderSize   = 16 // id 8, kind 2, count 2, overflow 4
	elementSize      = 16
	bucketHeaderSize = 16 // root page 8, sequence 8
	metaSize         = 64

	branchPage   = 0x01
	leafPage     = 0x02
	freeListPage = 0x10
	bucketFlag   = 0x01

	firstDataPage = 2
	minPageSize   = 1 << 10
	maxPageSize   = 1 << 24
)

var order = binary.NativeEndian

// A File is the state of a bbolt file as of one commit. Its methods need that
// commit's pages to stay put, as they do under an open bbolt transaction.
type File struct {
	// HeaderLost is set when one of the two headers is unreadable. If that was
	// the newer one, the file is a commit behind.
	HeaderLost bool

	file *os.File
	meta
}

type meta struct {
	pageSize, root, freeList, pages, commit uint64
}

// Read reads the headers, as bbolt chooses between them, and checks that the
// file is as long as they say.
func Read(file *os.File) (*File, error) {
	first, firstOK := readMeta(file, 0)
	second, secondOK := readMeta(file, first.pageSize)
	secondOK = secondOK && firstOK
	for size := uint64(minPageSize); !firstOK && !secondOK && size <= maxPageSize; size *= 2 {
		second, secondOK = readMeta(file, size)
	}
	if !firstOK && !secondOK {
		return nil, errors.New("both of its headers are unreadable")
	}
	f := &File{HeaderLost: firstOK != secondOK, file: file, meta: first}
	if !firstOK || secondOK && second.commit > first.commit {
		f.meta = second
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if uint64(info.Size())/f.pageSize < f.pages {
		return nil, fmt.Errorf("it is cut short, at %d of %d bytes", info.Size(), f.pages*f.pageSize)
	}
	return f, nil
}

func readMeta(file *os.File, offset uint64) (m meta, ok bool) {
	b := make([]byte, metaSize)
	if _, err := file.ReadAt(b, int64(offset)+pageHeaderSize); err != nil {
		return meta{}, false
	}
	sum := fnv.New64a()
	_, _ = sum.Write(b[:56]) // a hash never fails
	m = meta{
		pageSize: uint64(order.Uint32(b[8:])),
		root:     order.Uint64(b[16:]),
		freeList: order.Uint64(b[32:]),
		pages:    order.Uint64(b[40:]),
		commit:   order.Uint64(b[48:]),
	}
	return m, order.Uint32(b) == magic && order.Uint32(b[4:]) == version &&
		order.Uint64(b[56:]) == sum.Sum64() && m.pageSize >= minPageSize && m.pageSize <= maxPageSize
}

// A page is a page's bytes, with those of its overflow pages.
type page []byte

func (p page) kind() uint16     { return order.Uint16(p[8:]) }
func (p page) count() uint64    { return uint64(order.Uint16(p[10:])) }
func (p page) overflow() uint64 { return uint64(order.Uint32(p[12:])) }

// A census reads pages, and sees that none serves two purposes.
type census struct {
	*File
	seen []bool
}

func (f *File) newCensus() *census { return &census{File: f, seen: make([]bool, f.pages)} }

func (c *census) mark(id uint64) error {
	if id < firstDataPage || id >= c.pages {
		return fmt.Errorf("page %d is out of range", id)
	}
	if c.seen[id] {
		return fmt.Errorf("page %d is used twice", id)
	}
	c.seen[id] = true
	return nil
}

func (c *census) read(id uint64) (page, error) {
	if err := c.mark(id); err != nil {
		return nil, err
	}
	p := make(page, c.pageSize)
	if _, err := c.file.ReadAt(p, int64(id*c.pageSize)); err != nil {
		return nil, err
	}
	if order.Uint64(p) != id || p.overflow() >= c.pages-id {
		return nil, fmt.Errorf("page %d has a bad header", id)
	}
	if p.overflow() == 0 {
		return p, nil
	}
	for i := range p.overflow() {
		if err := c.mark(id + 1 + i); err != nil {
			return nil, err
		}
	}
	p = make(page, (1+p.overflow())*c.pageSize)
	_, err := c.file.ReadAt(p, int64(id*c.pageSize))
	return p, err
}

// CheckFreeList verifies the list of free pages, which bbolt loads on opening.
func (f *File) CheckFreeList() error { return f.newCensus().markFree() }

func (c *census) markFree() error {
	p, err := c.read(c.freeList)
	if err != nil {
		return err
	}
	count, ids := p.count(), p[pageHeaderSize:]
	if count == math.MaxUint16 { // a longer count takes the first id's place
		count, ids = order.Uint64(ids), ids[8:]
	}
	if p.kind() != freeListPage || count > uint64(len(ids)/8) {
		return errors.New("its list of free pages is unreadable")
	}
	for i := range count {
		if err := c.mark(order.Uint64(ids[8*i:])); err != nil {
			return err
		}
	}
	return nil
}
