// Package memory finds how much memory the process may use, so that work that cannot fit is refused before it starts.
package memory

import (
	"fmt"
	"math"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// A Limit is the most bytes that the heap can grow to.
type Limit struct {
	Bytes uint64
	Cause string // what sets it
}

// Tightest returns the least of the machine's memory, the cgroup's cap and the ulimits.
func Tightest() Limit {
	least := Limit{Bytes: math.MaxInt64}
	for cause, find := range map[string]memlimit.Provider{
		"the machine's memory": memlimit.FromSystem, "the container's cap": memlimit.FromCgroup, "the ulimit": fromUlimit,
	} {
		if bytes, err := find(); err == nil && bytes < least.Bytes { // an error means that there is no such cap
			least = Limit{bytes, cause}
		}
	}
	return least
}

// CollectWithin has the garbage collector keep the heap under the limit, where it would otherwise let it double.
func (l Limit) CollectWithin() {
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), int64(l.Bytes/10*8)))
}

// Size writes a number of bytes, as in 4.2 GB.
func Size(bytes uint64) string {
	if bytes < 1e9 {
		return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
}
