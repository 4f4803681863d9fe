package main

import "syscall"

// dieWithParent ends a bot even when the benchmark is killed.
func dieWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
