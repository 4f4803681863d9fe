package main

import (
	_ "embed"
	"fmt"

	"parlor/games/words"
)

// libraryLicenses is written by deploy/licenses.
//
//go:embed licenses.txt
var libraryLicenses string

type licensesCommand struct{}

func (licensesCommand) Run(p *process) error {
	_, err := fmt.Fprint(p.stdout, words.Notices(), "\n", libraryLicenses)
	return err
}
