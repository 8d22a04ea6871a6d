package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
)

// A count is a flag for a whole number within bounds, which may be written as in 2e6.
type count struct {
	value     *int64
	low, high int64
}

func (c count) Type() string   { return "N" }
func (c count) String() string { return strconv.FormatInt(*c.value, 10) }

func (c count) Set(text string) error {
	n, err := yamlfile.ParseWhole(text)
	if err == nil && (n < c.low || n > c.high) {
		err = fault.Inputf("use %d to %d", c.low, c.high)
	}
	*c.value = n
	return err
}

// A span is a flag for a time above 0.
type span struct{ value *train.Duration }

func (s span) Type() string { return "TIME" }

func (s span) String() string {
	if *s.value == 0 {
		return ""
	}
	return s.value.String()
}

func (s span) Set(text string) error {
	err := s.value.UnmarshalText([]byte(text))
	if err == nil && *s.value <= 0 {
		err = fault.Inputf("use a time above 0")
	}
	return err
}

// A toggle is a flag for a switch that keeps the ruleset's setting unless it is given.
type toggle struct{ value *[]bool }

func (t toggle) Type() string   { return "bool" }
func (t toggle) String() string { return strconv.FormatBool(slices.Contains(*t.value, true)) }

// IsBoolFlag keeps the default out of the help.
func (t toggle) IsBoolFlag() bool { return true }

func (t toggle) Set(text string) error {
	on, err := strconv.ParseBool(text)
	if *t.value = []bool{on}; err != nil {
		return fault.Inputf("use true or false")
	}
	return nil
}

// A driverList is a flag for drivers, parted by the commas that are not within quotes.
type driverList struct{ value *[]string }

func (l driverList) Type() string   { return "strings" }
func (l driverList) String() string { return strings.Join(*l.value, ",") }

func (l driverList) Set(text string) error {
	var quote rune
	*l.value = append(*l.value, strings.FieldsFunc(text, func(r rune) bool {
		if r == quote {
			quote = 0
		} else if quote == 0 && (r == '"' || r == '\'') && strings.Count(text, string(r)) > 1 {
			quote = r
		}
		return r == ',' && quote == 0
	})...)
	return nil
}

// A repeated is a flag that may be given several times.
type repeated struct{ value *[]string }

func (r repeated) Type() string   { return "NAME" }
func (r repeated) String() string { return strings.Join(*r.value, ",") }

func (r repeated) Set(text string) error {
	*r.value = append(*r.value, text)
	return nil
}
