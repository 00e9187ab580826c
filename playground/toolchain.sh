# The tools and libraries that compile shuffleproof to WebAssembly. Sourced by scripts/playground, after common.sh.
# They are kept outside the source tree, so that they are made once. Each is marked as done only when it is whole.
# shellcheck shell=bash disable=SC2154

toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/shuffleproof
wasm_libraries=$toolchain/wasm64

# install_from_conda NAME VERSION
install_from_conda() {
  local folder=$toolchain/$1
  [[ ! -e $folder/done-$2 ]] || return 0
  command -v micromamba >/dev/null ||
    give_up "the playground needs $1 $2 from conda-forge; install micromamba, and run this again"
  echo "Installing $1 $2 in $folder" >&2
  quietly micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "$1=$2" ||
    give_up "could not install $1 $2 with micromamba"
  touch "$folder/done-$2"
}

# fetch_debian_sources FOLDER PACKAGE...: unpacks each in FOLDER/PACKAGE. The machine's own apt lists stay as they are.
fetch_debian_sources() (
  cd "$1" || exit
  shift
  mkdir -p lists/partial
  # shellcheck disable=SC2016 # apt fills these in
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E ' (main|universe)$' | sort -u >sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
  "${apt[@]}" update >/dev/null 2>&1 </dev/null || true # some repositories have no sources
  quietly "${apt[@]}" source --download-only "$@" || give_up "could not fetch the source packages $*"
  for package in "$@"; do
    mkdir "$package"
    tar -xf "$package"_*.orig.tar.?z -C "$package" --strip-components=1
  done
)

# emcc takes longer to start than to compile a small file, and GMP has hundreds. So this calls its clang directly.
wasm_clang() {
  echo "$toolchain/emscripten/bin/clang --no-default-config --target=wasm64-unknown-emscripten" \
    "--sysroot=$(em-config CACHE)/sysroot -std=gnu11 -O2"
}

# build_gmp FOLDER
build_gmp() (
  cd "$1" || exit
  mkdir -p doc && touch doc/Makefile.in # Debian leaves the manual out
  # The probes are linked without a C library, so two of them would go wrong, and are given their answers.
  local probe_options="-Qunused-arguments --no-wasm-opt -nostdlib -Wl,--no-entry,--allow-undefined"
  quietly ./configure --host=none --disable-assembly --disable-shared \
    ac_cv_func_obstack_vprintf=no gmp_cv_c_double_format="IEEE little endian" \
    CC="$(wasm_clang) $probe_options" CFLAGS= CC_FOR_BUILD=gcc \
    AR=llvm-ar NM=llvm-nm RANLIB=llvm-ranlib &&
    quietly make -j "$(nproc)" SUBDIRS="mpn mpz mpq mpf printf scanf rand" &&
    cp gmp.h gmpxx.h "$wasm_libraries/include" && cp .libs/libgmp.a "$wasm_libraries/lib"
)

# build_tree_sitter FOLDER
build_tree_sitter() (
  cd "$1" || exit
  # shellcheck disable=SC2046 # a command and its options
  quietly $(wasm_clang) -c -I lib/include -I lib/src lib/src/lib.c &&
    llvm-ar rcs "$wasm_libraries/lib/libtree-sitter.a" lib.o && cp -r lib/include/tree_sitter "$wasm_libraries/include"
)

build_wasm_libraries() {
  [[ ! -e $wasm_libraries/done ]] || return 0
  command -v apt-get >/dev/null || give_up "the playground needs Debian, for the source packages gmp and tree-sitter"
  echo "Compiling GMP and tree-sitter to WebAssembly. This takes a few minutes, once." >&2
  local sources=$wasm_libraries/sources
  rm -rf "$wasm_libraries"
  mkdir -p "$sources" "$wasm_libraries"/{include,lib}
  fetch_debian_sources "$sources" gmp tree-sitter
  build_gmp "$sources/gmp" || give_up "could not compile GMP"
  build_tree_sitter "$sources/tree-sitter" || give_up "could not compile tree-sitter"
  # These need only their headers. The rest of /usr/include is for this machine, and must stay out of sight.
  ln -s /usr/include/{CLI,fmt,hwy,nlohmann,tsl} "$wasm_libraries/include"
  rm -rf "$sources"
  touch "$wasm_libraries/done"
}

# Puts emcc and its tools on the PATH, so call it in a subshell.
use_toolchain() {
  install_from_conda emscripten 4.0.9
  install_from_conda binaryen 121 # emscripten's package brings 117, which cannot lower 64-bit tables
  export PATH=$toolchain/emscripten/bin:$PATH EM_BINARYEN_ROOT=$toolchain/binaryen
  build_wasm_libraries
}
