#!/bin/sh
# Fetches the built-in fonts into files/, unmodified, each with its licence. Needs npm, apt-get and dpkg-deb.
set -eu
files=$(cd "$(dirname "$0")" && pwd)/files
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# google PACKAGE VERSION STYLE...
google() {
	name=$1
	mkdir -p "$name" "$files/$name"
	tar xzf "$(npm pack --silent "@expo-google-fonts/$name@$2")" -C "$name"
	shift 2
	for style; do
		cp "$name/package/$style"/*.ttf "$files/$name/"
	done
	cp "$name/package/LICENSE_FONT" "$files/$name/LICENSE"
}

google source-sans-3 0.4.1 400Regular 400Regular_Italic 700Bold 700Bold_Italic
google alegreya 0.4.2 400Regular 400Regular_Italic 700Bold 700Bold_Italic
google cinzel 0.4.2 400Regular 700Bold
google im-fell-english-sc 0.4.0 400Regular
google kaushan-script 0.4.1 400Regular
google knewave 0.4.1 400Regular
google lilita-one 0.4.1 400Regular
google pacifico 0.4.1 400Regular
google pirata-one 0.4.1 400Regular
google noto-emoji 0.4.7 400Regular

apt-get download fonts-noto-core=20201225-1
dpkg-deb -x fonts-noto-core_*.deb noto
mkdir -p "$files/noto-sans-symbols"
cp noto/usr/share/fonts/truetype/noto/NotoSansSymbols*-Regular.ttf noto/usr/share/fonts/truetype/noto/NotoSansMath-Regular.ttf "$files/noto-sans-symbols/"
cp noto/usr/share/doc/fonts-noto-core/copyright "$files/noto-sans-symbols/LICENSE"
