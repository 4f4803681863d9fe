package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// partOfSpeech is spelled as the extension of WordNet's data file for it.
type partOfSpeech string

const (
	noun      partOfSpeech = "noun"
	verb      partOfSpeech = "verb"
	adjective partOfSpeech = "adj"
	adverb    partOfSpeech = "adv"
)

var partsOfSpeech = []partOfSpeech{noun, verb, adjective, adverb}

// partByDigit decodes the digit after the % of a sense key.
var partByDigit = map[byte]partOfSpeech{'1': noun, '2': verb, '3': adjective, '4': adverb, '5': adjective}

// sense is one meaning of a word.
type sense struct {
	part  partOfSpeech
	rank  int // 1 for the word's first sense in this part of speech
	uses  int // times it was seen in WordNet's tagged texts
	gloss string
}

// readWordNet returns the senses of each word, by rank, leaving out those in
// which it is a proper name.
func readWordNet(dir fs.FS) (map[string][]sense, error) {
	data := make(map[partOfSpeech]string)
	for _, part := range partsOfSpeech {
		file, err := fs.ReadFile(dir, "data."+string(part))
		if err != nil {
			return nil, err
		}
		data[part] = string(file)
	}
	index, err := fs.ReadFile(dir, "index.sense")
	if err != nil {
		return nil, err
	}

	senses := make(map[string][]sense)
	for line := range strings.Lines(string(index)) {
		word, s, offset, ok := parseIndexLine(line)
		if !ok || offset >= len(data[s.part]) {
			return nil, fmt.Errorf("index.sense: bad line %q", line)
		}
		synset, _, _ := strings.Cut(data[s.part][offset:], "\n")
		members, gloss, _ := strings.Cut(synset, " | ")
		// The index is all lower case; only the synset shows capitals. An
		// adjective there may carry a marker such as "(p)".
		if strings.Contains(members, " "+word+" ") || strings.Contains(members, " "+word+"(") {
			s.gloss = strings.TrimSpace(gloss)
			senses[word] = append(senses[word], s)
		}
	}
	for _, list := range senses {
		slices.SortStableFunc(list, func(a, b sense) int { return cmp.Compare(a.rank, b.rank) })
	}
	return senses, nil
}

// parseIndexLine reads "tiger%1:05:00:: 02132256 2 1": a sense key, the byte
// offset of its synset, its rank and its uses.
func parseIndexLine(line string) (word string, s sense, offset int, ok bool) {
	fields := strings.Fields(line)
	if len(fields) != 4 {
		return "", sense{}, 0, false
	}
	var numbers [3]int
	for i, field := range fields[1:] {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 {
			return "", sense{}, 0, false
		}
		numbers[i] = n
	}
	word, key, _ := strings.Cut(fields[0], "%")
	if key == "" {
		return "", sense{}, 0, false
	}
	part, ok := partByDigit[key[0]]
	return word, sense{part: part, rank: numbers[1], uses: numbers[2]}, numbers[0], ok
}

// everydaySense guesses which sense people think of first: the first one of
// the most used part of speech. Nouns count double, since a word seen alone
// tends to be read as one. senses must not be empty.
func everydaySense(senses []sense) sense {
	var best sense
	bestWeight := -1
	for _, part := range partsOfSpeech {
		inPart := slices.DeleteFunc(slices.Clone(senses), func(s sense) bool { return s.part != part })
		if len(inPart) == 0 {
			continue
		}
		weight := totalUses(inPart)
		if part == noun {
			weight = 2 * (weight + 2)
		}
		if weight > bestWeight {
			best, bestWeight = inPart[0], weight
		}
	}
	return best
}

func totalUses(senses []sense) int {
	total := 0
	for _, s := range senses {
		total += s.uses
	}
	return total
}
