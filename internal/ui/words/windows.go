package words

import (
	"regexp"
	"strings"
)

var harmlessOnWindows = regexp.MustCompile(`^[\w./\\][\w./\\+:-]*$`)

// windowsShell quotes text for both cmd.exe and PowerShell or, where no quoting suits both, for PowerShell.
func windowsShell(text string) string {
	switch {
	case harmlessOnWindows.MatchString(text):
		return text
	case !strings.ContainsAny(text, "$`%\"“”„"):
		// A backslash before the closing quote would escape it, and a path takes a slash as well.
		if folder, ok := strings.CutSuffix(text, `\`); ok {
			text = folder + "/"
		}
		return `"` + text + `"`
	}
	// PowerShell takes curly quotes for straight ones.
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(text) + "'"
}
