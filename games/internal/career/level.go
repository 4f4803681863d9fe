package career

// levelStep is the experience from level 1 to 2. Each level takes that much more than the last.
const levelStep = 50

// pastLimitDivisor slows down the games that are past the daily limit.
const pastLimitDivisor = 4

// experienceFor returns what a game adds to a level. That goes by how long its kind takes.
func experienceFor(p play, dailyLimit int) int {
	experience := 10
	switch kind := p.kind(); {
	case kind == rps && !p.isMatch:
		experience = 2
	case kind == dailyPuzzle, p.Event != "":
		experience = 20
	}
	if p.Won {
		experience *= 2
	}
	if p.numberToday > dailyLimit && p.kind() != dailyPuzzle {
		return max(experience/pastLimitDivisor, 1)
	}
	return experience
}

// Level returns the player's level, which starts at 1.
func (c Career) Level() int {
	level, _, _ := c.climb()
	return level
}

// climb returns the level, the experience gained within it, and how much the next takes.
func (c Career) climb() (level, gained, needed int) {
	for level, gained = 1, max(c.Experience, 0); gained >= level*levelStep; level++ {
		gained -= level * levelStep
	}
	return level, gained, level * levelStep
}
