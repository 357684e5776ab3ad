# shellcheck shell=bash disable=SC2154 # the variables are those of packaging/build
# Gathers what goes into every archive beside the executable.

# notice TITLE LICENCE_FILE
notice() {
    printf '\n\n%s\n%s\n\n' "$1" "${1//?/=}"
    cat "$2"
}

print_notices() {
    cat <<END
silkmeter $release is under the Apache License 2.0. Its executables hold the software below.

FFmpeg is used under the LGPL, version 2.1 or later. Its source is published beside the
executables, as silkmeter-$release-ffmpeg-source.tar. To link silkmeter with an FFmpeg of
your own, see "Building the downloads" in docs/install.md.
END
    local name version licence file libc
    while read -r name version licence file; do
        notice "$name $version ($licence)" "$(source_folder "$name")/tree/$file"
    done < <(pinned_sources)
    notice "uPlot (MIT)" "$root/node_modules/uplot/LICENSE"
    libc=$("$zig" env | sed -n 's/.*lib_dir = "\(.*\)",/\1/p')/libc
    notice "musl (MIT), on Linux and in the phone's agent" "$libc/musl/COPYRIGHT"
    notice "MinGW-w64 runtime, on Windows" "$libc/mingw/COPYING"
}

# write_documents SILKMETER: fills the folder `documents`.
write_documents() {
    documents=$root/build-package/documents
    rm -rf "$documents"
    mkdir -p "$documents/completions"
    git -C "$root" ls-files -z LICENSE 'README*' 'CHANGELOG*' docs examples |
        (cd "$root" && xargs -0 cp --parents -t "$documents")
    print_notices >"$documents/NOTICES.txt"
    "$1" manual man >"$documents/silkmeter.1"
    "$1" manual bash >"$documents/completions/silkmeter.bash"
    "$1" manual zsh >"$documents/completions/_silkmeter"
    "$1" manual fish >"$documents/completions/silkmeter.fish"
    "$1" manual powershell >"$documents/completions/silkmeter.ps1"
}
