// Package layout helps an encoding declare its features and tags.
package layout

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/pitwall-rl/pitwall/env/encoding"
)

// Features lists the fields of a struct of int8s, and of arrays and structs of
// them. The tag per:"n" divides a feature by n, and of:"a b" names an array's entries.
func Features[S any]() []encoding.Feature { return fields(reflect.TypeFor[S]()) }

var wordStart = regexp.MustCompile(`\B[A-Z]`)

func fields(t reflect.Type) (features []encoding.Feature) {
	for field := range t.Fields() {
		if field.Type.Kind() == reflect.Struct {
			features = append(features, fields(field.Type)...)
			continue
		}
		name := strings.ToLower(wordStart.ReplaceAllString(field.Name, "_$0"))
		per, _ := strconv.Atoi(field.Tag.Get("per"))
		scale := 1 / float32(max(per, 1))
		if field.Type.Kind() == reflect.Int8 {
			features = append(features, encoding.Feature{Name: name, Scale: scale})
			continue
		}
		labels := strings.Fields(field.Tag.Get("of"))
		for i := range field.Type.Len() {
			label := strconv.Itoa(i + 1)
			if len(labels) > 0 {
				label = labels[i]
			}
			features = append(features, encoding.Feature{Name: name + "_" + label, Scale: scale})
		}
	}
	return features
}

// Over returns the struct of [Features] that lies over a slice, so that an encoder writes by name.
func Over[S any](features []int8) *S {
	var s *S
	_ = features[unsafe.Sizeof(*s)-1]
	return (*S)(unsafe.Pointer(unsafe.SliceData(features)))
}

// Flag is 1 for true and 0 for false.
func Flag(b bool) int8 {
	if b {
		return 1
	}
	return 0
}

// Clip brings a number within -limit to limit, where limit is at most 127.
func Clip(n, limit int) int8 { return int8(max(-limit, min(n, limit))) }

// A Vocabulary collects the tags of an encoding.
type Vocabulary [encoding.Columns]encoding.Column

// Clone returns a copy that can be added to.
func (v Vocabulary) Clone() Vocabulary {
	for i := range v {
		v[i].Values = slices.Clone(v[i].Values)
	}
	return v
}

// Tag returns the tag of a column that has a name, adding it if it is new.
func (v *Vocabulary) Tag(column int, name string) encoding.Tags {
	values := &v[column].Values
	if !slices.Contains(*values, name) {
		*values = append(*values, name)
	}
	if len(*values) > 255 {
		panic("layout: over 255 tags in the column " + v[column].Name)
	}
	return encoding.Tags(1+slices.Index(*values, name)) << (8 * column)
}

// Range adds a tag to a column for each number from low to high. The format names it.
func (v *Vocabulary) Range(column int, format string, low, high int) Range {
	r := Range{unit: 1 << (8 * column), low: low, high: high}
	r.first = v.Tag(column, fmt.Sprintf(format, low))
	for n := low + 1; n <= high; n++ {
		v.Tag(column, fmt.Sprintf(format, n))
	}
	return r
}

// A Range is a run of tags for consecutive numbers.
type Range struct {
	first, unit encoding.Tags
	low, high   int
}

// Of returns the tag of a number. The tags at the ends stand for all beyond them.
func (r *Range) Of(n int) encoding.Tags {
	return r.first + encoding.Tags(max(0, min(n, r.high)-r.low))*r.unit
}
