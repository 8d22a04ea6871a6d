// Package utf8text turns the bytes that people and their programs give into text.
package utf8text

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/pitwall-rl/pitwall/internal/input"
)

// ErrNotUTF8 is the cause given for a line that is not [Valid].
var ErrNotUTF8 = errors.New("the text is not UTF-8: save it with the encoding UTF-8")

// NewReader heeds and drops a byte-order mark, of UTF-8 or UTF-16. Without one, the bytes pass as they are.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Valid reports whether a line from [NewReader] is text: UTF-8, with no NUL.
func Valid(line []byte) bool { return utf8.Valid(line) && bytes.IndexByte(line, 0) < 0 }

// Decode returns a whole file's text, or else bad input worded as "name:line: cause".
func Decode(name string, data []byte) (string, error) {
	text, err := io.ReadAll(NewReader(bytes.NewReader(data)))
	if err != nil {
		return "", input.Errorf("%s: %w", name, err)
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !Valid(line) {
			return "", input.Errorf("%s:%d: %w", name, number, ErrNotUTF8)
		}
	}
	return string(text), nil
}
