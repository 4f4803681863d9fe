// Package practice is the format of /practice: one player learns a pack's words, a few
// at a sitting, on a private board. Missed words come back sooner, and known ones later.
package practice

import (
	"slices"
	"strings"
	"unicode"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman"
	"parlor/games/internal/typed"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	name = model.Practice

	packOption      = "pack"
	directionOption = "direction"
	toWord          = "to-word"
	toMeaning       = "to-meaning"

	// lives are few, so that a word cannot be found by trying the common letters.
	lives = 3

	giveUp screen.Verb = "skip"
)

var errNoHint = text.New("practice.no_hint").Err()

// Kind is practice.
var Kind = &engine.Kind{
	Command: engine.Command{
		Name: name, Emoji: "📚", Title: text.New("practice.title"), About: text.New("about.practice"), Help: text.New("practice.help"),
		Options: []engine.Option{
			{Name: packOption, About: text.New("about.practice_pack"), Type: engine.PackOption},
			{Name: directionOption, About: text.New("about.practice_direction"), Choices: []string{toWord, toMeaning}},
		},
		ServerOnly: true, NeedsPacks: true,
	},
	Placement: engine.InPrivate,
	// A sitting holds copies of its cards, so a player has one at a time for each pack. The
	// slot in the channel lets /stop find it.
	Slots: func(env engine.Env, setup engine.Setup) []model.Name {
		label := name + " " + pack.NameKey(setup.Options[packOption])
		return []model.Name{{Player: env.Player.ID, Label: label}, {Channel: env.Channel, Player: env.Player.ID, Label: label}}
	},
	Start:   start,
	Blank:   func() engine.Game { return &sitting{} },
	Lasting: map[screen.Verb]engine.Handler{showPacks: turnToPacks, showOwn: turnToOwn, showMembers: turnToMembers, setAccents: changeAccents},
}

// A sitting is a few questions, and the answers so far. It keeps its own copy of each
// entry, so the pack can be edited meanwhile.
type sitting struct {
	Pack      string     `json:"pack"`
	Direction string     `json:"direction,omitempty"`
	Questions []question `json:"questions"`
	Verdicts  []verdict  `json:"verdicts,omitempty"`
	Stopped   bool       `json:"stopped,omitempty"`

	Judge judge `json:"judge"`
	// Keyboard is the letters on offer, and Spelling the present question's blanks.
	Keyboard string           `json:"keyboard,omitempty"`
	Spelling hangman.Spelling `json:"spelling"`
}

func start(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
	s := &sitting{Pack: setup.Options[packOption], Direction: setup.Options[directionOption]}
	if s.Pack == "" {
		return nil, offerPacks(t, false)
	}
	d, err := openDeck(t.Env, s.Pack)
	if err != nil {
		return nil, err
	}
	if s.Questions = d.deal(t, s.isToMeaning()); len(s.Questions) == 0 {
		return nil, text.New("practice.long_meanings").Err()
	}
	// The pack's language and accents are those of its words, and not of their meanings.
	if !s.isToMeaning() {
		s.Judge = judge{Language: d.language, Accents: requiresAccents(t.Env, s.Pack)}
		s.Keyboard = hangman.PackAlphabet(d.words, d.language, s.Judge.Accents)
	}
	s.ask(t)
	return s, nil
}

func (s *sitting) isToMeaning() bool { return s.Direction == toMeaning }

// number counts the present question from 1.
func (s *sitting) number() int { return len(s.Verdicts) + 1 }

func (s *sitting) present() question { return s.Questions[len(s.Verdicts)] }

func (s *sitting) ask(t *engine.Turn) {
	s.Spelling = hangman.NewSpelling(answersTo(s.present().Entry, s.isToMeaning())[0], s.Keyboard, lives)
	t.Wait(t.Idle)
}

func (s *sitting) Over() bool { return s.Stopped || len(s.Verdicts) == len(s.Questions) }

