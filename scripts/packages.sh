# shellcheck shell=bash
# What the scripts share: the packages that they need, and how to build. Sourced, not run.

# shellcheck disable=SC2034 # the lists are for the scripts that source this
PLAY_PACKAGES=(
    build-essential cmake libuv1-dev "libmsgpack-c-dev|libmsgpack-dev" libsodium-dev
    libutf8proc-dev libcjson-dev libsqlite3-dev libwslay-dev libhttp-parser-dev libmbedtls-dev
    libsdl2-dev libsdl2-ttf-dev libfontconfig-dev libfribidi-dev libharfbuzz-dev
    libqrencode-dev fonts-inter pkgconf
)
TEST_PACKAGES=(
    "${PLAY_PACKAGES[@]}" libcmocka-dev python3 python3-msgpack python3-dissononce
    python3-pytest python3-pip python3-venv python3-setuptools python3-wheel
    python3-yaml xvfb xdotool xclip iproute2 systemd git fonts-dejavu-core lbreakouthd-data caddy curl
)
LINT_PACKAGES=(
    "${TEST_PACKAGES[@]}" clang clang-format clang-tidy shellcheck pyflakes3 mypy libchipmunk-dev
)

names_for_other_systems() {
    cat <<'END'
This system has no apt. If the build stops for want of a library, install these:
  Fedora:   gcc cmake libuv-devel msgpack-devel libsodium-devel utf8proc-devel cjson-devel
            sqlite-devel wslay-devel http-parser-devel mbedtls-devel SDL2-devel SDL2_ttf-devel
            fontconfig-devel rsms-inter-fonts fribidi-devel harfbuzz-devel qrencode-devel pkgconf
  Arch:     base-devel cmake libuv msgpack-c libsodium libutf8proc cjson sqlite wslay http-parser
            mbedtls sdl2-compat sdl2_ttf fontconfig fribidi harfbuzz qrencode inter-font
  Homebrew: cmake libuv msgpack libsodium utf8proc cjson sqlite wslay http-parser mbedtls sdl2
            sdl2_ttf fontconfig fribidi harfbuzz qrencode pkgconf
The tests also need cmocka, Python 3.11 with msgpack, dissononce, pytest, pip, setuptools and wheel,
Xvfb, xdotool, xclip, promtool, DejaVu Sans and the level sets of LBreakoutHD.
END
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Takes package names. "a|b" is one package whose name differs between releases.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        names_for_other_systems >&2
        return
    fi
    local entry missing=()
    for entry in "$@"; do
        is_installed "${entry%|*}" || is_installed "${entry#*|}" || missing+=("$entry")
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing packages with apt: ${missing[*]}" >&2
    apt_install "${missing[@]}"
}

# Two runs of apt at once fail, so scripts that run side by side take turns.
apt_install() (
    exec 8</var/lib/dpkg
    flock 8
    as_root apt-get update -qq
    names=()
    for entry in "$@"; do
        if [[ -n $(apt-cache madison "${entry%|*}") ]]; then
            names+=("${entry%|*}")
        else
            names+=("${entry#*|}")
        fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${names[@]}" >&2 8<&-
)

# A browser, and the tools in tests/web/package.json.
install_web_test_tools() {
    local packages=("${TEST_PACKAGES[@]}" chromium fonts-dejavu-core)
    command -v npm >/dev/null || packages+=(npm)
    install_packages "${packages[@]}"
    [[ tests/web/node_modules -nt tests/web/package-lock.json ]] ||
        (cd tests/web && npm ci --ignore-scripts --no-audit --no-fund >&2)
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# Takes a folder and CMake's options, and builds everything there.
build() {
    cmake -S . -B "$@" --log-level=WARNING
    cmake --build "$1" --parallel "$(cores)"
}

# Debian 12 has promtool only in the package of the Prometheus server, and installing that would
# start the server. So the one program is unpacked instead.
provide_promtool() {
    local folder=$PWD/build-tools
    PATH+=:$folder/usr/bin
    if command -v promtool >/dev/null || ! command -v apt-get >/dev/null; then
        return
    fi
    [[ -n $(apt-cache madison prometheus) ]] || as_root apt-get update -qq
    if [[ -n $(apt-cache madison promtool) ]]; then
        install_packages promtool
        return
    fi
    mkdir -p "$folder"
    (cd "$folder" && apt-get download -qq prometheus)
    dpkg-deb --fsys-tarfile "$folder"/prometheus_*.deb | tar -x -C "$folder" ./usr/bin/promtool
    rm "$folder"/prometheus_*.deb
}

# Takes a build folder and ctest's options. After ctest's summary, it lists the missing tools.
run_tests() {
    local status=0
    provide_promtool
    (cd "$1" && ctest --output-on-failure --no-tests=error "${@:2}") || status=$?
    grep -ahs '^missing tool: ' "$1/Testing/Temporary/LastTest.log" | sort -u || true
    return "$status"
}
