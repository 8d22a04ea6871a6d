// Package checkpoint stores a policy network in a safetensors file.
package checkpoint

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/coverage"
	"github.com/pitwall-rl/pitwall/internal/nn/safetensors"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const (
	format = "pitwall-checkpoint"
	// version is that of checkpoints, and of all else in a run folder that [Open] reads.
	version = "1"
	// blocksVersion is that of checkpoints with residual blocks or auxiliary outputs, of which a reader of version 1 knows nothing.
	blocksVersion = "2"

	// Latest is the checkpoint that a run folder stands for.
	Latest = "latest.safetensors"

	maxBytes = 256 << 20
)

// A Checkpoint is a trained policy.
type Checkpoint struct {
	Game     string
	Encoding string
	Recipe   string // the YAML that trained it
	Steps    int64
	Weights  *nn.Weights
	// TrainedOn covers its own run and those that it started from. It is nil if the file does not say.
	TrainedOn *coverage.Record
}

// Save writes a checkpoint, atomically.
func (c *Checkpoint) Save(path string) error {
	shape, err := json.Marshal(c.Weights.Shape)
	if err != nil {
		return err
	}
	file := safetensors.File{Tensors: map[string]safetensors.Tensor{}, Metadata: map[string]string{
		"game": c.Game, "encoding": c.Encoding, "network": string(shape), "recipe": c.Recipe, "steps": strconv.FormatInt(c.Steps, 10),
	}}
	if c.TrainedOn != nil {
		record, err := json.Marshal(c.TrainedOn)
		if err != nil {
			return err
		}
		file.Metadata["trained_on"] = string(record)
	}
	PutWeights(file, "", c.Weights)
	return write(path, format, c.Version(), file)
}

// Version is that of its file: the oldest that can hold it.
func (c *Checkpoint) Version() string {
	if s := c.Weights.Shape; s.Blocks+s.Auxiliary > 0 {
		return blocksVersion
	}
	return version
}

// Read returns the bytes of a checkpoint file, or of a run folder's latest, and their path.
func Read(fileOrFolder string) (data []byte, path string, err error) {
	path = fileOrFolder
	if safefile.IsFolder(path) {
		path = filepath.Join(path, Latest)
	}
	data, err = safefile.Read(path, maxBytes)
	return data, path, err
}

// Load reads and decodes a checkpoint file, or a run folder's latest.
func Load(fileOrFolder string) (*Checkpoint, error) {
	data, path, err := Read(fileOrFolder)
	if err != nil {
		return nil, err
	}
	return Decode(path, data)
}

// Decode reads a checkpoint's bytes. Errors call it by a path.
func Decode(path string, data []byte) (*Checkpoint, error) {
	file, err := decode(path, format, data, version, blocksVersion)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{Game: file.Metadata["game"], Encoding: file.Metadata["encoding"], Recipe: file.Metadata["recipe"]}
	c.Steps, _ = strconv.ParseInt(file.Metadata["steps"], 10, 64) // only ever shown
	if record, ok := file.Metadata["trained_on"]; ok && json.Unmarshal([]byte(record), &c.TrainedOn) != nil {
		return nil, input.Errorf("%s: its record of what it trained on is damaged", path)
	}
	var shape nn.Shape
	if json.Unmarshal([]byte(file.Metadata["network"]), &shape) != nil || !plausible(shape, file) {
		return nil, input.Errorf("%s: the network's shape does not match the tensors", path)
	}
	c.Weights = nn.NewWeights(shape)
	if err := GetWeights(file, "", c.Weights); err != nil {
		return nil, input.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// plausible keeps a false shape from causing an allocation much larger than the file.
func plausible(s nn.Shape, file safetensors.File) bool {
	if !s.Valid() {
		return false
	}
	spare := 0.0
	for _, t := range file.Tensors {
		spare += float64(len(t.Data))
	}
	for _, l := range s.Layers() {
		rows, columns := l.Dims()
		spare -= float64(rows) * float64(columns)
	}
	return spare >= 0
}

// Fit returns a series in the encoding that the policy reads, or says why it cannot race there.
func (c *Checkpoint) Fit(series *env.Series) (*env.Series, error) {
	if game := series.Spec().Game; c.Game != game {
		return nil, fmt.Errorf("it drives %s, but the game is %s", c.Game, game)
	}
	series, err := series.WithEncoding(cmp.Or(c.Encoding, "none"))
	if err != nil {
		return nil, fmt.Errorf("train one for these races, since %w", err)
	}
	if have, want := c.Weights.Shape, nn.ShapeFor(series.Encoding(), nil); have.Inputs != want.Inputs || have.Tags != want.Tags {
		return nil, fmt.Errorf("its network does not have the inputs and outputs of %s", c.Encoding)
	}
	return series, nil
}

// Write stamps a file with a format and the version, and stores it.
func Write(path, format string, file safetensors.File) error {
	return write(path, format, version, file)
}

func write(path, format, version string, file safetensors.File) error {
	file.Metadata["format"], file.Metadata["version"] = format, version
	data, err := file.Encode()
	if err != nil {
		return err
	}
	return safefile.Write(path, data)
}

// Open reads a file that Write stored with the same format.
func Open(path, format string) (safetensors.File, error) {
	data, err := safefile.Read(path, maxBytes)
	if err != nil {
		return safetensors.File{}, err
	}
	return decode(path, format, data, version)
}

func decode(path, format string, data []byte, versions ...string) (safetensors.File, error) {
	file, err := safetensors.Decode(data)
	switch {
	case err != nil:
	case file.Metadata["format"] != format:
		err = fmt.Errorf("it holds a %q, not a %q", file.Metadata["format"], format)
	case !slices.Contains(versions, file.Metadata["version"]):
		err = fmt.Errorf("it has format version %q, and this release reads %s", file.Metadata["version"], strings.Join(versions, " and "))
	default:
		return file, nil
	}
	return file, input.Errorf("%s cannot be read: %w", path, err)
}

// PutWeights adds weights to a file as PyTorch keeps them: under its names, here
// with a prefix, and each matrix with a row for each output.
func PutWeights(file safetensors.File, prefix string, w *nn.Weights) {
	for _, l := range w.Layers {
		matrix := slices.Clone(l.Matrix)
		if l.Kind != nn.Head {
			simd.Best().Transpose(matrix, l.Matrix, l.Inputs, l.Outputs)
		}
		file.Tensors[prefix+l.Name+".weight"] = safetensors.Tensor{Shape: []int{l.Outputs, l.Inputs}, Data: matrix}
		file.Tensors[prefix+l.Name+".bias"] = safetensors.Tensor{Shape: []int{l.Outputs}, Data: l.Bias}
	}
}

// GetWeights fills weights from what PutWeights added.
func GetWeights(file safetensors.File, prefix string, w *nn.Weights) error {
	for _, l := range w.Layers {
		matrix, bias := file.Tensors[prefix+l.Name+".weight"], file.Tensors[prefix+l.Name+".bias"]
		if !slices.Equal(matrix.Shape, []int{l.Outputs, l.Inputs}) || !slices.Equal(bias.Shape, []int{l.Outputs}) {
			return fmt.Errorf("the layer %s is missing, or is not %d by %d", prefix+l.Name, l.Outputs, l.Inputs)
		}
		copy(l.Bias, bias.Data)
		if copy(l.Matrix, matrix.Data); l.Kind != nn.Head {
			simd.Best().Transpose(l.Matrix, matrix.Data, l.Outputs, l.Inputs)
		}
	}
	if slices.ContainsFunc(w.All, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }) {
		return errors.New("a weight is not a finite number")
	}
	return nil
}