func (s *sitting) Restore() bool { return s.Spelling.Valid() && len(s.Verdicts) <= len(s.Questions) }

func (s *sitting) Accepts(t *engine.Turn, move engine.Move) bool {
	return t.IsHost() && (move.Verb == engine.Stop || move.Verb == engine.Guess && strings.ContainsFunc(move.Text, unicode.IsLetter))
}

func (s *sitting) Expire(t *engine.Turn) {
	s.Stopped = true
	s.countAsPlay(t)
}

func (s *sitting) Play(t *engine.Turn, move engine.Move) error {
	switch {
	case !t.IsHost():
		return text.New("practice.not_yours").Err()
	case move.Verb == engine.Stop:
		s.Expire(t)
	case engine.IsStale(move, s.number()):
		return engine.ErrStale
	case move.Verb == giveUp:
		s.settle(t, missed)
	case move.Verb == engine.Guess && move.Text == "":
		return s.spell(t, move.Arg) // A letter's button holds it as its Arg.
	case move.Verb == engine.Guess:
		return s.answer(t, move.Text)
	default:
		return errNoHint
	}
	return nil
}

// answer judges what was typed or picked. Unlike hangman, it takes a word that does not
// fit the blanks as a wrong answer.
func (s *sitting) answer(t *engine.Turn, given string) error {
	v := s.Judge.verdict(given, answersTo(s.present().Entry, s.isToMeaning()))
	if s.isToMeaning() && v != right {
		v = s.Judge.verdict(withoutArticle(given), answersTo(s.present().Entry, true))
	}
	switch {
	case v != right && engine.IsBareGuess(given):
		return s.spell(t, given)
	case v == missed && typed.In(t.BoardLanguage).IsHint(given):
		return errNoHint
	case v != right && s.isSynonym(t, given):
		return text.New("practice.synonym").Err()
	default:
		s.settle(t, v)
		return nil
	}
}

// isSynonym reports whether the pack has the given word too, with the meaning that is shown.
func (s *sitting) isSynonym(t *engine.Turn, given string) bool {
	words, _ := t.Stored.Pack(s.Pack)
	return !s.isToMeaning() && slices.ContainsFunc(words, func(other model.Word) bool {
		return strings.EqualFold(other.Hint, s.present().Entry.Hint) && s.Judge.verdict(given, answersTo(other, false)) == right
	})
}

func (s *sitting) spell(t *engine.Turn, letter string) error {
	play, err := s.Spelling.Parse(t.Env, letter)
	if err != nil {
		return err
	}
	switch play(engine.HostSeat); {
	case s.Spelling.Won():
		s.settle(t, right)
	case s.Spelling.Over():
		s.settle(t, missed)
	default:
		t.Wait(t.Idle)
	}
	return nil
}

// settle saves the present question's card, and asks the next.
func (s *sitting) settle(t *engine.Turn, v verdict) {
	if v == right && s.Spelling.Misses() > 0 {
		v = slipped
	}
	t.Outcome.Cards = append(t.Outcome.Cards, reviewed(t, s.present().Card, v == right))
	if s.Verdicts = append(s.Verdicts, v); s.Over() {
		s.countAsPlay(t)
	} else {
		s.ask(t)
	}
}

// countAsPlay puts a sitting that had an answer in the server's activity. It earns nothing.
func (s *sitting) countAsPlay(t *engine.Turn) {
	if len(s.Verdicts) > 0 {
		t.Report(engine.Finish{Result: model.Result{Game: name, Won: !s.Stopped && len(s.weak()) == 0}, Seat: engine.HostSeat, Unrecorded: true})
	}
}

// weak returns the entries that were not answered rightly.
func (s *sitting) weak() (entries []model.Word) {
	for i, v := range s.Verdicts {
		if v != right {
			entries = append(entries, s.Questions[i].Entry)
		}
	}
	return entries
}
