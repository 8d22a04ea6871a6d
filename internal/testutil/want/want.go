// Package want holds the assertions that the tests share.
package want

import (
	"bytes"
	stdcmp "cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/pitwall-rl/pitwall/internal/input"
)

// Equal fails a test unless two values print alike, so that an int8 equals an int. Of long ones it shows a diff.
func Equal(t testing.TB, what string, got, want any) {
	t.Helper()
	const short, mostShown = 160, 4000
	switch got, want := text(got), text(want); {
	case got == want:
	case len(got)+len(want) < short:
		t.Errorf("%s: got %s, want %s", what, got, want)
	default:
		t.Errorf("%s differs (-want +got):\n%.*s", what, mostShown, cmp.Diff(want, got))
	}
}

func text(value any) string {
	if data, ok := value.([]byte); ok && utf8.Valid(data) && bytes.ContainsRune(data, '\n') {
		return string(data)
	}
	return fmt.Sprint(value)
}

// Differ fails a test if two values print alike.
func Differ(t testing.TB, what string, got, other any) {
	t.Helper()
	if text(got) == text(other) {
		t.Errorf("%s: both are %.200s", what, text(got))
	}
}

// Above fails a test unless a figure is more than a bound.
func Above[T stdcmp.Ordered](t testing.TB, what string, got, bound T) {
	t.Helper()
	if holds := got > bound; !holds {
		t.Errorf("%s: got %v, want more than %v", what, got, bound)
	}
}

// Below fails a test unless a figure is less than a bound.
func Below[T stdcmp.Ordered](t testing.TB, what string, got, bound T) {
	t.Helper()
	if holds := got < bound; !holds {
		t.Errorf("%s: got %v, want less than %v", what, got, bound)
	}
}

// AtLeast fails a test if a figure is less than a bound.
func AtLeast[T stdcmp.Ordered](t testing.TB, what string, got, bound T) {
	t.Helper()
	if holds := got >= bound; !holds {
		t.Errorf("%s: got %v, want at least %v", what, got, bound)
	}
}

// Contains fails a test unless a text holds a part.
func Contains(t testing.TB, what, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%s: %q is not in %.2000q", what, part, text)
	}
}

// Lacks fails a test if a text holds a part.
func Lacks(t testing.TB, what, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("%s: %q is in %.2000q", what, part, text)
	}
}

// NotIn fails a test if a list holds a value.
func NotIn[T comparable](t testing.TB, what string, list []T, value T) {
	t.Helper()
	if slices.Contains(list, value) {
		t.Errorf("%s: %v is in %v", what, value, list)
	}
}

// Is fails a test unless an error wraps another.
func Is(t testing.TB, what string, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Errorf("%s: got error %v, want %v", what, err, target)
	}
}

// BadInput fails a test unless an error is marked as the user's.
func BadInput(t testing.TB, what string, err error) {
	t.Helper()
	if !input.IsBad(err) {
		t.Errorf("%s: got error %v, want one marked as bad input", what, err)
	}
}

// NoError stops a test at an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must returns a value, and panics at an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Error fails a test unless there is an error of one line that holds each of some words.
func Error(t testing.TB, err error, words ...string) {
	t.Helper()
	if err == nil || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %v, want one line with %q", err, words)
		return
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("the error %q lacks %q", err, word)
		}
	}
}
