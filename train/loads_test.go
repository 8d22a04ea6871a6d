package train

import (
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/want"
)

// BenchmarkLoads runs the loads of "pitwall bench" one at a time, for profiling.
func BenchmarkLoads(b *testing.B) {
	for _, game := range env.Games() {
		recipe := want.Must(DefaultRecipe(game.Name()))
		r := &rig{series: want.Must(env.Open(recipe.spec())), recipe: recipe}
		for name, build := range map[string]func(int) load{"engine": r.engine, "vec": r.vec, "training": r.training} {
			b.Run(game.Name()+"/"+name, func(b *testing.B) {
				work, steps := build(1), 0.0
				for b.Loop() {
					steps += want.Must(work())
				}
				b.ReportMetric(float64(b.Elapsed())/steps, "ns/step")
			})
		}
		r.close()
	}
}
