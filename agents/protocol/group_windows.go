package protocol

import (
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

func ownGroup() *syscall.SysProcAttr { return nil }

// groupOf returns a function that kills a process that has just started, with all that it starts.
// Windows does that when the last handle of their job is closed, and so also if Pitwall is killed.
func groupOf(p *os.Process) (kill func()) {
	job, err := windows.CreateJobObject(nil, nil)
	if err == nil {
		var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
		limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
		// If either call fails, Kill below still ends the process itself.
		_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
		_ = p.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	}
	return sync.OnceFunc(func() {
		_ = p.Kill() // it may be gone already
		if err == nil {
			_ = windows.CloseHandle(job)
		}
	})
}
