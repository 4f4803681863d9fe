package main

import (
	"fmt"

	"parlor/games"
)

type licensesCommand struct{}

func (licensesCommand) Run(p *process) error {
	_, err := fmt.Fprint(p.stdout, games.Notices())
	return err
}
