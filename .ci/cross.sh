# shellcheck shell=bash
# Sourced after common.sh: installs the oldest supported Rust and the cross tools, and defines `on`.

need gcc libc6-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
    clang llvm-14 wasi-libc libclang-rt-14-dev-wasm32 gcc-mingw-w64-x86-64-win32 wine wine64
command -v node >/dev/null || need nodejs

source .ci/oldest-rust.sh
use_oldest_rust rust-src rust-std-aarch64-unknown-linux-gnu rust-std-wasm32-unknown-unknown

# conda-forge has no standard library for WASI or MinGW, so Cargo builds those, which is unstable.
export RUSTC_BOOTSTRAP=1
windows_libraries=$toolchain/lib/rustlib/x86_64-pc-windows-gnu/lib
mkdir -p "$windows_libraries"
for object in rsbegin rsend; do
    [[ -f $windows_libraries/$object.o ]] ||
        rustc --target x86_64-pc-windows-gnu --emit obj -o "$windows_libraries/$object.o" \
            "$toolchain/lib/rustlib/src/rust/library/rtstartup/$object.rs"
done

export WINEPREFIX=$scratch/wine WINEPATH=$windows_libraries WINEDEBUG=-all
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
x86_64-w64-mingw32-gcc -shared -o "$windows_libraries/bcryptprimitives.dll" .ci/bcryptprimitives.c

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'

wasi_libc=/usr/lib/wasm32-wasi
export CC_wasm32_wasip1=clang AR_wasm32_wasip1=llvm-ar-14 CFLAGS_wasm32_wasip1=--target=wasm32-wasi
export BINDGEN_EXTRA_CLANG_ARGS_wasm32_wasip1=--target=wasm32-wasi
export CARGO_TARGET_WASM32_WASIP1_RUNNER='node --no-warnings .ci/wasi.mjs'
export CARGO_TARGET_WASM32_WASIP1_RUSTFLAGS="-Clink-self-contained=no -L$wasi_libc \
    -Clink-arg=$wasi_libc/crt1-command.o"

# on PLATFORM COMMAND ARGUMENT...: runs a Cargo command for x86-64, aarch64, wasm or windows.
on() {
    local target
    case $1 in
        x86-64) target=(--target x86_64-unknown-linux-gnu) ;;
        aarch64) target=(--target aarch64-unknown-linux-gnu) ;;
        wasm) target=(--target wasm32-wasip1 '-Zbuild-std=std,panic_abort') ;;
        windows) target=(--target x86_64-pc-windows-gnu -Zbuild-std) ;;
        *) fail "no platform is called $1" ;;
    esac
    cargo "$2" --locked --quiet "${target[@]}" "${@:3}"
}
