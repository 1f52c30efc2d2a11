package dev.espalier.editor.merge;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the user's git. Every method blocks. */
public final class Git {
    /** Scenes keep the line ends that a save writes, whatever {@code core.autocrlf} says. */
    private static final List<String> PATTERNS =
            List.of("*.scene.json text eol=lf", "*.tileset.json text eol=lf", "*.pack -text");

    private static final String ATTRIBUTES = " diff=espalier merge=espalier";

    private Git() {}

    /**
     * Makes the repository around a folder diff and merge scenes with this Espalier. Doing it again changes nothing.
     *
     * @param command how a shell starts Espalier
     * @return the repository's {@code .gitattributes}
     */
    public static Path install(Path folder, String command) throws IOException, InterruptedException {
        Path top = Path.of(new String(run(folder, "rev-parse", "--show-toplevel"), StandardCharsets.UTF_8).strip());
        run(top, "config", "--local", "diff.espalier.command", command + " diff --git --");
        run(top, "config", "--local", "merge.espalier.name", "Espalier scenes, by entity and field");
        run(
                top,
                "config",
                "--local",
                "merge.espalier.driver",
                command.replace("%", "%%") + " merge --name=%P -- %O %A %B");
        Path file = top.resolve(".gitattributes");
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
        return file;
    }

    /** How a shell starts this Espalier: by its launcher, which outlives any one build, or else as this JVM was. */
    public static String ownCommand() {
        String launcher = System.getProperty("espalier.launcher", System.getProperty("jpackage.app-path"));
        if (launcher != null) {
            return quoted(launcher.replace(File.separatorChar, '/'));
        }
        String classPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return quoted(java.replace(File.separatorChar, '/')) + " -cp " + quoted(classPath)
                + " dev.espalier.editor.cli.Main";
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    /** The common ancestor of a file that git is merging now; null if there is none, or no git. */
    static byte @Nullable [] ancestor(Path file) {
        Path absolute = file.toAbsolutePath();
        try {
            return run(
                    Objects.requireNonNull(absolute.getParent()), "cat-file", "blob", ":1:./" + absolute.getFileName());
        } catch (IOException notMerging) {
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    private static byte[] run(Path folder, String... words) throws IOException, InterruptedException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder");
        }
        // A repository may come from anywhere, and opening a file in it must not run the programs that it names.
        List<String> command = new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false"));
        command.addAll(List.of(words));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("GIT_ALLOW_PROTOCOL", "");
        Process git;
        try {
            git = builder.start();
        } catch (IOException e) {
            throw new IOException("git cannot be started; install it, and put it on PATH", e);
        }
        try (InputStream out = git.getInputStream();
                InputStream err = git.getErrorStream()) {
            git.getOutputStream().close();
            byte[] output = out.readAllBytes();
            String why = new String(err.readAllBytes(), StandardCharsets.UTF_8).strip();
            if (git.waitFor() != 0) {
                throw new IOException("git refused in " + folder + ": " + why.replaceFirst("^fatal: ", ""));
            }
            return output;
        } finally {
            git.destroy();
        }
    }
}
