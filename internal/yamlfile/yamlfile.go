// Package yamlfile reads the YAML that people type into structs, and words
// every fault as "file:line: cause".
//
// A field's key is its json tag. Keys may differ in letter case and in how
// words are joined; numbers may be quoted; one value stands for a list of one.
// In the tag file, "required" makes a key compulsory, "nonzero" refuses a 0 that
// would pass for a key left out, and "word" lower-cases a value that is one of a
// few words. Keys that a file leaves out keep the value that they had, so a file
// can be read over its defaults.
package yamlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/suggest"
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
func Open(path string) (*File, error) {
	data, err := safefile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse parses a file's bytes and checks its version, if it gives one.
func Parse(name string, data []byte) (*File, error) {
	f := &File{name: name, lines: map[string]int{}}
	text := plainText(data)
	if at := bareRow.FindStringSubmatchIndex(text); at != nil {
		return nil, f.errorAt(1+strings.Count(text[:at[2]], "\n"), `put %s in quotes, or YAML takes it for a comment`, text[at[2]:at[3]])
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil && bytes.Contains(data, []byte("\n\t")) && bytes.Contains(data, []byte("\n ")) {
			return nil, fmt.Errorf("%w; the file indents with both tabs and spaces, and a tab counts as four", f.syntaxError(err))
		} else if err != nil {
			return nil, f.syntaxError(err)
		}
		switch top := doc.Content[0]; {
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
	version := Version
	if err := f.Take("version", &version); err != nil {
		return nil, err
	}
	if version != Version {
		return nil, f.Fault("version", fmt.Errorf("this release reads format version %d, not %d", Version, version))
	}
	return f, nil
}

var (
	// typographic undoes what word processors and web pages do to YAML.
	typographic = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "", "−", "-", "\r\n", "\n", "\r", "\n")
	curlyValue  = regexp.MustCompile(`(?m)((?:^|[-:,\[{])[ \t]*)(?:[“„]([^“”"\n]*)[”“]|‘([^’"\n]*)’)`)
	// bareRow is a row of a Formula board without its quotes.
	bareRow   = regexp.MustCompile(`(?m)(?:[,\[]|^[ \t]*-?)[ \t]*(#[.#^1-9]{0,6}[.^][.#^1-9]{0,5}#)[ \t]*(?:[,\]]|$)`)
	tabIndent = regexp.MustCompile(`(?m)^\t+`)
)

// unicodeText turns a file, in the encoding that an editor saved it in, into UTF-8.
func unicodeText(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[1] == 0:
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0:
		data, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	return strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
}

func plainText(data []byte) string {
	text := typographic.Replace(unicodeText(data))
	text = curlyValue.ReplaceAllString(text, `$1"$2$3"`)
	return tabIndent.ReplaceAllStringFunc(text, func(tabs string) string { return strings.Repeat("    ", len(tabs)) })
}

var syntaxLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

func (f *File) syntaxError(err error) error {
	line, cause := 1, err.Error()
	if m := syntaxLine.FindStringSubmatch(cause); m != nil {
		line, _ = strconv.Atoi(m[1])
		cause = m[2]
	}
	return f.errorAt(max(line, 1), "not valid YAML: %s", cause)
}

func (f *File) errorAt(line int, format string, args ...any) error {
	return fault.Inputf("%s:%d: %w", f.name, line, fmt.Errorf(format, args...))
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
		return fault.Inputf("%s: %w", f.name, err)
	}
	return nil
}
