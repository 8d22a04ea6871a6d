// Package yamlfile reads the YAML that people type into structs, and words
// every fault as "file:line: cause".
//
// A field's key is its json tag. Keys may differ in letter case and in how
// words are joined; numbers may be quoted; one value stands for a list of one.
// In the tag file, "required" makes a key compulsory, "nonzero" refuses a 0 that
// would pass for a key left out, and "word" lower-cases a value that is one of a
// few words. "changes" marks a list of maps, each of which holds some keys of the
// struct that has the list. Keys that a file leaves out keep the value that they had, so a file
// can be read over its defaults.
package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// Version is the format version of circuits, rulesets, seasons and recipes.
const Version = 1

const (
	maxBytes = 1 << 20
	// maxValues stops aliases from blowing a small file up.
	maxValues = 200_000
)

// A File is a parsed YAML file whose top level is a mapping.
type File struct {
	name   string
	root   *yaml.Node
	taken  []string
	lines  map[string]int // by path, as in an engine.FieldError
	values int
	// foreign marks another program's file, whose unknown keys and blank values are passed over.
	foreign bool
}

// Open reads and parses a file.
func Open(path string) (*File, error) { return OpenUpTo(path, Version) }

// OpenUpTo is Open for a format that has later versions than the first.
func OpenUpTo(path string, latest int) (*File, error) {
	data, err := safefile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	return ParseUpTo(path, data, latest)
}

// Parse parses a file's bytes and checks its version, if it gives one.
func Parse(name string, data []byte) (*File, error) { return ParseUpTo(name, data, Version) }

// ParseUpTo is Parse for a format that has later versions than the first.
func ParseUpTo(name string, data []byte, latest int) (*File, error) {
	f := &File{name: name, lines: map[string]int{}}
	text, err := utf8text.Decode(name, data)
	if err != nil {
		return nil, err
	}
	tops, err := f.parse(text)
	if err != nil {
		return nil, err
	}
	for _, top := range tops {
		switch {
		case isNull(top):
		case f.root != nil:
			return nil, f.errorAt(top.Line, "a second document begins here, but a file holds one")
		case top.Kind != yaml.MappingNode:
			return nil, f.errorAt(top.Line, `expected lines of the form "key: value"`)
		default:
			f.root = top
		}
	}
	if f.root == nil {
		return nil, f.errorAt(1, "the file is empty")
	}
	if f.root.Content, err = f.entries(f.root); err != nil {
		return nil, err
	}
	version := Version
	if err := f.Take("version", &version); err != nil {
		return nil, err
	}
	if known := fmt.Sprint(Version); version < Version || version > latest {
		if latest > Version {
			known += fmt.Sprint(" to ", latest)
		}
		return nil, f.Fault("version", fmt.Errorf("this release reads format version %s, not %d", known, version))
	}
	return f, nil
}

func (f *File) errorAt(line int, format string, args ...any) error {
	return input.Errorf("%s:%d: %w", f.name, line, fmt.Errorf(format, args...))
}

func (f *File) find(key string) int {
	for i := 0; i < len(f.root.Content); i += 2 {
		if suggest.Fold(f.root.Content[i].Value) == suggest.Fold(key) {
			return i
		}
	}
	return -1
}

// Matches counts the top-level keys that the struct which into points to could take.
func (f *File) Matches(into any) (count int) {
	fields, keys := fieldsOf(reflect.TypeOf(into).Elem())
	for i, key := range keys {
		at, kind := f.find(key), fields[i].Type.Kind()
		if at < 0 {
			continue
		}
		wantsTable := kind == reflect.Slice && fields[i].Type.Elem().Kind() == reflect.Struct
		if isScalar := f.root.Content[at+1].Kind == yaml.ScalarNode; isScalar && !wantsTable || !isScalar && (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Struct) {
			count++
		}
	}
	return count
}

// Take reads a top-level key, if it is there, and keeps it from Decode.
func (f *File) Take(key string, into any) error {
	f.taken = append(f.taken, key)
	i := f.find(key)
	if i < 0 {
		return nil
	}
	name, value := f.root.Content[i], f.root.Content[i+1]
	f.root.Content = slices.Delete(f.root.Content, i, i+2)
	if again := f.find(key); again >= 0 {
		return f.repeated(key, name, f.root.Content[again])
	}
	f.lines[key] = name.Line
	return f.decodeInto(value, into, key)
}

// Decode reads the file into the struct that into points to.
func (f *File) Decode(into any) error { return f.decodeInto(f.root, into, "") }

// Fault blames the key at a path, or the nearest key around it that the file has.
func (f *File) Fault(path string, cause error) error {
	return f.errorAt(cmp.Or(f.Line(path), f.root.Line), "%s: %w", path, cause)
}

// Line is that of the key at a path or the nearest around it that has been read, or else 0.
func (f *File) Line(path string) int {
	for at := path; at != ""; at = at[:max(0, strings.LastIndex(at, "."))] {
		if line, ok := f.lines[at]; ok {
			return line
		}
	}
	return 0
}

// Locate adds the file and the line to an error from validation, if there is one.
func (f *File) Locate(err error) error {
	if field := new(engine.FieldError); errors.As(err, &field) {
		return f.Fault(field.Path, errors.New(field.Cause))
	}
	if err != nil {
		return input.Errorf("%s: %w", f.name, err)
	}
	return nil
}
