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

func TestKeepingDoubtUndoesASharpeningAndLeavesTheEstimates(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		scaleTags := func(scale float32) {
			for output := estimates; output < w.Head.Outputs-w.Shape.Auxiliary; output++ {
				row := w.Head.Matrix[output*w.Head.Inputs:][:w.Head.Inputs]
				isa.Blend(row, scale, row, 0)
				w.Head.Bias[output] *= scale
			}
		}
		scaleTags(100) // as sure as a trained policy
		l, actor, before := want.Must(NewPupil(isa, w, 64, testLegal)), NewActor(isa, w, 1, testLegal), w.Clone()
		fillLearner(l, w.Shape, rng)
		for row := range l.Rows {
			first := l.Offsets[row]
			actor.SetFeatures(0, l.Features[row*l.Inputs:][:l.Inputs])
			actor.SetTags(0, l.Tags[first:l.Offsets[row+1]-estimates])
			want.NoError(t, actor.Run())
			for i, chance := range Anchor(make([]float32, testLegal), actor.Logits(0)) {
				l.Lessons[int(first)+i].Chance = chance
			}
		}
		scaleTags(1.6)
		want.NoError(t, l.KeepDoubt(w))
		for i, weight := range before.All {
			want.Below(t, "the change in a weight", math.Abs(float64(w.All[i]-weight)), 1e-6+0.05*math.Abs(float64(weight)))
		}
	})
}
