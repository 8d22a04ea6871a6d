//go:build unix && !linux

package bot

import "syscall"

func dieWithParent(*syscall.SysProcAttr) {}
