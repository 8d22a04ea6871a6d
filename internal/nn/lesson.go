//go:build !js

package nn

import (
	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

const (
	// lessonTemperature lets a lesson reach the actions that the policy has all but ruled out.
	lessonTemperature = 8
	// anchorWeight is the advantage that overrules the old policy however sure that was. A smaller one only shifts its odds.
	anchorWeight = 0.02
)

// A Lesson is what a pupil is told of one legal action.
type Lesson struct {
	Chance    float32 // by [Anchor]
	Advantage float32 // over the mean by those chances; 0 if nobody knows
}

// Anchor returns the chances that a pupil is held near, given the logits of the policy as it was. room must be as long.
func Anchor(room, logits []float32) []float32 { return tempered(room, logits, lessonTemperature) }

// lessonLoss is a step of regularised policy iteration. For the tempered policy it takes anchorWeight times the KL divergence from the
// anchor, less the expected advantage, all times the temperature squared. It is linear in the advantages, so their noise adds no bias.
// The value and the chance of winning have their terms of the PPO loss. It tempers the logits in place.
func lessonLoss(isa simd.ISA, z *G.Node, batch inputs, l *Learner) *G.Node {
	l.Lessons = make([]Lesson, len(l.Tags))
	odds, figures := make([]float32, z.Shape().TotalSize()), make([]simd.Softmax, l.Rows)
	return fusedLoss("lesson", z, batch, func(z, dz []float32, offsets []int32) float32 {
		for row := range figures {
			logits := z[offsets[row] : offsets[row+1]-estimates]
			isa.Blend(logits, 1./lessonTemperature, logits, 0)
		}
		isa.Odds(odds, figures, z, offsets)
		l.Stats = Stats{}
		total := 0.0
		for row, figure := range figures {
			first, win := offsets[row], offsets[row+1]-estimates
			total += l.Objective.addLessons(dz[first:], z[first:], odds[first:], figure, l.Lessons[first:win], &l.Stats)
			total += l.Objective.addEstimates(dz[win:], z[win:], odds[win], &l.Targets[row], &l.Stats)
		}
		return l.Objective.Weight * float32(total)
	})
}

// addLessons returns a row's term for the policy, and sets the gradient of its logits.
func (o *Objective) addLessons(dz, z, odds []float32, s simd.Softmax, lessons []Lesson, stats *Stats) float64 {
	var expected, divergence float32
	logTotal, inverse := simd.Log1(s.Total), 1/s.Total
	for i, lesson := range lessons {
		if expected += odds[i] * inverse * lesson.Advantage; lesson.Chance > 0 {
			divergence += lesson.Chance * (simd.Log1(lesson.Chance) - (z[i] - s.Top - logTotal))
		}
	}
	for i, lesson := range lessons {
		chance := odds[i] * inverse
		dz[i] = o.Weight * lessonTemperature * (anchorWeight*(chance-lesson.Chance) - chance*(lesson.Advantage-expected))
	}
	stats.Add(Stats{Rows: 1, Policy: -float64(expected), Entropy: float64(logTotal - s.Weighted*inverse), KL: float64(divergence)})
	return lessonTemperature * lessonTemperature * float64(anchorWeight*divergence-expected)
}

// KeepDoubt scales a pupil's logits until, on its batch, they have the entropy of the anchor again. That changes no likeliest action.
// Lessons alone would sharpen them at every update, and put the other actions beyond the reach of the next, and of search.
func (l *Learner) KeepDoubt(w *Weights) error {
	const rounds, mostChange = 8, 1.5
	var doubt float64
	for row := range l.Rows {
		for _, lesson := range l.Lessons[l.Offsets[row] : l.Offsets[row+1]-estimates] {
			if lesson.Chance > 0 {
				doubt -= float64(lesson.Chance * simd.Log1(lesson.Chance))
			}
		}
	}
	head, tagsEnd := w.Head, w.Head.Outputs-w.Shape.Auxiliary
	for round := 0; round < rounds && doubt > 0; round++ {
		if _, err := l.Run(); err != nil {
			return err
		}
		// Entropy falls about as the scale rises.
		scale := float32(min(max(l.Stats.Entropy/doubt, 1/mostChange), mostChange))
		for _, part := range [][]float32{head.Matrix[estimates*head.Inputs : tagsEnd*head.Inputs], head.Bias[estimates:tagsEnd]} {
			simd.Best().Blend(part, scale, part, 0)
		}
	}
	return nil
}
