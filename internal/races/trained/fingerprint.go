package trained

import (
	"fmt"
	"hash/crc32"
	"unsafe"
)

// Fingerprint implements [env.Fingerprinter]. It is not cached, since a league overwrites its weights in place.
func (a *Player) Fingerprint() string {
	var sum uint32
	for _, part := range a.weights.Parts() {
		sum = crc32.Update(sum, crc32.IEEETable, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(part))), 4*len(part)))
	}
	return fmt.Sprintf("network %08x", sum)
}
