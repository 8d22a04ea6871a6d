package memory

import (
	"fmt"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// fromUlimit returns what is left of ulimit -v and ulimit -d. They count address space,
// of which Go's runtime reserves about a gigabyte before it has any heap.
func fromUlimit() (uint64, error) {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var mapped, data, other uint64 // in pages
	if _, err := fmt.Sscan(string(statm), &mapped, &other, &other, &other, &other, &data); err != nil {
		return 0, err
	}
	left := uint64(math.MaxUint64)
	for resource, pages := range map[int]uint64{unix.RLIMIT_AS: mapped, unix.RLIMIT_DATA: data} {
		var limit unix.Rlimit
		if err := unix.Getrlimit(resource, &limit); err != nil {
			return 0, err
		}
		left = min(left, limit.Cur-min(limit.Cur, pages*uint64(os.Getpagesize())))
	}
	return left, nil
}
