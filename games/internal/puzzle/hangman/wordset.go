package hangman

import (
	"hash/crc32"
	"slices"
)

// A wordSet holds the checksums of words, in order. Unlike their places in a pack,
// these survive an edit of it. Its JSON is a stored format.
type wordSet []uint32

func (s wordSet) has(word string) bool {
	_, found := slices.BinarySearch(s, crc32.ChecksumIEEE([]byte(word)))
	return found
}

func (s wordSet) with(word string) wordSet {
	sum := crc32.ChecksumIEEE([]byte(word))
	i, _ := slices.BinarySearch(s, sum)
	return slices.Insert(s, i, sum)
}
