package sweep

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// An Axis is a key of the recipe with its values, as YAML, or with a range for a search to draw from.
type Axis struct {
	Key    string
	Values []string
	// Low and High are used if there are no Values.
	Low, High float64
	// Whole keeps the draws to whole numbers.
	Whole bool
}

var (
	listedValue = regexp.MustCompile(`(?:\[[^]]*\]|\{[^}]*\}|"[^"]*"|[^,])+`)
	numberRange = regexp.MustCompile(`^\s*(-?[\d.]*\d[\w-]*?)\s*\.\.\s*(-?[\d.]*\d[\w-]*)\s*$`)
)

// ParseAxis reads a text such as entropy=0.1,0.3, hidden=[64],[128,128] or learning_rate=1e-4..1e-2.
func ParseAxis(text string) (Axis, error) {
	key, values, _ := strings.Cut(text, "=")
	a := Axis{Key: strings.TrimSpace(key)}
	if ends := numberRange.FindStringSubmatch(values); ends != nil {
		var err error
		if a.Low, err = parseNumber(ends[1]); err == nil {
			a.High, err = parseNumber(ends[2])
		}
		if err != nil || a.Low >= a.High {
			return a, input.Errorf("--vary %s: a range runs upwards between two numbers, as in entropy=0.01..0.5", text)
		}
		a.Whole = !strings.Contains(ends[1]+ends[2], ".") && a.Low == math.Trunc(a.Low) && a.High == math.Trunc(a.High)
		return a, nil
	}
	for _, value := range listedValue.FindAllString(values, -1) {
		if value = strings.TrimSpace(value); value != "" {
			a.Values = append(a.Values, value)
		}
	}
	if a.Key == "" || len(a.Values) == 0 {
		return a, input.Errorf("--vary takes a key of the recipe and its values, as in entropy=0.1,0.3, not %q", text)
	}
	return a, nil
}

func parseNumber(text string) (float64, error) {
	if whole, err := yamlfile.ParseWhole(text); err == nil {
		return float64(whole), nil
	}
	return strconv.ParseFloat(text, 64)
}

// samples are the values that must all be valid: for a range, its ends.
func (a Axis) samples() []string {
	if len(a.Values) > 0 {
		return a.Values
	}
	return []string{a.at(0), a.at(1)}
}

func (a Axis) draw(rng *engine.RNG) string {
	if len(a.Values) > 0 {
		return a.Values[rng.IntN(len(a.Values))]
	}
	const steps = 1 << 20
	return a.at(float64(rng.IntN(steps+1)) / steps)
}

// at returns the value so far along the range, which is on a log scale if it spans a factor of ten.
func (a Axis) at(share float64) string {
	value := a.Low + share*(a.High-a.Low)
	if a.Low > 0 && a.High >= 10*a.Low {
		value = a.Low * math.Pow(a.High/a.Low, share)
	}
	if a.Whole {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64) // it has just been written
	return strconv.FormatFloat(min(max(rounded, a.Low), a.High), 'f', -1, 64)
}
