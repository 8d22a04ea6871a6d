//go:build js

// Command wasm is the app's server, for a browser's worker. See ../offline/worker.js for its other half.
package main

import (
	"bytes"
	"log"
	"net/http"
	"syscall/js"

	"github.com/pitwall-rl/pitwall/internal/web"
)

// folder is the one that the worker keeps in IndexedDB.
const folder = "/home"

func main() {
	server, err := web.New(folder, "", func(err error) { log.Print(err) })
	if err != nil {
		log.Fatal(err)
	}
	js.Global().Call("onServing", js.FuncOf(func(_ js.Value, args []js.Value) any {
		// A handler may block, which a call from JavaScript must not.
		go func() { args[1].Invoke(serve(server, args[0])) }()
		return nil
	}))
	select {}
}

// serve answers {method, route, body} with {status, headers, body}. The bodies are Uint8Arrays.
func serve(server http.Handler, request js.Value) map[string]any {
	body, w := make([]byte, request.Get("body").Length()), &recorder{header: http.Header{}, status: http.StatusOK}
	js.CopyBytesToGo(body, request.Get("body"))
	if r, err := http.NewRequest(request.Get("method").String(), "http://localhost/api/"+request.Get("route").String(), bytes.NewReader(body)); err != nil {
		w.status = http.StatusBadRequest
	} else {
		server.ServeHTTP(w, r) // a panic ends the program, and the page starts it again
	}
	headers, data := map[string]any{}, js.Global().Get("Uint8Array").New(w.Len())
	for name := range w.header {
		headers[name] = w.header.Get(name)
	}
	js.CopyBytesToJS(data, w.Bytes())
	return map[string]any{"status": w.status, "headers": headers, "body": data}
}

// A recorder stands in for httptest's, which would link a TLS server.
type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }
