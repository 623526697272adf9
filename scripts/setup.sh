# shellcheck shell=bash
# Sourced by the other scripts: what mlpviz needs from Debian, and how to get it and build.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

build_packages=(ninja-build pkg-config libcli11-dev nlohmann-json3-dev libfmt-dev libhwy-dev
  libcairo2-dev libpango1.0-dev libmuparser-dev libcsv-dev libisal-dev fonts-inter)
# shellcheck disable=SC2034 # used by the scripts that source this file
test_packages=(doctest-dev librapidcheck-dev ffmpeg parallel poppler-utils librsvg2-bin)
# shellcheck disable=SC2034
clang_packages=(clang-22 libomp-22-dev libclang-rt-22-dev)
# shellcheck disable=SC2034
wasm_packages=(clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 libc++abi-22-dev-wasm32 libclang-rt-22-dev-wasm32)
# shellcheck disable=SC2034
lint_packages=(git clang-format-22 clang-tidy-22 libfann-dev shellcheck)

# The flag that gives clang the standard library of GCC 16, and not an older one of the system.
gcc_library() { echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }

install_missing() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "Without apt-get, install the counterparts of these Debian packages yourself: $*" >&2
    return
  fi
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null </dev/null
}

# is_newer_than_sources FILE
is_newer_than_sources() {
  [[ -e $1 && -z $(find "$root"/{CMakeLists.txt,include,problems,src} -newer "$1" -print -quit) ]]
}

# build FOLDER 'TARGET...' [CMAKE OPTION...]; commands started at the same time take turns.
build() {
  local folder=$root/$1 targets
  read -ra targets <<<"$2"
  shift 2
  mkdir -p "$folder"
  {
    flock 9
    install_missing "${build_packages[@]}"
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@"
    cmake --build "$folder" --target "${targets[@]}" --parallel "$(nproc)"
  } 9>"$folder/.lock" >&2 </dev/null
}

# run_suites FOLDER 'SUITE...' [CTEST OPTION...]
run_suites() {
  ctest --test-dir "$root/$1" --output-on-failure --parallel "$(nproc)" --tests-regex "^(${2// /|})\$" "${@:3}"
}

install_node_packages() {
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] || npm ci --prefix "$root" --silent >&2
}

# All that tests/browser/browser.js needs.
set_up_browsers() {
  install_missing chromium firefox-esr
  install_node_packages
  "$root/scripts/build-modules"
  "$root/scripts/run" --version >&2
}

# copy_in_256_colours PICTURE COPY, for the docs.
copy_in_256_colours() {
  ffmpeg -v error -nostdin -i "$1" -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' "$2"
}

# conda_environment FOLDER PACKAGE...
conda_environment() {
  local folder=$1
  shift
  [[ ! -x $folder/bin/python ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which fetches these from conda-forge: $*" >&2
    return 1
  fi
  micromamba create --yes --quiet --prefix "$folder" --channel conda-forge 'python>=3.12' "$@" >&2
}

# install_python_package FOLDER, with all that it can work with.
install_python_package() {
  install_missing "${build_packages[@]}"
  conda_environment "$1" pip nanobind scikit-build-core numpy pandas scikit-learn pytorch-cpu onnx onnxruntime \
    pytest nbclient ipykernel mypy pandas-stubs
  "$1/bin/python" -m pip install --quiet --no-build-isolation --no-index --root-user-action ignore "$root" \
    -C "build-dir=$root/build-python" -C "cmake.define.MLPVIZ_WERROR=${MLPVIZ_WERROR:-OFF}" >&2
}
