package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// cookieSeconds is a year, so that a phone is still let in when a season goes on.
const cookieSeconds = 365 * 24 * 60 * 60

// IsLoopback reports whether a host, without its port, is this machine's own.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// guard keeps out other sites' pages, names that were pointed at loopback and, if there is a token, all who lack it.
func guard(next http.Handler, token string) http.Handler {
	// Cookies do not tell ports apart, so each server's has a name of its own.
	cookieName := fmt.Sprintf("pitwall-%.4x", sha256.Sum256([]byte(token)))
	isToken := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		cookie, noCookie := r.Cookie(cookieName)
		switch {
		case token == "" && !IsLoopback((&url.URL{Host: r.Host}).Hostname()):
			fail(w, refusal{http.StatusForbidden, "this server answers only to localhost"})
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host,
			strings.HasSuffix(site, "-site") && strings.HasPrefix(r.URL.Path, "/api/"):
			fail(w, refusal{http.StatusForbidden, "this server answers only its own pages"})
		case token == "", noCookie == nil && isToken(cookie.Value) && !r.URL.Query().Has("token"), isToken(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")):
			next.ServeHTTP(w, r)
		case r.URL.Path == "/" && isToken(r.URL.Query().Get("token")):
			http.SetCookie(w, &http.Cookie{Name: cookieName, Value: token, Path: "/", MaxAge: cookieSeconds, HttpOnly: true, SameSite: http.SameSiteLaxMode})
			next.ServeHTTP(w, r) // the page takes the token out of its address
		default:
			fail(w, refusal{http.StatusUnauthorized, "open the link that pitwall serve printed"})
		}
	})
}
