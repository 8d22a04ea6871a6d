//go:build !unix && !windows

package protocol

import (
	"os"
	"syscall"
)

// WebAssembly starts no processes, but the web app links this package.

func ownGroup() *syscall.SysProcAttr { return nil }

func groupOf(p *os.Process) (kill func()) {
	return func() { _ = p.Kill() } // it may be gone already
}
