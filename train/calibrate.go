package train

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// calibrate refits the chance of winning to a rollout. Its steps shrink so that the weights are a mean of all the rollouts' fits,
// in which later ones count for more: the first has only the races that ended soonest.
func (t *trainer) calibrate() error {
	fits := make([]*nn.WinFit, len(t.workers))
	if err := t.onEveryWorker(func(i int, w *worker) error {
		fits[i] = nn.NewWinFit(simd.Best(), t.weights)
		for n, decision := range w.usable {
			if n%w.learner.Rows == 0 {
				if err := w.report(t.series.Context(), "learning from a rollout", float64(n)/float64(len(w.usable))); err != nil {
					return err
				}
			}
			if features, _ := w.rollout.observation(int(decision)); w.winWeight(int(decision)) > 0 {
				fits[i].Add(features, w.rollout.Decisions[decision].winTarget)
			}
		}
		w.rollout.carryOver()
		return nil
	}); err != nil {
		return err
	}
	if err := nn.StepWin(fits, 2/float64(t.updates+4)); err != nil {
		return fmt.Errorf("update %d: %w", t.updates+1, err)
	}
	copy(t.average.All, t.weights.All)
	return nil
}
