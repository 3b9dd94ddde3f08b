# shellcheck shell=bash
# What the scripts share: the packages that they need, and how to build. Sourced, not run.

# shellcheck disable=SC2034 # the lists are for the scripts that source this
PLAY_PACKAGES=(
    build-essential cmake libuv1-dev "libmsgpack-c-dev|libmsgpack-dev" libsodium-dev
    libutf8proc-dev libcjson-dev libsqlite3-dev libcivetweb-dev libsdl2-dev libsdl2-ttf-dev
    libfontconfig-dev libfribidi-dev fonts-inter pkgconf
)
TEST_PACKAGES=(
    "${PLAY_PACKAGES[@]}" libcmocka-dev python3 python3-msgpack python3-dissononce
    python3-yaml xvfb xdotool xclip iproute2 systemd git
)

names_for_other_systems() {
    cat <<'END'
This system has no apt. If the build stops for want of a library, install these:
  Fedora:   gcc cmake libuv-devel msgpack-devel libsodium-devel utf8proc-devel cjson-devel
            sqlite-devel civetweb-devel SDL2-devel SDL2_ttf-devel fontconfig-devel rsms-inter-fonts
            fribidi-devel pkgconf
  Arch:     base-devel cmake libuv msgpack-c libsodium libutf8proc cjson sqlite civetweb sdl2-compat
            sdl2_ttf fontconfig fribidi inter-font
  Homebrew: cmake libuv msgpack libsodium utf8proc cjson sqlite civetweb sdl2 sdl2_ttf fontconfig
            fribidi pkgconf
The tests also need cmocka, Python 3 with msgpack and dissononce, Xvfb, xdotool and xclip.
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
    local entry missing=() names=()
    for entry in "$@"; do
        is_installed "${entry%|*}" || is_installed "${entry#*|}" || missing+=("$entry")
    done
    ((${#missing[@]})) || return 0

    echo "Installing missing packages with apt: ${missing[*]}" >&2
    as_root apt-get update -qq
    for entry in "${missing[@]}"; do
        if [[ -n $(apt-cache madison "${entry%|*}") ]]; then
            names+=("${entry%|*}")
        else
            names+=("${entry#*|}")
        fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${names[@]}" >&2
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# Takes a folder and CMake's options, and builds everything there.
build() {
    cmake -S . -B "$@" --log-level=WARNING
    cmake --build "$1" --parallel "$(cores)"
}
