package web

import (
	"net/http"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestABackupBringsRacesAndFilesToAnotherDeviceAndLosesNothingThere(t *testing.T) {
	phone, laptop := serving(t, t.TempDir(), ""), serving(t, t.TempDir(), "")
	get[own](t, phone, "POST /api/own/heat/ruleset?name=house.yaml", "boost_cost: 2")
	path, state := started(t, phone, orderFor(`"rules": ["own:house.yaml"],`, "human", "legend"))
	backup := func() string { return string(want.Must(phone.exportAll(nil)).(download).data) }
	early := backup()
	want.Equal(t, "the first import", get[imported](t, laptop, "POST /api/backup", early).Added, 2)

	later := get[live.State](t, laptop, "POST "+path+"/moves", moveOf(&state, 0))
	want.Equal(t, "an import of an earlier state", get[imported](t, laptop, "POST /api/backup", early), imported{Known: 2, Differing: []string{}})
	get[any](t, phone, "POST "+path+"/moves", moveOf(&state, 1))
	want.Equal(t, "races that went another way", len(get[imported](t, laptop, "POST /api/backup", backup()).Differing), 1)
	want.Equal(t, "the race here", stateOf(t, laptop, path).Cars, later.Cars)

	status, text := laptop.ask("POST /api/backup?name=cut.zip", early[:len(early)/2])
	want.Equal(t, text, status, http.StatusBadRequest)
}

func TestAChangeThatIsSentAgainIsMadeOnce(t *testing.T) {
	s := serving(t, t.TempDir(), "")
	path, state := started(t, s, orderFor("", "human", "legend"))
	for range 2 {
		status, text := s.ask("POST "+path+"/moves", moveOf(&state, 0), "Idempotency-Key", "one")
		want.Equal(t, text, status, http.StatusOK)
	}
	want.Equal(t, "the revision", stateOf(t, s, path).Revision, state.Revision+1)
}
