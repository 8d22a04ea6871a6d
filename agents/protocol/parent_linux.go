package protocol

import "syscall"

// dieWithParent covers the ends that leave no time to close a bot, such as SIGKILL.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
