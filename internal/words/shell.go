package words

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var harmless = regexp.MustCompile(`^[\w./,+:@-][\w./,+:=@-]*$`)

// Shell quotes text as one word of a command that people paste into a POSIX shell.
// Control characters are spelled out, so that they neither get lost nor steer the terminal.
func Shell(text string) string {
	if harmless.MatchString(text) {
		return text
	}
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	word := []byte("$'")
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			word = fmt.Appendf(word, `\%03o`, b)
		} else {
			word = append(word, b)
		}
	}
	return string(word) + "'"
}
