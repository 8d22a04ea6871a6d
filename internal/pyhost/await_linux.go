package pyhost

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pitwall-rl/pitwall/internal/parallel"
)

// await watches for the next request for a moment. Waking a sleeping core can take longer than a step.
func await(in io.Reader) {
	const patience = 500 * time.Microsecond
	file, ok := in.(*os.File)
	for began := time.Now(); ok && time.Since(began) < patience; parallel.Yield() {
		if waiting, err := unix.IoctlGetInt(int(file.Fd()), unix.TIOCINQ); waiting != 0 || err != nil {
			return
		}
	}
}
