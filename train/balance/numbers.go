package balance

import (
	"fmt"
	"math"
	"strings"
)

func (m *Measure) precision() (scale float64, digits int) {
	scale, digits = 1, 2
	switch {
	case m.Unit == share || m.Unit == wins:
		scale, digits = 100, 1
	case m.Unit == rating:
		digits = 0
	case m.ID == "minutes":
		digits = 0
	case math.Abs(m.Value) >= 100:
		digits = 1
	}
	return scale, digits + m.extraDigits
}

// showing gives the measure with enough digits that a small difference does not read as "up from 0.01 to 0.01".
func (m *Measure) showing(difference float64) *Measure {
	const mostExtra = 3
	finer := *m
	scale, digits := m.precision()
	for finer.extraDigits < mostExtra && math.Abs(scale*difference) < math.Pow10(-digits-finer.extraDigits) {
		finer.extraDigits++
	}
	return &finer
}

// number writes a figure of a measure, without its unit.
func (m *Measure) number(value float64, sign string) string {
	scale, digits := m.precision()
	value *= scale
	if math.Abs(value) < 0.5*math.Pow(0.1, float64(digits)) {
		value, sign = 0, ""
	}
	return strings.Replace(fmt.Sprintf("%"+sign+".*f", digits, value), "-", "−", 1)
}

func (m *Measure) text() string {
	switch m.Unit {
	case share:
		return m.number(m.Value, "") + "%"
	case wins, "rounds":
		return m.change(m.Value)
	}
	return m.number(m.Value, "")
}

func (m *Measure) change(by float64) string {
	return m.number(by, "+") + map[string]string{share: " points", wins: " points", "rounds": " rounds"}[m.Unit]
}

func (m *Measure) span(ci [2]float64) string {
	return m.number(ci[0], "") + " to " + m.number(ci[1], "")
}

// shift is as in "lead changes a race: 9.95, up from 9.22".
func (m *Measure) shift() string {
	t := m.Baseline
	now := m.showing(t.Difference)
	before := *now
	before.Value -= t.Difference
	return fmt.Sprintf("%s: %s, %s from %s", m.subject(), now.text(), map[string]string{higher: "up", lower: "down"}[t.Verdict], before.text())
}

func (m *Measure) officialSpan() string {
	return m.span([2]float64{m.Official.Low, m.Official.High}) + map[string]string{share: "%"}[m.Unit]
}

// subject names a measure within a sentence.
func (m *Measure) subject() string {
	if m.Section == mechanics || m.Section == cards {
		return "the worth of " + m.Label
	}
	return m.Label
}

func (m *Measure) place() string { return strings.TrimPrefix(m.Label, "wins from ") }
