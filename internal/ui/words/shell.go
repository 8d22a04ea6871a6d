package words

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"
)

var harmless = regexp.MustCompile(`^[\w./,+:@-][\w./,+:=@-]*$`)

// Shell quotes text as one word of a command that people paste into their system's shell.
// Control characters are spelled out, so that they neither get lost nor steer the terminal.
func Shell(text string) string {
	if runtime.GOOS == "windows" {
		return windowsShell(text)
	}
	if harmless.MatchString(text) {
		return text
	}
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) {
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
