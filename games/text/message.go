// Package text holds what players read, as data. A [Message] is a key of the
// catalog and its arguments; a [Language] words it when it is shown.
//
// The key given to New is always a literal, and its arguments follow it at once, so that a test
// can hold the code and the catalog to each other:
//
//	text.New("duel.wins").With("Name", name).Count(points)
//
// The keys and their wording are Parlor's own, and may change in any release.
//
// A language loads when it is first used, apart from commands.toml, which every start
// registers. No sentence is stored or parsed, though English that the first release
// saved still shows.
package text

import "slices"

// A Message is something to say, in no language yet. The zero Message is empty.
type Message struct {
	// verbatim is what is said if there is no key, or the catalog lacks it.
	key, verbatim string
	args          []argument
	// list, if any, is said instead, with commas between its messages.
	list []Message
}

// An argument is a number, or else a message.
type argument struct {
	name     string
	isNumber bool
	number   int
	message  Message
}

// countName is the argument that chooses among a message's plural forms.
const countName = "Count"

// New returns the catalog's message of that key.
func New(key string) Message { return Message{key: key} }

// Verbatim returns text that reads the same in every language, such as a name.
func Verbatim(text string) Message { return Message{verbatim: text} }

// Choice returns the label of a value that an option can take, such as "easy". A
// value that the catalog does not know, such as a number, is its own label.
func Choice(value string) Message {
	if writing, isLanguage := writings[Language(value)]; isLanguage {
		return Verbatim(writing.name)
	}
	return Message{key: choicePrefix + value, verbatim: value}
}

// Choices returns the labels of several values, with commas between them.
func Choices(values []string) (m Message) {
	for _, value := range values {
		m.list = append(m.list, Choice(value))
	}
	return m
}

// BadgeName returns the name of the badge with a key.
func BadgeName(key string) Message { return Message{key: badgePrefix + key} }

// BadgeHow returns what a player must do to earn it.
func BadgeHow(key string) Message { return BadgeName(key + "_how") }

// The prefixes of the keys that describe a command or an option, label a value, and tell of a badge.
const aboutPrefix, choicePrefix, badgePrefix = "about.", "choice.", "badge."

// With adds a text argument. The caller escapes whatever a user wrote.
func (m Message) With(name, value string) Message { return m.Nest(name, Verbatim(value)) }

// Nest adds an argument that is worded in the same language, such as a game's title.
func (m Message) Nest(name string, inner Message) Message {
	return m.add(argument{name: name, message: inner})
}

// Int adds a number.
func (m Message) Int(name string, n int) Message {
	return m.add(argument{name: name, isNumber: true, number: n})
}

// Count adds the number that chooses the plural form, as the argument Count.
func (m Message) Count(n int) Message { return m.Int(countName, n) }

func (m Message) add(arg argument) Message {
	m.args = append(slices.Clip(m.args), arg)
	return m
}

// IsZero reports whether the message is empty.
func (m Message) IsZero() bool { return m.key == "" && m.verbatim == "" && m.list == nil }

// Err returns the message as an [*Error].
func (m Message) Err() error { return &Error{m} }

// An Error is a refusal that is fit to show to whoever caused it.
type Error struct{ Message Message }

// Error words the refusal in English.
func (e *Error) Error() string { return English.Say(e.Message) }
