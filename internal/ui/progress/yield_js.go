package progress

import "time"

var lastYield time.Time

// yield lets a browser's worker, which has one thread and no preemption, take requests during slow work.
func yield() {
	const gap = 250 * time.Millisecond
	if time.Since(lastYield) > gap {
		lastYield = time.Now()
		time.Sleep(time.Millisecond)
	}
}
