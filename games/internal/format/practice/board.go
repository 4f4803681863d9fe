package practice

import (
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	// wordWidth holds any word, and meaningWidth any meaning: a character can take two columns.
	wordWidth    = 2 * pack.MaxWordLength
	meaningWidth = 2 * pack.MaxHintLength
	// shortWidth is for a meaning that is only a reminder.
	shortWidth = 40
)

func packLabel(name string) text.Message { return text.Verbatim(layout.Escape(name, wordWidth)) }

// pair words an entry on one line.
func pair(entry model.Word) text.Message {
	return text.New("entries.line").With("Word", layout.Escape(entry.Text, wordWidth)).With("Hint", layout.EscapeAsTyped(entry.Hint, shortWidth))
}

func (s *sitting) Draw(c *engine.Canvas) {
	c.Heading(c.Title(), packLabel(s.Pack))
	if s.Over() {
		s.drawEnd(c)
		return
	}
	c.Round, c.Accent = s.number(), screen.Running
	c.Detail(text.New("practice.progress").Int("Number", s.number()).Int("Of", len(s.Questions)))
	s.drawLastVerdict(c)
	if entry := s.present().Entry; s.isToMeaning() {
		drawQuestion(c, text.New("practice.ask_meaning"), layout.Escape(entry.Text, wordWidth))
	} else {
		drawQuestion(c, text.New("practice.ask_word"), layout.EscapeAsTyped(entry.Hint, meaningWidth))
	}
	buttons := s.Spelling.DrawBlanks(c)
	if s.number() == 1 {
		c.Small(text.New("practice.how_to"))
		c.Small(text.New("practice.managers_see"))
	}
	if s.Judge.Accents {
		c.Small(text.New("practice.accents_count"))
	}
	c.Buttons(append(buttons, c.Button(text.New("practice.give_up"), giveUp), c.StopButton())...)
}

// drawQuestion makes what is asked about large, unless that would push the keyboard off a phone.
func drawQuestion(c *engine.Canvas, ask text.Message, about string) {
	c.Line(ask)
	if c.Look == layout.Text || layout.Columns(about) > shortWidth {
		c.Write("**" + about + "**")
	} else {
		c.Subhead(about)
	}
}

func (s *sitting) drawLastVerdict(c *engine.Canvas) {
	last := len(s.Verdicts) - 1
	if last < 0 {
		return
	}
	switch answer := pair(s.Questions[last].Entry); s.Verdicts[last] {
	case right:
		c.Line(c.Marked("✅", text.New("practice.right").Nest("Answer", answer)))
	case slipped:
		c.Line(c.Marked("🤏", text.New("practice.slipped").Nest("Answer", answer)))
	case misaccented:
		c.Line(c.Marked("🤏", text.New("practice.misaccented").Nest("Answer", answer)))
	case wrongArticle:
		c.Line(c.Marked("🤏", text.New("practice.wrong_article").Nest("Answer", answer)))
	case missed:
		c.Line(c.Marked("❌", text.New("practice.missed").Nest("Answer", answer)))
	}
}

func (s *sitting) drawEnd(c *engine.Canvas) {
	weak := s.weak()
	c.Accent = screen.Neutral
	if s.Stopped {
		c.Line(text.New("practice.stopped"))
	} else if s.drawLastVerdict(c); len(weak) == 0 {
		c.Accent = screen.Won
	}
	if asked := len(s.Verdicts); asked > 0 {
		c.Verdict(text.New("practice.score").Int("Right", asked-len(weak)).Int("Of", asked))
	}
	drawPairs(c, text.New("practice.coming_back"), weak)
	again := c.PlayAgain(engine.Options{packOption: s.Pack, directionOption: s.Direction})
	c.Buttons(again, panelButton(c, text.New("practice.my_words"), showOwn, s.Pack))
}

// drawPairs lists entries under a lead. With none it adds nothing.
func drawPairs(c *engine.Canvas, lead text.Message, entries []model.Word) {
	if len(entries) > 0 {
		c.Line(lead)
	}
	for _, entry := range entries {
		c.Write("• " + c.Say(pair(entry)))
	}
}
