# shellcheck shell=bash disable=SC2154 # the variables are those of packaging/build
# Builds each dependency as a static library in $prefix, with only what silkmeter uses.
# A recipe, library_PACKAGE, runs in an empty folder and finds its source in $source.

# describe_library NAME LINKER_FLAGS: writes the pkg-config file that Meson looks for.
describe_library() {
    cat >"$prefix/lib/pkgconfig/$1.pc" <<END
Name: $1
Description: $1
Version: $(sed -E 's/^[0-9]+://; s/^([0-9.]*[0-9]).*/\1/' <<<"$version")
Cflags: -I$prefix/include ${3-}
Libs: -L$prefix/lib $2
END
}

# compile_library NAME FOLDER FLAG...: for libraries that need no configuring.
compile_library() {
    local name=$1 folder=$2
    shift 2
    printf '%s\0' "$folder"/*.c |
        xargs -0 -n 1 -P "$(nproc)" "$work/bin/cc" -w -c -I"$prefix/include" "$@"
    rm -f "$prefix/lib/lib$name.a"
    "$work/bin/ar" rcs "$prefix/lib/lib$name.a" ./*.o*
}

# cmake_library CMAKE_TARGET OPTION...
cmake_library() {
    local goal=$1
    shift
    cmake -G Ninja -S "$source" -B . -DCMAKE_SYSTEM_NAME="${system^}" \
        -DCMAKE_SYSTEM_PROCESSOR="$cpu" -DCMAKE_C_COMPILER="$work/bin/cc" \
        -DCMAKE_AR="$work/bin/ar" -DCMAKE_RANLIB="$work/bin/ranlib" \
        -DCMAKE_RC_COMPILER=llvm-rc -DCMAKE_INSTALL_NAME_TOOL=llvm-install-name-tool \
        -DCMAKE_C_FLAGS='-w -DNDEBUG' -DCMAKE_FIND_ROOT_PATH="$prefix" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_PREFIX_PATH=/ \
        -DBUILD_TESTING=OFF "$@"
    ninja -j "$(nproc)" "$goal"
}

library_zlib() {
    compile_library z "$source" -DHAVE_UNISTD_H
    cp "$source"/{zlib,zconf}.h "$prefix/include"
    describe_library zlib -lz
}

library_yajl() {
    mkdir -p "$prefix/include/yajl"
    cp "$source"/src/api/*.h "$prefix/include/yajl"
    sed 's/.{YAJL_MAJOR}/2/; s/.{YAJL_MINOR}/1/; s/.{YAJL_MICRO}/0/' \
        "$source/src/api/yajl_version.h.cmake" >"$prefix/include/yajl/yajl_version.h"
    compile_library yajl "$source/src" -DNDEBUG
    describe_library yajl -lyajl "-I$prefix/include/yajl"
}

library_libyaml() {
    cp "$source/include/yaml.h" "$prefix/include"
    compile_library yaml "$source/src" -DYAML_DECLARE_STATIC \
        -DYAML_VERSION_{MAJOR=0,MINOR=2,PATCH=5,STRING='"0.2.5"'}
    describe_library yaml-0.1 -lyaml -DYAML_DECLARE_STATIC
}

library_civetweb() {
    local libs=-lcivetweb
    [[ $os == windows ]] && libs+=' -lws2_32'
    cp "$source/include/civetweb.h" "$prefix/include"
    mkdir src
    cp "$source"/src/{civetweb.c,*.inl} src
    compile_library civetweb src -DNDEBUG -DNO_SSL -DNO_CGI -DUSE_WEBSOCKET -DUSE_IPV6
    describe_library civetweb "$libs"
}

library_libuv1() {
    local libs=-luv
    [[ $os == windows ]] && libs+=' -lpsapi -luser32 -ladvapi32 -liphlpapi -luserenv -lws2_32'
    cmake_library uv_a
    cp -r "$source"/include/* "$prefix/include"
    cp libuv_a.a "$prefix/lib/libuv.a"
    describe_library libuv "$libs"
}

library_mbedtls() {
    cp -r "$source"/include/{mbedtls,psa} "$prefix/include"
    compile_library mbedtls "$source/library" -ffile-prefix-map="$source"=mbedtls
}

library_curl() {
    local tls libs='-lcurl -lmbedtls'
    local mbedtls=(-DCURL_USE_MBEDTLS=ON -DMBED{TLS,X509,CRYPTO}_LIBRARY="$prefix/lib/libmbedtls.a")
    case $os in
    linux) tls=("${mbedtls[@]}" -DCURL_CA_BUNDLE=none -DCURL_CA_PATH=/etc/ssl/certs) ;;
    macos) tls=("${mbedtls[@]}" -DCURL_CA_BUNDLE=/etc/ssl/cert.pem -DCURL_CA_PATH=none) ;;
    windows) tls=(-DCURL_USE_SCHANNEL=ON) libs='-lcurl -lws2_32 -lcrypt32 -lbcrypt -ladvapi32' ;;
    esac
    cmake_library libcurl "${tls[@]}" -DHTTP_ONLY=ON -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_CURL_EXE=OFF -DENABLE_MANUAL=OFF -DPICKY_COMPILER=OFF -DCURL_ZLIB=OFF \
        -DCURL_USE_{OPENSSL,LIBSSH2,LIBPSL}=OFF -DUSE_LIBIDN2=OFF \
        -DCURL_DISABLE_{ALTSVC,COOKIES,DOH,HSTS,NTLM}=ON
    cp -r "$source/include/curl" "$prefix/include"
    cp lib/libcurl.a "$prefix/lib"
    describe_library libcurl "$libs" -DCURL_STATICLIB
}

library_ffmpeg() {
    local threads=pthreads codecs=h264,hevc,vp8,vp9,mjpeg,png
    [[ $os == windows ]] && threads=w32threads
    "$source/configure" --prefix="$prefix" --enable-cross-compile --arch="$cpu" \
        --target-os="${system/windows/mingw32}" --cc="$work/bin/cc" --ar="$work/bin/ar" \
        --ranlib="$work/bin/ranlib" --nm=llvm-nm --pkg-config=false --enable-pic \
        --extra-cflags="-w -I$prefix/include" --extra-ldflags="-L$prefix/lib" \
        --disable-{all,autodetect,network,debug,stripping} \
        --enable-{avcodec,avformat,swscale,zlib,"$threads"} --enable-protocol=file \
        --enable-demuxer=mov,matroska,avi,mpegts,h264,hevc,mjpeg,image_png_pipe,image_jpeg_pipe \
        --enable-{decoder,parser}="$codecs" --enable-encoder=mjpeg --enable-bsf=extract_extradata
    # The configuration is compiled in; this machine's folders have no place in it.
    sed -i "/FFMPEG_CONFIGURATION/s|$cache/||g" config.h
    make -j "$(nproc)" install
    # zig brings these functions itself; Meson would link this machine's library.
    sed -i 's/ -latomic//' "$prefix"/lib/pkgconfig/libavutil.pc
}

# Rebuilds a library only when its version or its recipe has changed.
build_library() {
    local name=$1 version source stamp
    version=$(pinned_version "$name")
    source=$(source_folder "$name")/tree
    stamp=$({ echo "$version $ZIG_VERSION" && declare -f "library_$name"; } | sha256sum)
    [[ -f $work/$name.stamp && $(<"$work/$name.stamp") == "$stamp" ]] && return
    say "$target: building $name"
    rm -rf "${work:?}/$name"
    mkdir "$work/$name"
    logged "$work/$name.log" "$work/$name" "library_$name"
    rm -rf "${work:?}/$name"
    echo "$stamp" >"$work/$name.stamp"
}

build_libraries() {
    local name
    for name in zlib yajl libyaml civetweb libuv1 mbedtls curl ffmpeg; do
        [[ $os == windows && $name == mbedtls ]] || build_library "$name"
    done
}
