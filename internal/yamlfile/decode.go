package yamlfile

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/internal/suggest"
)

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

func (f *File) decodeInto(n *yaml.Node, into any, path string) error {
	return f.decode(n, reflect.ValueOf(into).Elem(), path, false)
}

func (f *File) decode(n *yaml.Node, v reflect.Value, path string, word bool) error {
	if f.values++; f.values > maxValues {
		return f.errorAt(n.Line, "the file holds over %d values, counting those that aliases repeat", maxValues)
	}
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if isNull(n) {
		return f.Fault(path, errors.New("has no value: give one, or leave the key out"))
	}
	switch kind := v.Kind(); {
	case kind == reflect.Slice:
		return f.decodeList(n, v, path, word)
	case kind != reflect.Struct && kind != reflect.Map:
		if n.Kind != yaml.ScalarNode {
			return f.errorAt(n.Line, "%s: expected a single value", path)
		}
		if err := setScalar(v, strings.TrimSpace(n.Value), word); err != nil {
			return f.errorAt(n.Line, "%s: %w", path, err)
		}
		return nil
	case n.Kind != yaml.MappingNode:
		return f.errorAt(n.Line, `%s: expected keys with values, as in {key: value}`, path)
	case kind == reflect.Map:
		return f.decodeMap(n, v, path)
	default:
		return f.decodeStruct(n, v, path)
	}
}

func (f *File) decodeList(n *yaml.Node, v reflect.Value, path string, word bool) error {
	items := n.Content
	if n.Kind != yaml.SequenceNode {
		items = []*yaml.Node{n}
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		at := join(path, strconv.Itoa(i))
		f.lines[at] = item.Line
		if err := f.decode(item, v.Index(i), at, word); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) repeated(path string, first, second *yaml.Node) error {
	return f.errorAt(second.Line, "%s: given twice, here and on line %d", path, first.Line)
}

// decodeMap adds to what the map holds. An entry that is itself a map is added
// to in turn; any other is replaced.
func (f *File) decodeMap(n *yaml.Node, v reflect.Value, path string) error {
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	seen := map[any]*yaml.Node{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := f.decode(pair[0], key, path, true); err != nil {
			return err
		}
		at := join(path, fmt.Sprint(key))
		if first := seen[key.Interface()]; first != nil {
			return f.repeated(at, first, pair[0])
		}
		seen[key.Interface()], f.lines[at] = pair[0], pair[0].Line
		if old := v.MapIndex(key); old.Kind() == reflect.Map {
			value.Set(old)
		}
		if err := f.decode(pair[1], value, at, false); err != nil {
			return err
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

func (f *File) decodeStruct(n *yaml.Node, v reflect.Value, path string) error {
	keys := make([]string, v.NumField())
	for i := range keys {
		keys[i], _, _ = strings.Cut(v.Type().Field(i).Tag.Get("json"), ",")
	}
	seen := make([]*yaml.Node, len(keys))
	for pair := range slices.Chunk(n.Content, 2) {
		i := suggest.Index(pair[0].Value, keys)
		if i < 0 {
			if path == "" {
				keys = append(keys, f.taken...)
			}
			return f.errorAt(pair[0].Line, "%w", suggest.Unknown("key", pair[0].Value, keys))
		}
		at := join(path, keys[i])
		if seen[i] != nil {
			return f.repeated(at, seen[i], pair[0])
		}
		seen[i], f.lines[at] = pair[0], pair[0].Line
		if err := f.decode(pair[1], v.Field(i), at, v.Type().Field(i).Tag.Get("file") == "word"); err != nil {
			return err
		}
	}
	for i, key := range keys {
		if seen[i] == nil && v.Type().Field(i).Tag.Get("file") == "required" {
			return f.errorAt(n.Line, "%s: the key %s is missing", cmp.Or(path, "top level"), key)
		}
	}
	return nil
}

func setScalar(v reflect.Value, text string, word bool) error {
	if own, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return own.UnmarshalText([]byte(text))
	}
	switch {
	case v.Kind() == reflect.String && word:
		v.SetString(strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(text)))
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		i := suggest.Index(text, []string{"false", "true", "no", "yes", "off", "on", "0", "1"})
		if i < 0 {
			return fmt.Errorf("%q is neither true nor false", text)
		}
		v.SetBool(i%2 == 1)
	case v.CanFloat():
		number, err := parseNumber(text)
		v.SetFloat(number)
		return err
	case v.CanUint():
		if exact, err := strconv.ParseUint(text, 10, v.Type().Bits()); err == nil {
			v.SetUint(exact)
			return nil
		}
		whole, err := ParseWhole(text)
		if err == nil && (whole < 0 || v.OverflowUint(uint64(whole))) {
			return fmt.Errorf("%s is out of range", text)
		}
		v.SetUint(uint64(whole))
		return err
	default:
		whole, err := ParseWhole(text)
		if err == nil && v.OverflowInt(whole) {
			return fmt.Errorf("%s is out of range", text)
		}
		v.SetInt(whole)
		return err
	}
	return nil
}

var (
	decimal = regexp.MustCompile(`^[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	// dotGroups is 1 in English, and a thousand in much of Europe.
	dotGroups = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
)

func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || !decimal.MatchString(text) {
		return 0, fmt.Errorf("%q is not a number: write it in digits, with a point for decimals and no commas", text)
	}
	return number, nil
}

// ParseWhole reads a whole number, also when written as 2_000_000, 2e6 or 512.0.
func ParseWhole(text string) (int64, error) {
	number, err := parseNumber(text)
	switch {
	case err != nil:
		return 0, err
	case number != math.Trunc(number) || dotGroups.MatchString(text):
		return 0, fmt.Errorf("%s is not a whole number: write it without a point", text)
	case math.Abs(number) > 1<<53:
		return 0, fmt.Errorf("%s is out of range", text)
	}
	return int64(number), nil
}
