# shellcheck shell=bash disable=SC2154 # the variables are those of packaging/build
# Packs an executable and the documents. Times and owners are fixed, so that archives repeat.

SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git -C "$root" log -1 --format=%ct)}
export SOURCE_DATE_EPOCH

fixed_tar() {
    tar --sort=name --mtime="@$SOURCE_DATE_EPOCH" --owner=0 --group=0 --numeric-owner "$@"
}

write_deb() {
    local tree=$1/deb share=$1/deb/usr/share architecture=${target#linux-}
    local doc=$share/doc/silkmeter
    architecture=${architecture/x86_64/amd64}
    install -D "$executable" "$tree/usr/bin/silkmeter"
    mkdir -p "$tree/DEBIAN" "$share"/{doc,man/man1,zsh/vendor-completions} \
        "$share"/{bash-completion/completions,fish/vendor_completions.d}
    cp -r "$documents" "$doc"
    gzip -9n <"$doc/silkmeter.1" >"$share/man/man1/silkmeter.1.gz"
    mv "$doc/completions/silkmeter.bash" "$share/bash-completion/completions/silkmeter"
    mv "$doc/completions/_silkmeter" "$share/zsh/vendor-completions"
    mv "$doc/completions/silkmeter.fish" "$share/fish/vendor_completions.d"
    cat "$doc/LICENSE" "$doc/NOTICES.txt" >"$doc/copyright"
    rm "$doc"/{silkmeter.1,LICENSE,NOTICES.txt}
    cat >"$tree/DEBIAN/control" <<END
Package: silkmeter
Version: $release
Architecture: $architecture
Maintainer: The silkmeter project
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Recommends: adb, ca-certificates
Suggests: chromium | google-chrome-stable
Section: devel
Priority: optional
Description: performance meter for Android apps and web pages
 Measures frame rate, jank, CPU, memory, traffic, heat and launch time from
 outside, with no root, no SDK and no change to the app.
END
    chmod -R u=rwX,go=rX "$tree"
    dpkg-deb --root-owner-group -Zxz -b "$tree" "$dist/silkmeter_${release}_$architecture.deb" >&2
}

write_archives() {
    local name=silkmeter-$release-$target stage=$root/build-package/stage
    rm -rf "$stage" "$dist/$name".*
    mkdir "$stage"
    cp -r "$documents" "$stage/$name"
    cp "$executable" "$stage/$name"
    chmod -R u=rwX,go=rX "$stage"
    if [[ $os == windows ]]; then
        cp "$executable" "$dist/$name.exe"
        find "$stage" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
        (cd "$stage" && find "$name" | sort | TZ=UTC zip -q -9 -X -@ "$dist/$name.zip")
    else
        fixed_tar -C "$stage" -c "$name" | gzip -9n >"$dist/$name.tar.gz"
    fi
    [[ $os != linux ]] || write_deb "$stage"
}

# The LGPL asks that the library's source be offered wherever the executables are.
write_ffmpeg_source() {
    fixed_tar -C "$(source_folder ffmpeg)" --exclude ./tree \
        -cf "$dist/silkmeter-$release-ffmpeg-source.tar" .
}
