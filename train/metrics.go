package train

import (
	"encoding/csv"
	"errors"
	"io"
	"os"
	"strconv"

	"github.com/pitwall-rl/pitwall/internal/suggest"
)

// metrics writes metrics.csv: a row for each update.
type metrics struct {
	file    *os.File
	csv     *csv.Writer
	against []string
}

// openMetrics keeps the first so many bytes of the file: the rows up to the last
// save. A resumed run makes the later ones again.
func openMetrics(path string, keep int64, against []string) (*metrics, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if keep = min(keep, size); err == nil {
		err = file.Truncate(keep)
	}
	if err == nil {
		_, err = file.Seek(keep, io.SeekStart)
	}
	m := &metrics{file, csv.NewWriter(file), against}
	if err == nil && keep == 0 {
		err = m.csv.Write(m.header())
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return m, nil
}

func (m *metrics) header() []string {
	header := []string{
		"update", "steps", "seconds", "learning_rate", "entropy_weight", "policy_loss", "value_loss",
		"entropy", "kl", "clipped", "gradient_norm", "races", "truncated", "mean_rounds",
	}
	// Each name follows a fixed word, so a spreadsheet never takes one for a formula.
	for _, name := range m.against {
		if suggest.Fold(name) != Alone {
			header = append(header, "win_rate_"+name)
		}
		header = append(header, "rounds_"+name)
	}
	return header
}

func (m *metrics) add(s *session, spent float64, seen tally, scores []Verdict) error {
	rate, entropy := s.recipe.schedule(spent)
	row, loss := []string{strconv.FormatInt(s.updates, 10), strconv.FormatInt(s.steps, 10), strconv.FormatFloat(s.Seconds, 'f', 3, 64)}, seen.loss
	mean := func(sum, count float64) {
		cell := ""
		if count > 0 {
			cell = strconv.FormatFloat(sum/count, 'g', 6, 64)
		}
		row = append(row, cell)
	}
	mean(rate, 1)
	mean(entropy, 1)
	for _, sum := range []float64{loss.Policy, loss.Value, loss.Entropy, loss.KL, loss.Clipped} {
		mean(sum, loss.Rows)
	}
	mean(seen.norms, seen.optimiserSteps)
	mean(float64(seen.races), 1)
	mean(float64(seen.truncated), 1)
	mean(seen.rounds, seen.cars)
	for i, name := range m.against {
		var (
			v      Verdict
			scored float64
		)
		if len(scores) > 0 {
			v, scored = scores[i], 1
		}
		if suggest.Fold(name) != Alone {
			mean(v.WinRate, scored)
		}
		mean(v.MeanRounds, scored)
	}
	if err := m.csv.Write(row); err != nil {
		return err
	}
	m.csv.Flush()
	return m.csv.Error()
}

// sync puts the rows on the disk, and returns their size.
func (m *metrics) sync() (int64, error) {
	if err := m.file.Sync(); err != nil {
		return 0, err
	}
	return m.file.Seek(0, io.SeekCurrent)
}

func (m *metrics) close() error { return m.file.Close() }
