package stats

import "fmt"

func ExampleWilson() {
	for _, wins := range []int{0, 60, 100} {
		low, high := Wilson(wins, 100, 0.95)
		fmt.Printf("%.3f to %.3f\n", low, high)
	}
	// Output:
	// 0.000 to 0.037
	// 0.502 to 0.691
	// 0.963 to 1.000
}
