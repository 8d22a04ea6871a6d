package drawing

import (
	"math"
	"math/cmplx"

	"github.com/pitwall-rl/pitwall/internal/lists"
)

// Pulled returns an outline with one of its points moved by some way in the picture, and its neighbours following.
func Pulled(outline [][]int, point int, by complex128) [][]int {
	points := pointsOf(outline)
	perUnit, reach := lengthOf(points)/float64(len(points))/Unit, max(2, float64(len(points))/16)
	for i := range points {
		away := math.Remainder(float64(i-point), float64(len(points))) / reach
		points[i] += by * complex(perUnit*math.Exp(-away*away/2), 0)
	}
	return evenly(points, len(points))
}

// Resampled spreads another number of points along an outline, for a circuit that has grown or shrunk.
func Resampled(outline [][]int, points int) [][]int {
	if len(outline) == 0 || len(outline) == points {
		return outline
	}
	return evenly(pointsOf(outline), points)
}

func pointsOf(outline [][]int) []complex128 {
	return lists.Map(outline, func(p []int) complex128 { return complex(float64(p[0]), float64(p[1])) })
}

func lengthOf(ring []complex128) (length float64) {
	for i, p := range ring {
		length += cmplx.Abs(ring[(i+1)%len(ring)] - p)
	}
	return length
}

// evenly spaces points round a ring, far enough apart that rounding them does not show.
func evenly(ring []complex128, points int) (outline [][]int) {
	const apart = 40
	step, corner := lengthOf(ring)/float64(points), boxOf(ring...).Low
	if step == 0 {
		return nil
	}
	gone := 0.0
	for i, from := range ring {
		leg := ring[(i+1)%len(ring)] - from
		length := cmplx.Abs(leg)
		for len(outline) < points && float64(len(outline))*step < gone+length {
			at := (from + leg*complex((float64(len(outline))*step-gone)/length, 0) - corner) * complex(apart/step, 0)
			outline = append(outline, []int{int(math.Round(real(at))), int(math.Round(imag(at)))})
		}
		gone += length
	}
	return outline
}
