# shellcheck shell=bash
# Sourced after common.sh: defines `use_oldest_rust`.

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
toolchain=${scratch:?}/rust-$oldest

# use_oldest_rust COMPONENT...: from here on Cargo is that of the oldest supported Rust, which has
# these packages of conda-forge's, and a target folder of its own.
use_oldest_rust() {
    local component missing=() verb=install
    for component in rust "$@"; do
        compgen -G "$toolchain/conda-meta/$component-$oldest.*" >/dev/null || missing+=("$component=$oldest")
    done
    if ((${#missing[@]})); then
        command -v micromamba >/dev/null || fail "install micromamba, which fetches Rust $oldest"
        [[ -d $toolchain ]] || verb=create
        micromamba "$verb" --quiet --yes --prefix "$toolchain" --channel conda-forge "${missing[@]}"
    fi
    export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=$scratch/cross
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc
}
