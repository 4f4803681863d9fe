package paint

// ShowPrivately answers a frame's interaction with its private board. Nothing else can
// reach such a board, so one that is missed catches up at its player's next move.
func (p *Painter) ShowPrivately(f Frame) {
	if f.Responder == nil {
		return
	}
	m := f.message(true)
	m.Private = true
	if f.Clicked == 0 {
		f.Responder.SendSoon(m)
		return
	}
	if f.Session.Over() {
		p.endedBoards.Add(f.Clicked, true)
	}
	f.Responder.Replace(m)
}
