package words

import (
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAWordForWindows(t *testing.T) {
	for text, word := range map[string]string{
		`C:\runs\mine`: `C:\runs\mine`, `my run`: `"my run"`, `my run\`: `"my run/"`, `a,b&c`: `"a,b&c"`, `it's`: `"it's"`, `@a`: `"@a"`,
		`$HOME's`: `'$HOME''s'`, `%PATH%`: `'%PATH%'`, "": `""`,
	} {
		want.Equal(t, text, windowsShell(text), word)
	}
}
