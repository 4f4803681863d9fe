package rules

// IsAnswer reports whether text has the word's letters in order.
func (g *Game) IsAnswer(text string) bool { return g.key(text) == g.answer }
