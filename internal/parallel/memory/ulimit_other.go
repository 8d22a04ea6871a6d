//go:build !linux

package memory

import "github.com/KimMachineGun/automemlimit/memlimit"

// fromUlimit finds no cap, since macOS and Windows hold a process to none.
func fromUlimit() (uint64, error) { return 0, memlimit.ErrNoLimit }
