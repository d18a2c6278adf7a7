# shellcheck shell=bash
# Sourced by the other scripts: installs the system packages that they need and lack.

# shellcheck disable=SC2034 # The scripts that source this choose among the lists.
{
    BUILDING=(g++)
    DRAWING=(libvulkan1 mesa-vulkan-drivers)
    WINDOWS=(libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0)
    TESTING=(libegl1 libegl-mesa0 libgl1-mesa-dri ffmpeg xvfb xauth xdotool xclip openbox weston golly time dpkg-dev)
}

need_packages() {
    if ! command -v cargo >/dev/null; then
        echo "Rust is missing: install version 1.95 or later with rustup." >&2
        exit 1
    fi
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        # macOS and Windows bring their own graphics, and cargo says if a compiler is missing.
        if [ "$(uname -s)" = Linux ] && [ ! -d "$(dirname "${BASH_SOURCE[0]}")/../target" ]; then
            echo "note: this uses your system's counterparts of these Debian packages: $*" >&2
        fi
        return
    fi

    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep 'ok installed' >/dev/null || missing+=("$package")
    done
    if [ ${#missing[@]} -eq 0 ]; then
        return
    fi
    echo "Installing ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    # Standard input and output may be carrying a pattern and a film.
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"; } </dev/null >&2; then
        echo "That failed. Install them as root, then run this again: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}
