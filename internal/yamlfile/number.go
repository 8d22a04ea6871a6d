package yamlfile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	// decimal matches digits, and then an exponent or a letter for one.
	decimal   = regexp.MustCompile(`^([-+−]?(?:\d[\d_]*\.?\d*|\.\d+))([eE][-+]?\d+|[kKmMG])?$`)
	exponents = map[string]string{"k": "e3", "K": "e3", "m": "e6", "M": "e6", "G": "e9"}
	// dotGroups is 1 in English, and a thousand in much of Europe.
	dotGroups = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
)

func notANumber(text string) error {
	return fmt.Errorf("%q is not a number: write it in digits, with a point for decimals and no commas", text)
}

// parseNumber takes no letter for an exponent: in a fraction, 5m could as well be 0.005.
func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.NewReplacer("_", "", "−", "-").Replace(text), 64)
	if err != nil || !decimal.MatchString(text) {
		return 0, notANumber(text)
	}
	return number, nil
}

// ParseWhole reads a whole number in decimal, also when written as 010, 2_000_000, 2e6, 1.5M, 10k or 512.0.
func ParseWhole(text string) (int64, error) {
	m := decimal.FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return 0, notANumber(text)
	}
	number, err := parseNumber(m[1] + cmp.Or(exponents[m[2]], m[2]))
	switch {
	case err != nil || math.Abs(number) >= 1<<53: // a float holds every whole number below that
		return 0, fmt.Errorf("%s is out of range", text)
	case number != math.Trunc(number) || dotGroups.MatchString(m[0]):
		return 0, fmt.Errorf("%s is not a whole number: write it without a point", text)
	}
	return int64(number), nil
}

// ParseUnsigned is [ParseWhole] for a number from 0 up, such as a seed. In plain digits it may take all 64 bits.
func ParseUnsigned(text string) (uint64, error) {
	if exact, err := strconv.ParseUint(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 10, 64); err == nil {
		return exact, nil
	}
	whole, err := ParseWhole(text)
	if whole < 0 {
		return 0, fmt.Errorf("%s is out of range", text)
	}
	return uint64(whole), err
}
