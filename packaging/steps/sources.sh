# shellcheck shell=bash disable=SC2154 # the variables are those of packaging/build
# Fetches the source packages pinned in sources.txt. apt checks their signatures.

pinned_sources() {
    grep -v '^#' "$root/packaging/sources.txt"
}

pinned_version() {
    pinned_sources | awk -v name="$1" '$1 == name { print $2 }'
}

# The folder that holds a package's downloads and, in tree/, its patched source.
source_folder() {
    local version
    version=$(pinned_version "$1")
    echo "$cache/sources/$1-${version#*:}"
}

# apt-get on private lists, so that the system needs no deb-src lines and we need no root.
source_apt() {
    local state=$cache/apt
    apt-get -qq -o "Dir::Etc::sourcelist=$state/list" -o Dir::Etc::sourceparts=/dev/null \
        -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state" \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

update_source_lists() {
    mkdir -p "$cache/apt/lists/partial"
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Origin: Debian' 'Identifier: Packages' | sort -u >"$cache/apt/list"
    [[ -s $cache/apt/list ]] || fail "apt knows no Debian archive; on Debian 12, run apt-get update"
    source_apt update
}

# adapt_source PACKAGE TREE: the only changes to Debian's source, all for cross-compiling.
adapt_source() {
    case $1 in
    curl) # Apple's frameworks are not at hand, and curl uses them only on NAT64 networks.
        sed -i '/define CURL_OSX_CALL_COPYPROXIES/d' "$2/lib/curl_setup.h"
        sed -i 's/"Darwin" AND NOT ENABLE_ARES/"Darwin" AND FALSE/' "$2/CMakeLists.txt"
        ;;
    zlib) # Meant for classic Mac OS, but current clang sets TARGET_OS_MAC too.
        sed -i '/define fdopen(fd,mode) NULL/d' "$2/zutil.h" ;;
    esac
}

fetch_sources() {
    local name version folder updated=
    while read -r name version _; do
        folder=$(source_folder "$name")
        [[ -d $folder/tree ]] && continue
        [[ $updated ]] || update_source_lists
        updated=yes
        say "fetching $name $version"
        rm -rf "$folder"
        mkdir -p "$folder"
        (cd "$folder" && source_apt source --download-only "$name=$version" >/dev/null) ||
            fail "Debian no longer offers $name $version; pin its successor in packaging/sources.txt"
        dpkg-source -q --no-check --no-copy -x "$folder"/*.dsc "$folder/unpacking"
        adapt_source "$name" "$folder/unpacking"
        mv "$folder/unpacking" "$folder/tree"
    done < <(pinned_sources)
}
