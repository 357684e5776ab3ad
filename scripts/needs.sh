# shellcheck shell=bash
# What each ./dev command needs, by its Debian and Ubuntu package names.

packages_for() {
    case $1 in
    build)
        echo gcc libc6-dev meson ninja-build pkg-config clang lld llvm ca-certificates \
            debian-archive-keyring debootstrap libuv1-dev libyajl-dev libyaml-dev zlib1g-dev \
            libcurl4-openssl-dev libcivetweb-dev libavformat-dev libavcodec-dev libswscale-dev
        command -v npm >/dev/null || echo nodejs npm
        ;;
    phone) echo adb cpio xz-utils qemu-system-arm ;;
    browser) echo chromium ;;
    test) echo libcmocka-dev chromium-driver ffmpeg git openssl procps bsdutils zsh fish groff-base ;;
    lint) echo clang-format clang-tidy shellcheck git ;;
    bench) echo jq time ;;
    fuzz) echo libclang-rt-dev ;;
    package) echo nasm cmake make dpkg-dev zip xz-utils git ;;
    esac
}

install_packages() {
    local package absent=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "Not Debian or Ubuntu, so nothing is installed. This needs their equivalents of:" >&2
        echo "  $*" >&2
        return
    fi
    local present
    present=$(dpkg-query -W -f '${db:Status-Abbrev}${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "ii $package" <<<"$present" || absent+=("$package")
    done
    ((${#absent[@]})) || return 0
    echo "Installing ${absent[*]}" >&2
    if ((EUID)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root. Ask for: apt-get install ${absent[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 || echo "Going on with the package lists that could be read." >&2
    "${apt[@]}" install -y --no-install-recommends "${absent[@]}" >/dev/null
}

# Usage: need GROUP...
need() {
    local group packages
    read -ra packages <<<"$(for group; do packages_for "$group"; done | tr '\n' ' ')"
    install_packages "${packages[@]}"
    if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
        npm ci --silent --no-audit --no-fund --ignore-scripts
    fi
}
