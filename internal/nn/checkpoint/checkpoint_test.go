package checkpoint

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/safetensors"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func sample(t testing.TB) (*Checkpoint, string) {
	t.Helper()
	c := &Checkpoint{"heat", "heat-v1", "seed: 1\n", 99, nn.NewWeights(nn.Shape{Inputs: 3, Hidden: []int{2, 5}, Tags: [8]int{1, 2}}), nil}
	c.Weights.Randomize(1)
	path := filepath.Join(t.TempDir(), Latest)
	want.NoError(t, c.Save(path))
	return c, path
}

func TestRoundTripInPyTorchsLayout(t *testing.T) {
	c, path := sample(t)
	if loaded := want.Must(Load(filepath.Dir(path))); !reflect.DeepEqual(loaded, c) {
		t.Errorf("got %+v, want %+v", loaded, c)
	}
	data := want.Must(os.ReadFile(path))
	matrix, m := want.Must(safetensors.Decode(data)).Tensors["hidden.0.weight"], c.Weights.Hidden[0].Matrix
	want.Equal(t, "a row for each output", matrix, safetensors.Tensor{Shape: []int{2, 3}, Data: []float32{m[0], m[2], m[4], m[1], m[3], m[5]}})
	want.Equal(t, "the header's length modulo 8", binary.LittleEndian.Uint64(data)%8, 0)
}

func TestResidualBlocksAreStoredAsVersion2(t *testing.T) {
	stored := want.Must(os.ReadFile("testdata/version-2.safetensors"))
	c, path := want.Must(Decode("stored", stored)), filepath.Join(t.TempDir(), Latest)
	want.Equal(t, "the shape", c.Weights.Shape, nn.Shape{Inputs: 3, Hidden: []int{4}, Blocks: 2, Tags: [8]int{1, 2}})
	want.NoError(t, c.Save(path))
	file := want.Must(safetensors.Decode(want.Must(os.ReadFile(path))))
	want.Equal(t, "saved again", file, want.Must(safetensors.Decode(stored)))
	want.Equal(t, "the version", file.Metadata["version"], "2")
}

func refuses(t *testing.T, path string, data []byte, words ...string) {
	t.Helper()
	want.NoError(t, os.WriteFile(path, data, 0o644))
	_, err := Load(path)
	want.Error(t, err, append(words, path)...)
	want.BadInput(t, "bad input", err)
}

func TestEveryCutAndEveryFlippedByteIsRefusedOrHarmless(t *testing.T) {
	c, path := sample(t)
	good := want.Must(os.ReadFile(path))
	for i := range good {
		refuses(t, path, good[:i])
		flipped := slices.Clone(good)
		flipped[i] ^= 1 << (i % 8)
		want.NoError(t, os.WriteFile(path, flipped, 0o644))
		// JSON keys match in either letter case, so a few flips change nothing.
		if loaded, err := Load(path); !input.IsBad(err) && !reflect.DeepEqual(loaded, c) {
			t.Fatalf("a flip in byte %d gave %+v, %v", i, loaded, err)
		}
	}
	refuses(t, path, append(good, 0), "checksum")
	refuses(t, path, slices.Concat(bytes.Repeat([]byte{0xff}, 8), good[8:]), "cut short")
}

func TestForeignAndFalseFilesAreRefusedByName(t *testing.T) {
	_, path := sample(t)
	good := want.Must(os.ReadFile(path))
	for cause, change := range map[string]func(f safetensors.File){
		`format version "3"`:     func(f safetensors.File) { f.Metadata["version"] = "3" },
		`holds a "pitwall-run"`:  func(f safetensors.File) { f.Metadata["format"] = "pitwall-run" },
		"shape does not match":   func(f safetensors.File) { f.Metadata["network"] = `{"inputs":900000000,"hidden":[900000000]}` },
		"head is missing":        func(f safetensors.File) { delete(f.Tensors, "head.bias") },
		"is not a finite number": func(f safetensors.File) { f.Tensors["head.bias"].Data[0] = float32(math.NaN()) },
	} {
		f := want.Must(safetensors.Decode(good))
		change(f)
		refuses(t, path, want.Must(f.Encode()), cause)
	}
	refuses(t, path, []byte("\x02\x00\x00\x00\x00\x00\x00\x00{}"), "not one of Pitwall's")
	refuses(t, path, []byte("game: heat\nlaps: 3\n"), "not a safetensors file")
}

func FuzzDecode(f *testing.F) {
	_, path := sample(f)
	f.Add(want.Must(os.ReadFile(path)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := safetensors.Decode(data); err == nil {
			if _, err := safetensors.Decode(want.Must(file.Encode())); err != nil {
				t.Errorf("what was read cannot be written and read again: %v", err)
			}
		}
	})
}

// FuzzShape signs each file afresh, to get past the checksum.
func FuzzShape(f *testing.F) {
	_, path := sample(f)
	file := want.Must(safetensors.Decode(want.Must(os.ReadFile(path))))
	f.Add(file.Metadata["network"])
	f.Fuzz(func(t *testing.T, network string) {
		file.Metadata["network"] = network
		data := want.Must(file.Encode())
		if c, err := Decode("mine", data); err != nil {
			want.Error(t, err, "mine")
		} else if len(c.Weights.All) > len(data) {
			t.Errorf("%d bytes make %d weights", len(data), len(c.Weights.All))
		}
	})
}
