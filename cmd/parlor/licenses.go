package main

import (
	_ "embed"
	"fmt"

	"parlor/games"
)

// libraryLicenses is written by deploy/licenses.
//
//go:embed licenses.txt
var libraryLicenses string

type licensesCommand struct{}

func (licensesCommand) Run(p *process) error {
	_, err := fmt.Fprint(p.stdout, games.Notices(), "\n", libraryLicenses)
	return err
}
