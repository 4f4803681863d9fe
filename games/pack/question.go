package pack

import (
	"cmp"
	"slices"
	"strings"

	"parlor/games/text"
)

// A Topic is something to choose about how a file is read. It is also the name of a flag.
type Topic string

// The topics. The answers to Skip and Keep are lists, with commas.
const (
	Encoding  Topic = "encoding"
	Sheet     Topic = "sheet"
	Separator Topic = "separator"
	Header    Topic = "header"
	Words     Topic = "words"
	Hints     Topic = "hints"
	Skip      Topic = "skip"
	Keep      Topic = "keep"
)

// None and All are answers to several topics.
const (
	None = "none"
	All  = "all"
)

// Answers holds what a person has chosen. The file decides the other topics.
type Answers map[Topic]string

// With returns the answers with one changed, and without those that depended on it.
func (a Answers) With(topic Topic, answer string) Answers {
	order := []Topic{Encoding, Sheet, Separator, Header, Words, Hints, Skip, Keep}
	changed := Answers{topic: answer}
	for _, earlier := range order[:max(slices.Index(order, topic), 0)] {
		changed[earlier] = a[earlier]
	}
	return changed
}

// A Question is a choice that was made in reading a file.
type Question struct {
	Topic   Topic
	Options []Option
	// Picked are the values that were used. There are none for an unknown encoding.
	Picked []string
	// Doubt is set if neither the file nor an answer settles the question.
	Doubt text.Message
}

// An Option is one answer to a Question. Its Sample is unescaped text from the file.
type Option struct {
	Value  string
	Label  text.Message
	Sample string
}

// Doubts returns the questions that a person must settle.
func (r Result) Doubts() []Question {
	return slices.DeleteFunc(slices.Clone(r.Questions), func(q Question) bool { return q.Doubt.IsZero() })
}

// ask records a question, and returns its answer or else the guess.
func (r *reader) ask(topic Topic, guess string, options []Option) string {
	picked := cmp.Or(r.answers[topic], guess)
	if picked != guess && topic != Skip && !slices.ContainsFunc(options, func(o Option) bool { return o.Value == picked }) {
		r.badAnswer, picked = text.New("pack.file.bad_answer").With("Flag", string(topic)).With("Value", picked).Err(), guess
	}
	r.Questions = append(r.Questions, Question{Topic: topic, Options: options, Picked: strings.Split(picked, ",")})
	return picked
}

// doubt marks a question that has no answer, and keeps the first reason that is given.
func (r *reader) doubt(topic Topic, reason text.Message) {
	for i, q := range r.Questions {
		if q.Topic == topic && r.answers[topic] == "" && q.Doubt.IsZero() {
			r.Questions[i].Doubt = reason
		}
	}
}
