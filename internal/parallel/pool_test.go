package parallel

import (
	"testing"
	"time"
)

func TestWorkersMeetInStep(t *testing.T) {
	for _, size := range []int{1, 2, 7} {
		c, counts, covered := NewPool(size), make([]int, size), make([]int, 10)
		for run := 1; run <= 50; run++ {
			if run%10 == 0 {
				time.Sleep(5 * time.Millisecond) // long enough for them to fall asleep
			}
			c.Run(func(worker int) {
				counts[worker]++
				for i, end := c.Share(worker, len(covered)); i < end; i++ {
					covered[i]++
				}
				c.Barrier()
				if other := counts[(worker+1)%size]; other != run || covered[worker] != run {
					t.Errorf("%d workers, run %d: a neighbour has run %d times, and an item was taken %d", size, run, other, covered[worker])
				}
			})
		}
		c.Close()
		c.Close()
	}
}
