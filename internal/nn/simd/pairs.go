package simd

// A pair is two bfloat16 in the place of one float, the first in the low half. They are neighbours along the
// dimension that a product sums over, so that one instruction multiplies and adds both. An odd one out is paired with 0.

// pairArgs describes rows of floats to the assembly, which makes a vector of pairs from each two vectors. Steps are in bytes.
type pairArgs struct {
	to, first *float32
	order     *[2 * pairLanes]uint16 // where each half of a pair is, among the two vectors
	second    int                    // from the first vector to the second
	step      int                    // from one first vector to the next
	rowStep   int
	rows      int
	whole     int // how many vectors of pairs a row fills
	// Which lanes are read: of each second vector, and then of the two that make a row's last vector, if any.
	secondLanes, lastFirstLanes, lastSecondLanes uint16
}

const pairLanes = 16

var inOrder, interleaved = func() (inOrder, interleaved [2 * pairLanes]uint16) {
	for i := range uint16(2 * pairLanes) {
		inOrder[i], interleaved[i] = i, i/2+i%2*pairLanes
	}
	return inOrder, interleaved
}()

func pairs(floats int) int { return (floats + 1) / 2 }

func wholeVectors(floats int) int { return (floats + pairLanes - 1) &^ (pairLanes - 1) }

// pairColumns pairs the neighbouring columns of x, and returns the stride of the result's rows.
func pairColumns(to *[]float32, x []float32, rows, width int) (stride int) {
	_, stride = x[rows*width-1], wholeVectors(pairs(width))
	last := uint32(1)<<(width%(2*pairLanes)) - 1
	pairBF16(&pairArgs{
		to: &room(to, rows*stride)[0], first: &x[0], order: &inOrder, second: 4 * pairLanes, step: 8 * pairLanes, rowStep: 4 * width,
		rows: rows, whole: width / (2 * pairLanes), secondLanes: 1<<pairLanes - 1, lastFirstLanes: uint16(last), lastSecondLanes: uint16(last >> pairLanes),
	})
	return stride
}

// pairRows is pairColumns for neighbouring rows.
func pairRows(to *[]float32, x []float32, rows, width int) (stride int) {
	_, stride = x[rows*width-1], wholeVectors(width)
	paired, last := room(to, pairs(rows)*stride), uint16(1)<<(width%pairLanes)-1
	args := pairArgs{
		to: &paired[0], first: &x[0], order: &interleaved, second: 4 * width, step: 4 * pairLanes, rowStep: 8 * width,
		rows: rows / 2, whole: width / pairLanes, secondLanes: 1<<pairLanes - 1, lastFirstLanes: last, lastSecondLanes: last,
	}
	if args.rows > 0 {
		pairBF16(&args)
	}
	if rows%2 == 1 {
		args.to, args.first, args.rows, args.secondLanes, args.lastSecondLanes = &paired[rows/2*stride], &x[(rows-1)*width], 1, 0, 0
		pairBF16(&args)
	}
	return stride
}
