// The soak adds this file to the parlor command, which has no profiler of its own.
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/pprof"
	"syscall"
)

// init has each SIGUSR1 write a heap profile, numbered from 1, to $SOAK_PROFILES.
func init() {
	runtime.MemProfileRate = 16 << 10 // The default is too coarse for a heap of a few megabytes.
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR1)
	go func() {
		for n := 1; ; n++ {
			<-asked
			runtime.GC()
			var profile bytes.Buffer
			if err := pprof.WriteHeapProfile(&profile); err != nil {
				panic(err)
			}
			name := fmt.Sprintf("heap-%02d.pprof", n)
			if err := os.WriteFile(os.Getenv("SOAK_PROFILES")+"/"+name, profile.Bytes(), 0o600); err != nil {
				panic(err)
			}
			fmt.Println("wrote", name)
		}
	}()
}
