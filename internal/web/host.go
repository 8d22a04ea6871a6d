//go:build !js

package web

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed static
var static embed.FS

// hostRoutes are those that need a machine with a folder on it.
func (s *Server) hostRoutes() {
	pages, _ := fs.Sub(static, "static") // the name is valid
	s.mux.Handle("GET /", http.FileServerFS(pages))
	s.route("GET /api/runs", s.runs)
	s.route("GET /api/curves", s.curves)
}
