package pull

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
)

var errLocalAddress = errors.New("not a public address")

// A guardedTransport rejects requests, including redirects, to loopback and private addresses.
type guardedTransport struct{ allowLocal bool }

func (g guardedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	proxy, err := http.ProxyFromEnvironment(request)
	if err != nil {
		return nil, err
	}
	dialer := &net.Dialer{}
	switch {
	case g.allowLocal:
	case proxy == nil:
		// Checking at connect time prevents DNS rebinding.
		dialer.Control = func(_, address string, _ syscall.RawConn) error {
			if destination, err := netip.ParseAddrPort(address); err != nil || isLocal(destination.Addr()) {
				return errLocalAddress
			}
			return nil
		}
	default:
		// The proxy is trusted at any address and makes the connection, so check the resolved target instead.
		addresses, err := net.DefaultResolver.LookupNetIP(request.Context(), "ip", request.URL.Hostname())
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(addresses, isLocal) {
			return nil, errLocalAddress
		}
	}
	transport := &http.Transport{Proxy: http.ProxyURL(proxy), DialContext: dialer.DialContext, DisableKeepAlives: true}
	return transport.RoundTrip(request)
}

func isLocal(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	isInPrefix := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	if isInPrefix("64:ff9b::/96") { // NAT64
		bytes := address.As16()
		return isLocal(netip.AddrFrom4([4]byte(bytes[12:])))
	}
	return !address.IsGlobalUnicast() || address.IsPrivate() || slices.ContainsFunc([]string{
		"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4",
		"::/96", "64:ff9b:1::/48", "2002::/16", "fec0::/10",
	}, isInPrefix)
}
