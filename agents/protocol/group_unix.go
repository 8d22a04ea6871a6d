//go:build unix

package protocol

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	attr := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attr)
	return attr
}

// groupOf returns a function that kills a process that has just started, with all that it starts.
func groupOf(p *os.Process) (kill func()) {
	return func() {
		_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // it may be empty already
	}
}
