package nn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func (p plain) lessonLoss(l *Learner) (loss float64) {
	for row, t := range l.Targets {
		chances, value, win := p.row(&l.Batch, row)
		loss += estimatesLoss(l.Objective, t, value, win)
		for i, chance := range atTemperature(chances, lessonTemperature) {
			lesson := l.Lessons[int(l.Offsets[row])+i]
			divergence := float64(lesson.Chance) * math.Log(float64(lesson.Chance)/chance)
			loss += lessonTemperature * lessonTemperature * (anchorWeight*divergence - chance*float64(lesson.Advantage))
		}
	}
	return loss * float64(l.Objective.Weight)
}

func TestAPupilsGradientsMatchFiniteDifferences(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		l := want.Must(NewPupil(isa, w, 23, testLegal))
		for range 3 {
			fillLearner(l, w.Shape, rng)
			for row := range l.Rows {
				lessons := l.Lessons[l.Offsets[row] : l.Offsets[row+1]-estimates]
				logits := make([]float32, len(lessons))
				for i := range logits {
					logits[i] = float32(10 * rng.NormFloat64())
				}
				for i, chance := range Anchor(logits, logits) {
					lessons[i] = Lesson{chance, float32(rng.NormFloat64() / 20)}
				}
			}
			checkGradients(t, l, w, plain.lessonLoss, rng)
		}
	})
}
