package train

import (
	"math"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestARunFromADriverScalesTheFeaturesByItsPlay(t *testing.T) {
	champion, series, err := trained.Load(want.Must(env.Open(env.Spec{})), trained.Champion)
	want.NoError(t, err)
	random, own := want.Must(newScaling(series, nil, 1)), want.Must(newScaling(series, champion.Weights, 1))
	loss := slices.IndexFunc(series.Encoding().Features, func(f encoding.Feature) bool { return f.Name == "field_loss" })
	want.Above(t, "the mean of the field's loss in random play", random.Means[loss], 2)
	want.Below(t, "that in the driver's", math.Abs(float64(own.Means[loss])), 1)
	want.Above(t, "how much more it is magnified", own.Gains[loss]/random.Gains[loss], 1.5)
}
