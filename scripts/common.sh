# shellcheck shell=bash
# What the scripts have in common. Sourcing it moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the named Debian packages that are missing.
install_packages() {
  dpkg -s "$@" &>/dev/null && return
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends "$@"
}

# Installs the newest CCCL, which the benchmark measures against.
install_peer() {
  [[ -d build/peer ]] || python3 -m pip install --quiet --target build/peer nvidia-cuda-cccl
}

# install_python_tools <folder> <group>: makes a virtual environment with a dependency group of pyproject.toml.
install_python_tools() {
  [[ -x $1/bin/python ]] || { python3 -m venv "$1" && "$1/bin/python" -m pip install --quiet --upgrade pip; }
  "$1/bin/python" -m pip install --quiet --group "$2"
}

has_gpu() { nvidia-smi -L &>/dev/null; }

# Configures a preset, for this machine's GPU if it has one.
configure() {
  command -v ninja >/dev/null || install_packages ninja-build
  local no_gpu=ON
  if has_gpu; then no_gpu=OFF && export CUDAARCHS=${CUDAARCHS:-native}; fi
  cmake --preset "$1" --log-level=NOTICE -DIMPEL_NO_GPU=$no_gpu
}
