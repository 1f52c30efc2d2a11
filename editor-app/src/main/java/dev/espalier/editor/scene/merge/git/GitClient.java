package dev.espalier.editor.scene.merge.git;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the user's git. Every method blocks. */
public final class GitClient {

    private GitClient() {}

    /** The root folder of the repository that contains a folder. */
    static Path top(Path folder) throws IOException, InterruptedException {
        return Path.of(text(folder, "rev-parse", "--show-toplevel"));
    }

    /** Merges three versions line by line into {@code ours}, with markers where they conflict. */
    public static void mergeAsText(Path base, Path ours, Path theirs) throws IOException, InterruptedException {
        run(
                Path.of("."),
                "",
                127,
                "merge-file",
                "-L",
                "ours",
                "-L",
                "base",
                "-L",
                "theirs",
                "--",
                ours.toString(),
                base.toString(),
                theirs.toString());
    }

    /** One text with conflict markers around the lines in which two texts differ. */
    public static byte[] withMarkers(byte[] ours, byte[] theirs) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("espalier-merge");
        Map<String, byte[]> files = Map.of("ours", ours, "base", new byte[0], "theirs", theirs);
        try {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Files.write(folder.resolve(file.getKey()), file.getValue());
            }
            return run(
                    folder, "", 127, "-c", "merge.conflictStyle=merge", "merge-file", "-p", "ours", "base", "theirs");
        } finally {
            for (String name : files.keySet()) {
                Files.deleteIfExists(folder.resolve(name));
            }
            Files.delete(folder);
        }
    }

    /** The lines in which two files differ, without a heading. */
    public static List<String> diffAsText(String before, String after) throws IOException, InterruptedException {
        byte[] patch = run(
                Path.of("."),
                "",
                1,
                "diff",
                "--no-index",
                "--no-ext-diff",
                "--no-textconv",
                "--no-color",
                "--",
                before,
                after);
        return new String(patch, StandardCharsets.UTF_8)
                .lines()
                .dropWhile(line -> !line.startsWith("@@") && !line.startsWith("Binary"))
                .toList();
    }

    /** The shell command that starts this Espalier: its launcher, which survives a rebuild, or else a java command. */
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
        return blob(Objects.requireNonNull(absolute.getParent()), ":1:./" + absolute.getFileName());
    }

    /** A stored file, by git's name for it; null if there is none, or no git. */
    static byte @Nullable [] blob(Path folder, String name) {
        try {
            return run(folder, "", 0, "cat-file", "blob", name);
        } catch (IOException absent) {
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    static String text(Path folder, String... words) throws IOException, InterruptedException {
        return new String(run(folder, "", 0, words), StandardCharsets.UTF_8).replaceFirst("\\R$", "");
    }

    /** Fails if git's exit code is above {@code maxCode}. */
    static byte[] run(Path folder, String input, int maxCode, String... words)
            throws IOException, InterruptedException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder");
        }
        // A repository may be untrusted, and opening a file in it must not run the programs that it names.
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
            git.getOutputStream().write(input.getBytes(StandardCharsets.UTF_8));
            git.getOutputStream().close();
            byte[] output = out.readAllBytes();
            String why = new String(err.readAllBytes(), StandardCharsets.UTF_8).strip();
            int code = git.waitFor();
            if (code < 0 || code > maxCode) {
                throw new IOException("git refused in " + folder + ": " + why.replaceFirst("^fatal: ", ""));
            }
            return output;
        } finally {
            git.destroy();
        }
    }
}
