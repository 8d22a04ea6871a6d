package utf8text_test

import (
	"testing"

	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAByteOrderMarkIsHeeded(t *testing.T) {
	for _, saved := range []string{"Cô\n", "\ufeffCô\n", "\xff\xfeC\x00\xf4\x00\n\x00", "\xfe\xff\x00C\x00\xf4\x00\n"} {
		want.Equal(t, "the text", want.Must(utf8text.Decode("mine", []byte(saved))), "Cô\n")
	}
}

func TestNoOtherEncodingIsGuessed(t *testing.T) {
	for saved, place := range map[string]string{"Côte\n# caf\xe9\n": "mine:2:", "\ufeffa\r\nb\r\n\xff": "mine:3:", "a\x00:\x00": "mine:1:"} {
		_, err := utf8text.Decode("mine", []byte(saved))
		want.Error(t, err, place, "save it with the encoding UTF-8")
	}
}
