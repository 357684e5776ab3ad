# shellcheck shell=bash disable=SC2034,SC2154 # the variables are shared with packaging/build
# One compiler, zig cc, serves every target: it brings musl, MinGW-w64 and macOS's libc stubs.

readonly ZIG_VERSION=0.15.2

install_zig() {
    export ZIG_GLOBAL_CACHE_DIR=$cache/zig-cache ZIG_LOCAL_CACHE_DIR=$cache/zig-cache
    zig=$(command -v zig) && [[ $(zig version) == "$ZIG_VERSION" ]] && return
    zig=$cache/zig/bin/zig
    [[ -x $zig ]] && return
    command -v micromamba >/dev/null ||
        fail "put zig $ZIG_VERSION on PATH, or micromamba, which will fetch it from conda-forge"
    micromamba create -q -y -p "$cache/zig" -c conda-forge "zig=$ZIG_VERSION"
}

# Sets os, cpu, system and triple, and the folders work and prefix, for a target.
select_target() {
    target=$1
    os=${target%%-*}
    cpu=${target#*-}
    cpu=${cpu/arm64/aarch64}
    case $os in
    linux) system=linux triple=$cpu-linux-musl ;;
    windows) system=windows triple=$cpu-windows-gnu ;;
    macos) system=darwin triple=$cpu-macos.11.0 ;;
    esac
    work=$cache/$target
    prefix=$work/prefix
    mkdir -p "$work/bin" "$prefix/include" "$prefix/lib/pkgconfig"
    write_tool cc "$root/packaging/zig-cc" "$zig" "$triple"
    write_tool ar "$root/packaging/zig-ar" "$zig"
    write_tool ranlib "$zig" ranlib
}

# write_tool NAME WORD...: build systems want each tool as a single word.
write_tool() {
    local words=("${@:2}")
    printf '#!/bin/sh\nexec %s "$@"\n' "${words[*]@Q}" >"$work/bin/$1"
    chmod +x "$work/bin/$1"
}
