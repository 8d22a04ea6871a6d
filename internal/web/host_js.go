package web

// hostRoutes are those of a browser, where the pages come from a static host and nothing is trained.
func (s *Server) hostRoutes() { s.route("GET /api/backup", s.exportAll) }
