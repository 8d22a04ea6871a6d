package yamlfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

type corner struct {
	At    int `json:"at"`
	Limit int `json:"limit"`
}

type track struct {
	Name    string            `json:"name"`
	Seed    uint64            `json:"seed"`
	Rows    []string          `json:"rows"`
	Corners []corner          `json:"corners"`
	Named   map[string]corner `json:"named"`
}

func read(text string) (t track, err error) {
	file, err := yamlfile.Parse("mine.yaml", []byte(text))
	if err == nil {
		err = file.Decode(&t)
	}
	return t, err
}

func TestValidYAMLIsNeverAltered(t *testing.T) {
	for text, name := range map[string]string{
		`name: "Spa: “the old one”"`:           "Spa: “the old one”",
		"name: “Spa”":                          "“Spa”",
		"name: Co\u0302te\u00a0−1\u200b":       "Co\u0302te\u00a0−1\u200b",
		"name: ' Spa '":                        " Spa ",
		"# as in [#...#]\nname: Spa # [#..#],": "Spa",
		"#...#\nname: '[#...#]'":               "[#...#]",
		"name: |\n  a\n  \tb\n":                "a\n\tb\n",
	} {
		got, err := read(text)
		want.NoError(t, err)
		want.Equal(t, text, fmt.Sprintf("%q", got.Name), fmt.Sprintf("%q", name))
	}
}

func TestMergeKeysAndTabIndents(t *testing.T) {
	for _, text := range []string{
		"corners:\n- &c {at: 1, limit: 4}\n- {<<: *c, At: 2}",
		"corners:\n- &c {at: 1, limit: 4}\n- <<: [{at: 2}, *c]",
		"<<: {corners: [{at: 1, limit: 4}, {limit: 4, <<: {<<: {at: 2, limit: 9}}}]}",
		"corners:\n\t- {at: 1, limit: 4}\n\t-\n\t\tat: 2\n\t\tlimit: 4\n",
		"corners:\r\t- {at: 1, limit: 4}\r\t- {at: 2, limit: 4}\r",
	} {
		want.Equal(t, text, want.Must(read(text)).Corners, "[{1 4} {2 4}]")
	}
	want.Equal(t, "a merged table", want.Must(read("named: {<<: {a: {at: 1}, b: {at: 2}}, b: {at: 3}}")).Named, "map[a:{1 0} b:{3 0}]")
}

func TestAFaultNamesItsOwnLine(t *testing.T) {
	for fault, cause := range map[string]string{
		"- laps: 2":               "did not find expected key",
		"laps 2":                  "could not find expected ':'",
		"  laps: 2":               "not valid YAML",
		"laps: [1, 2":             "did not find expected ',' or ']'",
		"laps: {a: 1]":            "did not find expected ',' or '}'",
		`laps: "2`:                "a quote opens here",
		"laps: '2":                "a quote opens here",
		"laps: *none":             "unknown anchor",
		"laps: @2":                "cannot start any token",
		"laps: \x01":              "control characters",
		"laps: caf\xe9":           "save it with the encoding UTF-8",
		"laps:\u00a02":            "no-break space",
		"\u00a0\u00a0name: Spa":   "no-break space",
		`rows: ["#..#", #..#]`:    "put #..# in quotes",
		"<<: 3":                   "<< merges keys",
		"named: &a {b: {<<: *a}}": "unknown key",
		"named: &a {<<: *a}":      "over 200000 values",
	} {
		for _, end := range []string{"\n", "\r\n"} {
			for _, line := range []int{2, 23} {
				text := "seed: 1\n" + strings.Repeat("# a note\n", line-2) + fault + "\n\n# more\nname: \"Spa\"\ncorners:\n- {at: 1}\n"
				_, err := read(strings.ReplaceAll(text, "\n", end))
				want.Error(t, err, fmt.Sprintf("mine.yaml:%d: ", line), cause)
			}
		}
	}
	for text, place := range map[string]string{
		"rows: [\n  'a',\n  'b'\n  'c',\n]\n":                      "mine.yaml:3: not valid YAML", // the comma is missing
		"rows: [\n  '#..#',\n  #..#,\n  '#..#',\n]\n":              "mine.yaml:3: put #..# in quotes",
		"named:\n  a:\n    at: 1\n    limit: 2\n   b: {}\nseed: 1": "mine.yaml:5: not valid YAML",
		"named:\n\ta: {}\n\tb: {}\n\t- c\n":                        "mine.yaml:4: not valid YAML",
		"# a note\nseed:\u00a01\nname: Spa\n":                      "mine.yaml:2: not valid YAML: the line has a no-break space",
		"```yaml\nseed: 1\n```\n":                                  "mine.yaml:1: not valid YAML: remove the ``` lines",
		"]":                                                        "mine.yaml:1: not valid YAML",
	} {
		_, err := read(text)
		want.Error(t, err, place)
	}
}

func TestWholeNumbersAreDecimal(t *testing.T) {
	for text, number := range map[string]uint64{
		"010": 10, "09": 9, "+7": 7, "2e6": 2e6, "2_000": 2000, "512.0": 512, "10k": 1e4, "1M": 1e6, "1.1M": 11e5, "2G": 2e9,
		"9_007_199_254_740_993": 1<<53 + 1, "18446744073709551615": 1<<64 - 1,
	} {
		want.Equal(t, text, want.Must(read("seed: "+text)).Seed, number)
	}
	for text, cause := range map[string]string{
		"0x10": "not a number", "0o10": "not a number", "1,000": "not a number", "1MB": "not a number", "16.000": "not a whole number",
		"1.0005k": "not a whole number", "-1": "out of range", "18446744073709551616": "out of range", "9007199254740993.0": "out of range",
	} {
		_, err := read("seed: " + text)
		want.Error(t, err, "mine.yaml:1: seed:", cause)
	}
}

func TestJSONKeepsItsEscapesAndItsLines(t *testing.T) {
	open := func(text string) (got track, err error) {
		path := filepath.Join(t.TempDir(), "mine.heat")
		want.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		file, err := yamlfile.OpenJSON(path)
		if err == nil {
			err = file.Decode(&got)
		}
		return got, err
	}
	want.Equal(t, "the name", want.Must(open(`{"name": "a\/b \ud83c\udfc1", "seed": null, "other": [{}]}`)).Name, "a/b 🏁")
	for text, place := range map[string]string{
		"{\n\"corners\": [\n{\"at\": \"x\"}]}": "mine.heat:3: corners.0.at", "{\n\"seed\": 1,\n}": "mine.heat:3: not valid JSON",
		"{\n\"name\": \"C\xf4te\"}": "mine.heat:2: the text is not UTF-8", "": "mine.heat:1: not valid JSON", "\n[]": "mine.heat:2: expected a JSON object",
	} {
		_, err := open(text)
		want.Error(t, err, place)
	}
}
