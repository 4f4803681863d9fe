package hangman

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"parlor/games/model"
)

const (
	// batchSize is about how many words a deck offers at a time.
	batchSize = 128
	// places is how many places a word can have in a deck's order.
	places = 1 << 32
)

// A deck deals every word of a pool once before it deals any again, yet stays small.
// A secret salt gives each word a place, and the deck works through the places a batch
// at a time, so it needs to list only the dealt words of that batch. A place depends on
// no other word, so the pool may change at any time. Its JSON is a stored format.
type deck struct {
	Salt uint64 `json:"salt"`
	// The batch is the places from From up to To. Those before it have had their turn.
	From uint64 `json:"from"`
	To   uint64 `json:"to"`
	// Dealt holds the checksums of the dealt words that are not before the batch.
	Dealt []uint32 `json:"dealt"`
}

// UnmarshalJSON also reads what earlier releases stored for a pack: Dealt alone.
func (d *deck) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, &d.Dealt)
	}
	type fields deck
	return json.Unmarshal(data, (*fields)(d))
}

func checksum(word string) uint32 { return crc32.ChecksumIEEE([]byte(word)) }

func (d *deck) place(checksum uint32) uint64 {
	var salted [12]byte
	binary.BigEndian.PutUint64(salted[:], d.Salt)
	binary.BigEndian.PutUint32(salted[8:], checksum)
	hash := sha256.Sum256(salted[:])
	return uint64(binary.BigEndian.Uint32(hash[:]))
}

// deal returns a word that fits, or changes nothing and returns nil if the pool has
// none. It puts off the channel's recent words, as far back as half of the pool.
func (d *deck) deal(random *rand.Rand, pool []model.Word, fits func(model.Word) bool, recent []string) *model.Word {
	continued, reshuffled := *d, deck{}
	continued.Dealt = slices.Clone(d.Dealt)
	for _, next := range []deck{continued, reshuffled} {
		if word := next.offer(random, pool, fits, recent); word != nil {
			next.Dealt = append(next.Dealt, checksum(word.Text))
			*d = next
			return word
		}
	}
	return nil
}

// offer picks at random from the batch, which it moves on until it holds a word to
// pick. It returns nil if the deck has run out.
func (d *deck) offer(random *rand.Rand, pool []model.Word, fits func(model.Word) bool, recent []string) *model.Word {
	if d.Salt == 0 {
		d.Salt = random.Uint64()
	}
	batches := uint64(len(pool)/batchSize + 1)
	width := places/batches + 1
	d.To = min(d.To, d.From+2*width) // The pool may have grown.
	order := random.Perm(len(pool))
	// Longer and longer steps cross a pool in which little fits.
	for ; ; width *= 2 {
		var putOff []*model.Word
		firstLeft := d.To
		for _, i := range order {
			word := &pool[i]
			sum := checksum(word.Text)
			place := d.place(sum)
			if place < d.From || place >= d.To || slices.Contains(d.Dealt, sum) || !fits(*word) {
				continue
			}
			if !slices.Contains(last(recent, len(pool)/2), word.Text) {
				return word
			}
			putOff, firstLeft = append(putOff, word), min(firstLeft, place)
		}
		if d.To >= places {
			return notTooRecent(putOff, pool, fits, recent)
		}
		d.From, d.To = firstLeft, d.To+width
		d.Dealt = slices.DeleteFunc(d.Dealt, func(sum uint32) bool { return d.place(sum) < d.From })
	}
}

// notTooRecent chooses among a deck's last words when all are recent, as when most of
// the pool is blocked. It looks back only as far as half of the words that fit.
// Any later ones came from another pool, and the channel need not see them again.
func notTooRecent(left []*model.Word, pool []model.Word, fits func(model.Word) bool, recent []string) *model.Word {
	if len(left) == 0 {
		return nil
	}
	fitting := map[string]bool{}
	for _, word := range pool {
		if fits(word) {
			fitting[word.Text] = true
		}
	}
	for _, word := range left {
		if !slices.Contains(last(recent, len(fitting)/2), word.Text) {
			return word
		}
	}
	return nil
}

func last(texts []string, n int) []string { return texts[max(0, len(texts)-n):] }
