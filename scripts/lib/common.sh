# shellcheck shell=bash
# Sourced first by every shell script: strict mode, the repository root as working folder, and helpers.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# The tokens that `campaign join` keeps stay out of the user's home.
export XDG_STATE_HOME=$PWD/target/state

step() {
    printf '\n== %s\n' "$*" >&2
}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

oldest_supported_rust() {
    sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml
}

require_rust() {
    local needed found
    needed=$(oldest_supported_rust)
    found=$(cargo --version 2>/dev/null | cut -d' ' -f2) ||
        fail "queens needs Rust $needed or later, and no working cargo is on PATH. Get it from https://rustup.rs"
    printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet ||
        fail "queens needs Rust $needed or later, and this cargo is $found. Run 'rustup update'."
}

# Every script tests with the same options, so that all share one build.
rust_tests() {
    require_rust
    cargo test --workspace --features gpu --locked "$@"
}

# Builds the program as the tests do, and names it in $QUEENS.
require_program() {
    rust_tests --quiet --no-run --test cli
    export QUEENS=${CARGO_TARGET_DIR:-target}/debug/queens
}

# use_toolchain VERSION TARGET...: puts that Rust first on PATH, with the standard libraries of those targets. It comes
# from conda-forge, and is kept in target/tools.
use_toolchain() {
    local version=$1 toolchain target missing=()
    toolchain=$(realpath -m "${CARGO_TARGET_DIR:-target}/tools/rust-$version")
    for target in "${@:2}"; do
        [[ -d $toolchain/lib/rustlib/$target ]] || missing+=("rust-std-$target=$version")
    done
    if ((${#missing[@]})); then
        command -v micromamba >/dev/null ||
            fail "this needs micromamba, to install Rust $version for ${*:2}." \
                "See https://mamba.readthedocs.io for how to get it. Building queens does not need it."
        step "Installing Rust $version for ${*:2}"
        local action=create
        [[ ! -d $toolchain/conda-meta ]] || action=install
        micromamba "$action" --yes --quiet --prefix "$toolchain" --channel conda-forge "rust=$version" "${missing[@]}"
    fi
    export PATH=$toolchain/bin:$PATH
}

# Installs whichever of the named Debian packages are missing.
require_packages() {
    command -v apt-get >/dev/null || fail "this test needs Debian, for the packages $*"
    local package missing=() sudo=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    step "Installing ${missing[*]}"
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Installs Node.js if it is missing, and the tools that check the page.
require_node_modules() {
    command -v npm >/dev/null || require_packages nodejs npm
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --ignore-scripts
}

# On Debian, picks Chromium's headless shell: it makes no window for each test, which halves the processor time.
require_browser() {
    [[ -z ${CHROMIUM:-} ]] && command -v apt-get >/dev/null && ! command -v google-chrome >/dev/null || return 0
    require_packages chromium-headless-shell fonts-dejavu-core
    export CHROMIUM=/usr/bin/chromium-headless-shell
}

# Points Vulkan at Chromium's SwiftShader, unless a driver is chosen already or there is no Debian to get it from.
require_adapter() {
    [[ -z ${VK_ICD_FILENAMES:-} ]] && command -v apt-get >/dev/null || return 0
    require_packages chromium fonts-dejavu-core libvulkan1
    export VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json
    unset CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK
    # Without this, the Wayland library complains on standard error.
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
}

# Sets $scratch to an empty folder that is removed when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}
