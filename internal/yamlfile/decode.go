package yamlfile

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/internal/input/suggest"
)

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

func (f *File) decodeInto(n *yaml.Node, into any, path string) error {
	return f.decode(n, reflect.ValueOf(into).Elem(), path, false)
}

func (f *File) decode(n *yaml.Node, v reflect.Value, path string, word bool) error {
	if err := f.count(n, 1); err != nil {
		return err
	}
	n = resolved(n)
	if isNull(n) {
		return f.Fault(path, errors.New("has no value: give one, or leave the key out"))
	}
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return f.decode(n, v.Elem(), path, word)
	case kind == reflect.Slice:
		return f.decodeList(n, v, path, word)
	case kind != reflect.Struct && kind != reflect.Map:
		if n.Kind != yaml.ScalarNode {
			return f.errorAt(n.Line, "%s: expected a single value", path)
		}
		if err := setScalar(v, n.Value, word); err != nil {
			return f.errorAt(n.Line, "%s: %w", path, err)
		}
		return nil
	case n.Kind != yaml.MappingNode:
		return f.errorAt(n.Line, `%s: expected keys with values, as in {key: value}`, path)
	}
	entries, err := f.entries(n)
	switch {
	case err != nil:
		return err
	case v.Kind() == reflect.Map:
		return f.decodeMap(entries, v, path)
	}
	return f.decodeStruct(entries, n.Line, v, path)
}

func (f *File) decodeList(n *yaml.Node, v reflect.Value, path string, word bool) error {
	items := n.Content
	if f.foreign && n.Kind == yaml.MappingNode { // Some programs save a list as an object.
		items = nil
		for pair := range slices.Chunk(n.Content, 2) {
			items = append(items, pair[1])
		}
	} else if n.Kind != yaml.SequenceNode {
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
func (f *File) decodeMap(entries []*yaml.Node, v reflect.Value, path string) error {
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	seen, known := map[any]*yaml.Node{}, namesIn(v)
	for pair := range slices.Chunk(entries, 2) {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := f.decode(pair[0], key, path, !f.foreign); err != nil {
			return err
		}
		name := suggest.Index(pair[0].Value, known)
		if name >= 0 {
			key.SetString(known[name])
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
		if entry, ok := value.Interface().(interface{ IsNew() bool }); ok && name < 0 && len(known) > 0 && !entry.IsNew() {
			return f.errorAt(pair[0].Line, "%s: to add an entry, give it new: true; %w", path, suggest.Unknown("name", pair[0].Value, known))
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

// namesIn lists the keys of a map, if they are text.
func namesIn(table reflect.Value) (names []string) {
	if table.Type().Key().Kind() == reflect.String {
		for _, key := range table.MapKeys() {
			names = append(names, key.String())
		}
	}
	slices.Sort(names)
	return names
}

// fieldsOf lists a struct's fields, those of embedded structs included, and their keys.
func fieldsOf(t reflect.Type) (fields []reflect.StructField, keys []string) {
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			fields, keys = append(fields, field), append(keys, key)
		}
	}
	return fields, keys
}

func tagged(field reflect.StructField, option string) bool {
	return slices.Contains(strings.Split(field.Tag.Get("file"), ","), option)
}

func (f *File) decodeStruct(entries []*yaml.Node, line int, v reflect.Value, path string) error {
	fields, keys := fieldsOf(v.Type())
	seen := make([]*yaml.Node, len(keys))
	for pair := range slices.Chunk(entries, 2) {
		i := suggest.Index(pair[0].Value, keys)
		if blank := pair[1].Kind == yaml.ScalarNode && pair[1].Value == ""; f.foreign && (i < 0 || blank) {
			continue
		}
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
		value := v.FieldByIndex(fields[i].Index)
		if tagged(fields[i], "changes") {
			if err := f.decodeChanges(pair[1], value, v.Type(), at); err != nil {
				return err
			}
		} else if err := f.decode(pair[1], value, at, tagged(fields[i], "word")); err != nil {
			return err
		}
		if tagged(fields[i], "nonzero") && value.IsZero() {
			return f.errorAt(pair[0].Line, "%s: cannot be 0: leave the key out to get the default", at)
		}
	}
	for i, key := range keys {
		if seen[i] == nil && tagged(fields[i], "required") {
			return f.errorAt(line, "%s: the key %s is missing", cmp.Or(path, "top level"), key)
		}
	}
	return nil
}

func setScalar(v reflect.Value, written string, word bool) error {
	text := strings.TrimSpace(written)
	if own, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return own.UnmarshalText([]byte(text))
	}
	switch {
	case v.Kind() == reflect.String && word:
		v.SetString(strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(norm.NFC.String(text))))
	case v.Kind() == reflect.String: // it may be a path, so every byte counts
		v.SetString(written)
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
		whole, err := ParseUnsigned(text)
		if err == nil && v.OverflowUint(whole) {
			return fmt.Errorf("%s is out of range", text)
		}
		v.SetUint(whole)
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
