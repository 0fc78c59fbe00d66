# shellcheck shell=bash
# Sourced first by every step: strict mode, the repository's root as the folder, and these helpers.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Named here, it overrules Cargo's own settings, so steps know where programs and documents go.
CARGO_TARGET_DIR=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR

# Where steps keep their tools, and builds whose flags would spoil the main target folder.
scratch=$CARGO_TARGET_DIR/ci
mkdir -p "$scratch"

# For steps that build copies of the project. They share dependencies, and prove a space harmless.
export copies_target="$scratch/a target"

# These builds start cold and meet no debugger, so both would only cost time.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

fail() {
    echo "error: $*" >&2
    exit 1
}

# need PACKAGE...: installs the Debian packages that are missing.
need() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    # apt fails if it is already running, as it may be for the other lane.
    local apt=(flock "$scratch/apt.lock" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get)
    # An unreachable third-party repository fails the update, but need not fail the install.
    "${apt[@]}" update -qq || true
    "${apt[@]}" install -qq --no-install-recommends "${missing[@]}"
}

# The files that are committed or could be, each followed by a NUL.
project_files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# Reads Cargo's JSON messages, and prints the folder to which the feature `bindgen` wrote.
fresh_bindings() {
    jq --raw-output 'select(.cfgs == ["fresh_bindings"]) | .out_dir + "/generated"'
}
