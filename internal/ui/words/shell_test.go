package words

import (
	"os/exec"
	"runtime"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAShellReadsAWordBack(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("no POSIX shell")
	}
	for _, text := range []string{"runs/mine", "", "my study", "it's", "$HOME `id` *", "~", "#1", "Côte 鈴鹿", "C\xf4te", "a\tb\n'c'\\1\x1b"} {
		want.Equal(t, Shell(text), string(want.Must(exec.CommandContext(t.Context(), bash, "-c", "printf %s "+Shell(text)).Output())), text)
	}
}
