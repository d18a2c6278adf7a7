# shellcheck shell=bash
# Sourced by the scripts that build for other systems, from the project's root.

# Gets Rust's standard library for each target. Where rustup can't, it puts conda-forge's Rust first on PATH.
need_targets() {
    if rustup target add "$@" 2>/dev/null; then
        return
    fi
    # conda-forge has them only for its own builds of Rust.
    local toolchain=$PWD/target/other-toolchain version=1.96.0 target verb=install missing=()
    for target in "$@"; do
        [ -d "$toolchain/lib/rustlib/$target" ] || missing+=("rust-std-$target=$version")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        if ! command -v micromamba >/dev/null; then
            echo "This needs Rust's standard library for $*. Add it with 'rustup target add $*', or install micromamba." >&2
            exit 1
        fi
        [ -d "$toolchain/conda-meta" ] || verb=create
        micromamba "$verb" --quiet --yes --prefix "$toolchain" --channel conda-forge "rust=$version" "${missing[@]}" >&2
    fi
    PATH=$toolchain/bin:$PATH
}
