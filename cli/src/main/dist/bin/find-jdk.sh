# shellcheck shell=bash
# Sourced by the launchers. Exports JAVA_HOME as the package's own runtime or a JDK 25, and a locale that suits it.
# If there is neither, it ends the script and says what to install.

find_jdk() {
  local on_path home
  on_path=$(command -v java) && on_path=$(dirname "$(dirname "$(readlink -f "$on_path")")")
  for home in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* /usr/java/* /opt/java/* "${HOME:-}"/.sdkman/candidates/java/* \
    "${HOME:-}"/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if [ -x "$home/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  echo "Stemcall needs a JDK 25: install one (such as Temurin 25, from adoptium.net) or point JAVA_HOME at it." >&2
  exit 1
}

runtime=$(dirname "$(dirname "${BASH_SOURCE[0]}")")/runtime
if [ -d "$runtime" ]; then
  export JAVA_HOME=$runtime
else
  find_jdk
fi

# In an ASCII locale, such as C or one that isn't installed, Java on Linux can't name a file with an accent in its path.
if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
  export LC_ALL=C.UTF-8
fi
