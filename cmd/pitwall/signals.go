package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignalled returns a context that ends at Ctrl-C, SIGTERM or a hang-up, so that the command
// can save its work. A second Ctrl-C or SIGTERM calls abort.
func untilSignalled(abort func()) context.Context {
	// A reader that has gone, such as head, then fails the write and does not kill the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		<-signals
		stop()
		for s := range signals {
			if s != syscall.SIGHUP { // the terminal and the shell each send one
				abort()
			}
		}
	}()
	return ctx
}
