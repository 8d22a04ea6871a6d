//go:build !linux

package parallel

// Yield offers this thread's core to any other thread that waits for it, on Linux.
func Yield() {}
