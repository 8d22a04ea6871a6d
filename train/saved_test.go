package train

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/nn/safetensors"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/train/internal/tensorboard"
)

func TestTheStatesHeaderDoesNotGrowWithItsRaces(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	r.Races, r.Steps, r.Garage, r.Weather = 512, 2048, []string{"mixed"}, []bool{true}
	run(t, r, Options{Dir: dir})
	state := []byte(read(dir, stateFile))
	if header := binary.LittleEndian.Uint64(state); header > 4000 || len(state) < 2e6 {
		t.Errorf("the header is %d bytes of %d", header, len(state))
	}

	file := want.Must(safetensors.Decode(state))
	file.Metadata["version"] = "3"
	write(t, dir, stateFile, string(want.Must(file.Encode())))
	_, err := Run(t.Context(), r, Options{Dir: dir, Resume: true})
	want.Error(t, err, `format version "3"`)
}

func TestAStateLargerThanAnyCheckpointIsRead(t *testing.T) {
	path := write(t, t.TempDir(), stateFile, "")
	want.NoError(t, os.Truncate(path, 260<<20))
	_, _, err := readState(path)
	want.Error(t, err, "not a safetensors file") // and not a limit on its size
}

func TestEventFilesAreNeverCutOrReused(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	events := func() (names []string) {
		for _, e := range want.Must(os.ReadDir(dir)) {
			if tensorboard.IsFile(e.Name()) {
				names = append(names, e.Name())
			}
		}
		return names
	}
	r.Steps = 2048
	run(t, r, Options{Dir: dir})
	// A kill leaves events past the last save, and the clock may be set back.
	const first = "events.out.tfevents.9000000000000000.pitwall"
	text := read(dir, events()[0]) + strings.Repeat("more", 9)
	want.NoError(t, os.Remove(filepath.Join(dir, events()[0])))
	write(t, dir, first, text)

	r.Steps = 3072
	run(t, r, Options{Dir: dir, Resume: true})
	want.Equal(t, "after a resume", events(), []string{first, "events.out.tfevents.9000000000000001.pitwall"})
	want.Equal(t, "the first file", read(dir, first), text)
	run(t, r, Options{Dir: dir, Force: true})
	want.Equal(t, "after --force", events()[2:], []string{"events.out.tfevents.9000000000000002.pitwall"})
	want.Equal(t, "the old run's events", read(dir, events()[0])+read(dir, events()[1]), "")
}
