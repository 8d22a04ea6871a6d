package train

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/pitwall-rl/pitwall/train/internal/tensorboard"
	"github.com/pitwall-rl/pitwall/train/metrics"
)

// metricsLog writes metrics.csv, with a row for each update, and the same figures for TensorBoard.
type metricsLog struct {
	table, events *os.File
	csv           *csv.Writer
	against       []string
	lastEvent     time.Time
}

// openLog keeps the first so many bytes of a file, and returns how many it had of those.
func openLog(path string, keep int64) (file *os.File, kept int64, err error) {
	if file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, 0, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if keep = min(keep, size); err == nil {
		err = file.Truncate(keep)
	}
	if err == nil {
		_, err = file.Seek(keep, io.SeekStart)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, keep, nil
}

// openMetrics keeps the figures up to the last save. A resumed run makes the later ones again.
func openMetrics(f *folder, saved record, steps int64, against []string) (*metricsLog, error) {
	table, rows, err := openLog(f.path(metricsFile), saved.MetricsBytes)
	if err != nil {
		return nil, err
	}
	events, err := tensorboard.Create(f.dir, time.Now(), steps)
	if err != nil {
		return nil, errors.Join(err, table.Close())
	}
	m := &metricsLog{table: table, events: events, csv: csv.NewWriter(table), against: against}
	if rows == 0 {
		err = m.csv.Write(m.header())
	}
	m.csv.Flush()
	err = cmp.Or(err, m.csv.Error())
	if err != nil {
		return nil, errors.Join(err, m.close())
	}
	return m, nil
}

func (m *metricsLog) header() []string {
	header := []string{
		"update", "steps", "seconds", "learning_rate", "entropy_weight", "policy_loss", "value_loss",
		"entropy", "kl", "clipped", "gradient_norm", "races", "truncated", "mean_rounds",
	}
	// Each name follows a fixed word, so a spreadsheet never takes one for a formula.
	for _, name := range m.against {
		if !isAlone(name) {
			header = append(header, "win_rate_"+name)
		}
		header = append(header, "rounds_"+name)
	}
	return header
}

func (m *metricsLog) add(s *session, spent float64, seen tally, scores []Verdict) error {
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
		if !isAlone(name) {
			mean(v.WinRate, scored)
		}
		mean(v.MeanRounds, scored)
	}
	if err := m.csv.Write(row); err != nil {
		return err
	}
	if m.csv.Flush(); m.csv.Error() != nil || len(scores) == 0 && time.Since(m.lastEvent) < eventGap {
		return m.csv.Error()
	}
	return m.addEvent(s, row)
}

// eventGap keeps the events of a night's run to a size that TensorBoard loads quickly.
const eventGap = time.Second

func (m *metricsLog) addEvent(s *session, row []string) error {
	scalars := []tensorboard.Scalar{{Tag: metrics.Speed, Value: float64(s.steps) / s.Seconds}}
	for i, name := range m.header() {
		if value, err := strconv.ParseFloat(row[i], 64); err == nil && name != "steps" {
			scalars = append(scalars, tensorboard.Scalar{Tag: name, Value: value})
		}
	}
	m.lastEvent = time.Now()
	_, err := m.events.Write(tensorboard.Record(m.lastEvent, s.steps, scalars))
	return err
}

// sync puts the figures on the disk, and returns the size of the table.
func (m *metricsLog) sync() (int64, error) {
	if err := errors.Join(m.table.Sync(), m.events.Sync()); err != nil {
		return 0, err
	}
	return m.table.Seek(0, io.SeekCurrent)
}

func (m *metricsLog) close() error { return errors.Join(m.table.Close(), m.events.Close()) }
