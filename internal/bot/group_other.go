//go:build !unix

package bot

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr { return nil }

// killGroup reaches only the process itself.
func killGroup(p *os.Process) {
	_ = p.Kill() // it may be gone already
}
