# Read by the launchers. Sets java, the folder java_bin that holds it, its major version, and its release file.

# Git may have called this by a driver line with no fallback of its own, and would take our side for the merge.
as_text=
case ${1:-}/${2:-}/${4:-} in
  merge/--name=*/.merge_file_*) as_text=merge old=$4 ours=${5:-} theirs=${6:-} ;;
  diff/--git/*) [ $# -lt 10 ] || as_text=diff old=$5 theirs=$8 ;;
esac

fail() {
  printf 'espalier: %s\n' "$1" >&2
  case $as_text in
    merge) git merge-file -L ours -L base -L theirs -- "$ours" "$old" "$theirs" || true ;;
    diff) git --no-pager diff --no-index --no-ext-diff -- "$old" "$theirs" || true && exit 0 ;;
  esac
  exit 1
}

# In the C locale, Java mangles accents in arguments and file names.
case $(locale charmap 2>/dev/null) in
  '' | ANSI_X3.4-1968 | ASCII) export LC_ALL=C.UTF-8 ;;
esac

if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. Point it at a JDK 17 or later."
else
  java=$(command -v java) || fail "no Java found. Install a JDK 17 or later, and put it on PATH or in JAVA_HOME."
fi
java_bin=$(folder_of "$java")
# The release file saves starting a JVM just to ask; version managers' shims have none.
release=$java_bin/../release
version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$release" 2>/dev/null) || true
[ -n "$version" ] || version=$("$java" -version 2>&1 | sed -n 's/.* version "\([0-9]*\).*/\1/p' | head -n 1)
[ "${version:-0}" -ge 17 ] ||
  fail "$java is not Java 17 or later. Install a newer JDK, and put it on PATH or in JAVA_HOME."
