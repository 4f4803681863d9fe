//go:build !linux

package main

import "syscall"

// dieWithParent has nothing to ask for here, where the benchmark refuses to run.
func dieWithParent() *syscall.SysProcAttr { return nil }
