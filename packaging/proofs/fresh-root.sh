# shellcheck shell=bash
# A new, minimal Debian 12 with one ordinary user, for the proofs of install. Needs root.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
proof_cache=$(realpath -m "${SILKMETER_CACHE:-$root/.cache}")/package/proof

bootstrap_base() {
    local mirror
    # shellcheck disable=SC2016 # apt expands the variable
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf "$proof_cache/bootstrapping"
    mkdir -p "$proof_cache"
    debootstrap --variant=minbase --include=ca-certificates bookworm \
        "$proof_cache/bootstrapping" ${mirror:+"$mirror"} >"$proof_cache/debootstrap.log"
    mv "$proof_cache/bootstrapping" "$proof_cache/base"
}

# Sets `fresh` to a copy of the untouched base system, which goes when the script ends.
make_fresh_root() {
    ((EUID == 0)) || { echo "debootstrap needs root; run this with sudo." >&2 && exit 2; }
    [[ -d $proof_cache/base ]] || bootstrap_base
    fresh=$(mktemp -d "$proof_cache/root-XXXXXX")
    trap 'rm -rf --one-file-system "$fresh"' EXIT
    cp -a "$proof_cache/base/." "$fresh"
    # It is on this machine's network, so it gets the same names and local authorities.
    cp -L /etc/hosts /etc/resolv.conf "$fresh/etc"
    cp -rL /usr/local/share/ca-certificates "$fresh/usr/local/share"
    echo force-unsafe-io >"$fresh/etc/dpkg/dpkg.cfg.d/fast"
    as_root "useradd --create-home tester; update-ca-certificates &>/dev/null; apt-get -qq update"
}

# enter USER SCRIPT: runs a script in the fresh root, with its own mounts and processes.
# It pivots, because Chromium's sandbox does not start in a chroot.
enter() {
    # shellcheck disable=SC2016 # expanded by the inner shell
    unshare --mount --pid --fork --kill-child bash -euc '
        mount --bind "$1" "$1"
        cd "$1"
        mount -t proc proc proc
        mount --rbind /dev dev
        mount --rbind /sys sys
        pivot_root . mnt
        umount --lazy /mnt
        env -i LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
            NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt \
            runuser -u "$2" -- bash -euo pipefail -c "cd; $3"' - "$fresh" "$1" "$2"
}

as_root() {
    enter root "$1"
}

as_user() {
    enter tester "$1"
}
