#!/bin/sh
# Fetches the hyphenation patterns into patterns/, compressed, each with its licence. Needs apt-get, dpkg-deb and iconv.
set -eu
patterns=$(cd "$(dirname "$0")" && pwd)/patterns
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for language in english german french spanish italian portuguese polish; do
	apt-get download "texlive-lang-$language=2022.20230122-1"
	dpkg-deb --fsys-tarfile "texlive-lang-$language"_*.deb | tar x --wildcards '*/hyph-utf8/patterns/*'
done
source=usr/share/texlive/texmf-dist/tex/generic/hyph-utf8/patterns

mkdir -p "$patterns"
for name in en-us en-gb de-1996 fr es it pt pl; do
	for file in "$source/txt/hyph-$name".*.txt; do
		gzip -9n <"$file" >"$patterns/$(basename "$file").gz"
	done
	# The comment that opens the TeX file holds the authors and the licence.
	sed -n '/^% *==/q; /^%/!q; s/^% \{0,1\}//p' "$source/tex/hyph-$name.tex" >"$patterns/hyph-$name.LICENSE"
done

# That release has its Dutch patterns under the LPPL only. OpenTaal's are under a BSD licence; their first line names their encoding.
apt-get download hyphen-nl=1:7.5.0-1
dpkg-deb -x hyphen-nl_*.deb dutch
tail -n +2 dutch/usr/share/hyphen/hyph_nl_NL.dic | iconv -f ISO-8859-1 -t UTF-8 | gzip -9n >"$patterns/hyph-nl.pat.txt.gz"
sed -n '/^Files: dictionaries\/nl_NL/,/^$/p; /^License: BSD-2-clause$/,/^$/p' dutch/usr/share/doc/hyphen-nl/copyright >"$patterns/hyph-nl.LICENSE"
