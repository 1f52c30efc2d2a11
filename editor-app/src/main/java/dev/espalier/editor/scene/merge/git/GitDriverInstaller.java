package dev.espalier.editor.scene.merge.git;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Installs the git drivers that call Espalier. Each is a shell command that falls back on git's own text merge or diff,
 * since this Espalier or its Java may be removed later.
 */
public final class GitDriverInstaller {

    /** The exit code by which Espalier tells git's scripts that it left conflicts. A failure to start exits 1. */
    public static final int CONFLICTS = 10;

    /** Scenes keep the line ends that a save writes, whatever {@code core.autocrlf} says. */
    private static final List<String> PATTERNS = List.of(
            "*.scene.json text eol=lf",
            "*.tileset.json text eol=lf",
            "*.rules.json text eol=lf",
            "*.pack -text",
            "*.tmx",
            "*.tmj");

    private static final String ATTRIBUTES = " diff=espalier merge=espalier";

    /** Even a text merge with no markers may produce an invalid scene, so it always counts as a conflict. */
    private static final String MERGE = """
            merge --git --name=%P -- %O %A %B; case $? in 0) exit 0;; CONFLICTS) exit 1;; esac; \
            echo espalier: %P was merged as text. Check it before you add it. >&2; \
            git merge-file -L ours -L base -L theirs --marker-size=%L %A %O %B; test $? -lt 128 || \
            { { echo '<<<<<<< ours'; cat %A; echo; echo =======; cat %B; echo; echo '>>>>>>> theirs'; } >%O; cat %O >%A; }; \
            exit 1""".replace("CONFLICTS", String.valueOf(CONFLICTS));

    private static final String DIFF = """
            diff --git -- "$@" || { echo "diff --espalier a/$1 b/$1"; \
            test $# -lt 7 || git --no-pager diff --no-index --no-ext-diff -- "$2" "$5" || :; }""";

    private static final String HOOK_START = "#!/bin/sh\n# Written by espalier install-git, which replaces it.\n";

    private GitDriverInstaller() {}

    /**
     * Makes the repository around a folder diff and merge scenes with this Espalier. Doing it again changes nothing.
     *
     * @param command how a shell starts Espalier
     * @return what is left for the user to do, in words
     */
    public static String install(Path folder, String command) throws IOException, InterruptedException {
        Path top = GitClient.top(folder);
        Path attributes = ProjectWriteGuard.inside(top, top.resolve(".gitattributes"));
        String merge = command.replace("%", "%%") + " " + MERGE;
        for (List<String> setting : List.of(
                List.of("diff.espalier.command", "espalier_diff() { " + command + " " + DIFF + "; }; espalier_diff"),
                List.of("merge.espalier.name", "Espalier scenes, by entity and field"),
                List.of("merge.espalier.driver", merge),
                List.of("merge.espalier.recursive", "espalier-ancestors"),
                List.of("merge.espalier-ancestors.name", "Espalier scenes, between common ancestors"),
                List.of("merge.espalier-ancestors.driver", "exec 2>/dev/null; " + merge))) {
            GitClient.text(top, "config", "--local", setting.get(0), setting.get(1));
        }
        addAttributes(attributes);
        return "Commit " + attributes + ", and run espalier install-git once in every other clone."
                + addHook(top, command + " check-merge; test $? -ne " + CONFLICTS);
    }

    private static void addAttributes(Path file) throws IOException {
        // Latin-1 keeps every byte of the lines that are there.
        String old = Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
        String end = old.contains("\r\n") ? "\r\n" : "\n";
        String added = PATTERNS.stream()
                .map(pattern -> pattern + ATTRIBUTES)
                .filter(line -> old.lines().map(String::strip).noneMatch(line::equals))
                .map(line -> line + end)
                .collect(Collectors.joining());
        if (!added.isEmpty()) {
            String gap = old.isEmpty() || old.endsWith("\n") ? "" : end;
            ArchiveFiles.write(file, (old + gap + added).getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    /** A hook of the user's, or a folder of hooks that other repositories may share, is left alone. */
    private static String addHook(Path top, String line) throws IOException, InterruptedException {
        Path own = top.resolve(GitClient.text(top, "rev-parse", "--git-common-dir"));
        Path hook = top.resolve(GitClient.text(top, "rev-parse", "--git-path", "hooks/pre-merge-commit"));
        String old = Files.exists(hook) ? Files.readString(hook, StandardCharsets.ISO_8859_1) : HOOK_START;
        if (!old.startsWith(HOOK_START) || !ProjectWriteGuard.isInside(own, hook)) {
            return old.contains(" check-merge") ? "" : " To check merges across files, end " + hook + " with: " + line;
        }
        Files.createDirectories(hook.resolveSibling(""));
        ArchiveFiles.write(hook, (HOOK_START + line + "\n").getBytes(StandardCharsets.UTF_8));
        return hook.toFile().setExecutable(true) ? "" : " Make " + hook + " executable.";
    }
}
