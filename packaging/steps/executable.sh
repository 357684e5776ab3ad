# shellcheck shell=bash disable=SC2154 # the variables are those of packaging/build
# Cross-compiles silkmeter itself against the libraries in $prefix.

readonly SIZE_LIMIT=15000000

write_cross_file() {
    local link_args
    case $os in
    linux) link_args="'-static', '-Wl,--gc-sections'" ;;
    macos) link_args="'-Wl,-dead_strip'" ;;
    windows)
        "$zig" rc /fo "$work/resources.res" /d "VERSION=${release//./,},0" \
            /d "VERSION_TEXT=\"$release\"" -- "$root/packaging/windows/silkmeter.rc"
        link_args="'-Wl,--gc-sections', '$work/resources.res'"
        ;;
    esac
    cat >"$work/cross.ini" <<END
[binaries]
c = '$work/bin/cc'
ar = '$work/bin/ar'
pkgconfig = 'pkg-config'
[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
needs_exe_wrapper = true
[built-in options]
c_link_args = [$link_args]
[host_machine]
system = '$system'
cpu_family = '$cpu'
cpu = '$cpu'
endian = 'little'
END
}

compile_executable() {
    [[ -f $1/build.ninja ]] ||
        meson setup "$1" --cross-file "$work/cross.ini" -Dbuildtype=plain -Dprefer_static=true \
            -Dlazy_libraries=false -Dtests=disabled -Db_staticpic=false
    # Meson does not know when a library or the manifest has changed.
    rm -f "$executable"
    ninja -C "$1" -k 0 --quiet "$(basename "$executable")"
}

# Sets `executable`.
build_executable() {
    local folder=$root/build-package/$target
    executable=$folder/silkmeter
    [[ $os == windows ]] && executable+=.exe
    say "$target: building silkmeter"
    write_cross_file
    logged "$work/silkmeter.log" "$root" compile_executable "$folder"
    (($(stat -c %s "$executable") < SIZE_LIMIT)) || fail "$executable is over $SIZE_LIMIT bytes"
}
