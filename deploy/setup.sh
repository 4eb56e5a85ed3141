# shellcheck shell=bash
# What deploy/play and tests/run share. They set $root to the top of the repository first.
: "${root:?}"

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
  say "$@"
  exit 1
}

# packages_in SECTION...
packages_in() {
  awk -v wanted=" $* " '
    { sub(/#.*/, ""); gsub(/[ \t\r]/, "") }
    /^\[.*\]$/ { chosen = index(wanted, " " substr($0, 2, length($0) - 2) " "); next }
    chosen && $0 != "" && !seen[$0]++
  ' "$root/deploy/packages.txt"
}

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# missing_in SECTION...
missing_in() {
  local package
  for package in $(packages_in "$@"); do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      echo "$package"
  done
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_missing SECTION...
install_missing() {
  if ! is_debian_12; then
    say "this is not Debian 12, so nothing is installed; trying to build anyway"
    say "it needs your system's equivalents of: $(packages_in "$@" | tr '\n' ' ')"
    return
  fi

  local missing
  mapfile -t missing < <(missing_in "$@")
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    die "there is no sudo; as root, run: apt-get install ${missing[*]}"
  fi
  say "installing ${missing[*]}"
  # One unreachable source must not stop an install that the others can serve.
  as_root apt-get update -qq >&2 || say "apt-get update failed; using the lists as they are"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2 || die "could not install ${missing[*]}"
}

# configure PRESET CMAKE_ARGUMENT...
configure() {
  command -v cmake >/dev/null || die "cmake is not installed"
  cmake -S "$root" --log-level=WARNING --preset "$@" >&2
}

cores() { getconf _NPROCESSORS_ONLN; }
