package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
)

// A count is a flag for a whole number within bounds, which may be written as in 2e6 or 2M.
type count struct {
	value     *int64
	low, high int64
}

func (c count) Type() string   { return "N" }
func (c count) String() string { return strconv.FormatInt(*c.value, 10) }

func (c count) Set(text string) error {
	n, err := yamlfile.ParseWhole(text)
	if err == nil && (n < c.low || n > c.high) {
		err = input.Errorf("use %d to %d", c.low, c.high)
	}
	*c.value = n
	return err
}

// A seedValue is a flag for a seed, which is decimal even if it begins with 0.
type seedValue struct{ value *uint64 }

func (s seedValue) Type() string   { return "N" }
func (s seedValue) String() string { return strconv.FormatUint(*s.value, 10) }

func (s seedValue) Set(text string) (err error) {
	*s.value, err = yamlfile.ParseUnsigned(text)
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
		err = input.Errorf("use a time above 0")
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
		return input.Errorf("use true or false")
	}
	return nil
}

// A driverList is a flag for drivers, parted by the commas that are not within quotes.
type driverList struct{ value *[]string }

func (l driverList) Type() string   { return "strings" }
func (l driverList) String() string { return strings.Join(*l.value, ",") }

// listed is one driver: a CSV field in quotes, or else words, of which a bot's command may quote some.
var listed = regexp.MustCompile(`(?s)\s*(?:"((?:[^"]|"")*)"\s*|((?:[\s:=](?:"[^"]*"|'[^']*')|[^,])*))(?:,|$)`)

func (l driverList) Set(text string) error {
	for _, m := range listed.FindAllStringSubmatch(text, -1) {
		if name := cmp.Or(strings.ReplaceAll(m[1], `""`, `"`), strings.TrimSpace(m[2])); name != "" {
			*l.value = append(*l.value, name)
		}
	}
	return nil
}

// A nameList is a flag for circuits or the like, which may be repeated, or parted by commas that are not in a file's name.
type nameList struct{ value *[]string }

func (l nameList) Type() string   { return "NAME" }
func (l nameList) String() string { return strings.Join(*l.value, ",") }

func (l nameList) Set(text string) error {
	before := len(*l.value)
	for parts := strings.Split(text, ","); len(parts) > 0; {
		n := len(parts)
		for n > 1 && !safefile.Exists(strings.Join(parts[:n], ",")) {
			n--
		}
		name := strings.Join(parts[:n], ",")
		if parts = parts[n:]; !safefile.Exists(name) {
			name = strings.TrimSpace(name)
		}
		*l.value = append(*l.value, lists.NonZero(name)...)
	}
	if len(*l.value) == before {
		return input.Errorf("give a name")
	}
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

// A single is a flag for one name, where a spec has a list.
type single struct{ value *[]string }

func (s single) Type() string   { return "NAME" }
func (s single) String() string { return cmp.Or(*s.value...) }

func (s single) Set(text string) error {
	*s.value = lists.NonZero(text)
	return nil
}
