//go:build unix

package safefile_test

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0))
	for umask, mode := range map[int]fs.FileMode{0o077: 0o600, 0o002: 0o664} {
		syscall.Umask(umask)
		want.NoError(t, safefile.Write(mode.String(), nil))
		want.Equal(t, "a new file's mode", want.Must(os.Stat(mode.String())).Mode(), mode)
		syscall.Umask(0o022)
		want.NoError(t, safefile.Write(mode.String(), []byte("again")))
		want.Equal(t, "a replaced file's mode", want.Must(os.Stat(mode.String())).Mode(), mode)
	}
}

func TestWriteGoesThroughSymlinks(t *testing.T) {
	t.Chdir(t.TempDir())
	want.NoError(t, os.MkdirAll("store/links", 0o755))
	for link, target := range map[string]string{"shortcut": "store/links", "store/links/deck": "../real", "deck": "shortcut/deck", "loop": "loop"} {
		want.NoError(t, os.Symlink(target, link))
	}
	for _, text := range []string{"while the link dangles", "and once it does not"} {
		want.NoError(t, safefile.Write("deck", []byte(text)))
		want.Equal(t, "the file", string(want.Must(os.ReadFile("store/real"))), text)
		want.Equal(t, "the link", want.Must(os.Readlink("deck")), "shortcut/deck")
	}
	want.Error(t, safefile.Write("loop", nil), "loop: its symlinks go round")
}

func TestWriteFeedsAPipe(t *testing.T) {
	t.Chdir(t.TempDir())
	want.NoError(t, syscall.Mkfifo("pipe", 0o600))
	done := make(chan error)
	go func() { done <- safefile.Write("pipe", []byte("text")) }()
	want.Equal(t, "what came through", string(want.Must(os.ReadFile("pipe"))), "text")
	want.NoError(t, <-done)
	want.Equal(t, "the kind of file", want.Must(os.Stat("pipe")).Mode().Type(), fs.ModeNamedPipe)
}

func TestCheckWritableAgreesWithWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	longest := strings.Repeat("x", 255)
	want.NoError(t, safefile.CheckWritable(longest))
	want.Equal(t, "files left by the check", want.Must(os.ReadDir(".")), "[]")
	want.NoError(t, safefile.Write(longest, nil))
	want.Error(t, safefile.CheckWritable(longest+"x"), "cannot be written: file name too long")
	want.Error(t, safefile.CheckWritable(longest+"/deck"), "cannot be written: not a directory")
	if os.Getuid() != 0 { // root may write anywhere
		want.NoError(t, os.Mkdir("locked", 0o555))
		want.Error(t, safefile.CheckWritable("locked/deck"), "locked/deck cannot be written: permission denied")
	}
}
