package web

import (
	"net/http"
	"slices"
	"sync"
)

// repeats keeps the latest answers to changes by their Idempotency-Key, so that a page whose
// answer was lost can ask again, and the change is made once.
type repeats struct {
	mu     sync.Mutex
	latest []*repeat
}

type repeat struct {
	key    string
	answer func() (any, error)
}

func (all *repeats) once(handle handler) handler {
	const most, longestKey = 256, 64
	return func(r *http.Request) (any, error) {
		key := r.Header.Get("Idempotency-Key")
		if key == "" || len(key) > longestKey || r.Method == http.MethodGet {
			return handle(r)
		}
		key += " " + r.Method + " " + r.URL.Path
		all.mu.Lock()
		i := slices.IndexFunc(all.latest, func(kept *repeat) bool { return kept.key == key })
		if i < 0 {
			all.latest = append(all.latest[max(0, len(all.latest)+1-most):], &repeat{key, sync.OnceValues(func() (any, error) { return handle(r) })})
			i = len(all.latest) - 1
		}
		first := all.latest[i]
		all.mu.Unlock()
		result, err := first.answer()
		if err != nil { // nothing was changed, and the cause may pass
			all.mu.Lock()
			defer all.mu.Unlock()
			all.latest = slices.DeleteFunc(all.latest, func(kept *repeat) bool { return kept == first })
		}
		return result, err
	}
}
