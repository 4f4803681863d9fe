package rules

// Pending returns a side's hidden throw, or "" if it has none. Only that side may be shown it.
func (d *Duel) Pending(side Side) Throw { return d.state.Pending[side] }
