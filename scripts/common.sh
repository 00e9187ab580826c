# What the scripts share: installing packages and building. Sourced, not run. All noise goes to standard error.
# shellcheck shell=bash disable=SC2034

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

build_packages=(g++ cmake ninja-build pkgconf libgmp-dev libfmt-dev libcli11-dev nlohmann-json3-dev libhwy-dev
  robin-map-dev)
c_packages=(clang llvm-dev zlib1g-dev libzstd-dev libncurses-dev) # static LLVM needs the last three
script_packages=(libtree-sitter-dev) # for Python, Java and JavaScript
archive_packages=(libarchive-dev) # for the zips that `grade` reads
test_packages=(doctest-dev librapidcheck-dev git zip unzip xz-utils libxml2-utils)
# These judge what the writers produce. The figures are laid out for lettering as wide as DejaVu Sans.
output_test_packages=(fonts-dejavu-core librsvg2-bin cmark-gfm texlive-latex-base bsdutils)

# install_missing PACKAGE...
install_missing() {
  if ! command -v apt-get >/dev/null; then
    unchecked_packages+=("$@")
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  # One unreachable source fails the update, though the packages may come from another.
  "${apt[@]}" update >&2 </dev/null || true
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
    give_up "could not install packages; as root, run: apt-get install ${missing[*]}"
}
unchecked_packages=()

# Fetches tree-sitter's grammars as their lock file names them. None of their install scripts is run.
install_grammars() {
  local folder=$root/languages/scripted/grammars
  install_missing "${script_packages[@]}"
  [[ ! -d $folder/node_modules/tree-sitter-typescript ]] || return 0
  command -v npm >/dev/null || install_missing nodejs npm
  echo "Fetching the grammars of Python, Java and JavaScript." >&2
  (cd "$folder" && quietly npm ci --ignore-scripts --no-audit --no-fund) || give_up "could not fetch the grammars with npm"
}

# quietly COMMAND...: shows what the command printed only if it fails.
quietly() {
  local printed
  printed=$("$@" 2>&1 </dev/null) || {
    grep -v '^\[[0-9]*/[0-9]*\] ' <<<"$printed" >&2 # without the lines of progress
    return 1
  }
}

give_up() {
  echo "shuffleproof: $1" >&2
  if ((${#unchecked_packages[@]} > 0)); then
    echo "There is no apt here. Install what Debian calls: ${unchecked_packages[*]}" >&2
  fi
  exit 2
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 generator=()
  shift
  [[ -e $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  quietly cmake -S "$root" -B "$folder" "${generator[@]}" "$@" || give_up "could not configure the build"
}

is_configured() { [[ -e $1/build.ninja || -e $1/Makefile ]]; }

# build FOLDER TARGET...
build() {
  local folder=$1
  shift
  quietly flock "$folder" cmake --build "$folder" --parallel "$(nproc)" --target "$@" || give_up "the build failed"
}
