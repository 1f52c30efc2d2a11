package dev.espalier.editor.panels.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a line in the user's IDE: the one that {@code ESPALIER_IDE} names, or that is running, or is on the path. */
final class IdeLauncher {
    private static final String VARIABLE = "ESPALIER_IDE";

    /** @param program the names of its executable */
    private record Ide(Pattern program, List<String> arguments) {
        Ide(String program, String... arguments) {
            this(Pattern.compile("(?i)(" + program + ")(\\.exe|\\.sh)?"), List.of(arguments));
        }
    }

    private static final List<Ide> KNOWN = List.of(
            new Ide("idea|idea64|studio|studio64", "--line", "{line}", "{file}"),
            new Ide("code|codium|cursor", "--goto", "{file}:{line}"),
            new Ide("eclipse", "--launcher.openFile", "{file}:{line}"),
            new Ide("netbeans|netbeans64", "--open", "{file}:{line}"));

    private IdeLauncher() {}

    /** It looks at the disk and the running processes, and does not wait for the IDE. */
    static Process open(Path file, int line) throws IOException {
        Optional<String> user = ProcessHandle.current().info().user();
        Stream<Path> running = ProcessHandle.allProcesses()
                .map(ProcessHandle::info)
                .filter(info -> info.user().equals(user))
                .flatMap(info -> info.command().stream())
                .map(Path::of);
        Stream<Path> installed = Arrays.stream(
                        Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1))
                .map(File::new)
                .filter(File::isAbsolute)
                .flatMap(folder -> Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream))
                .map(File::toPath);
        return new ProcessBuilder(command(System.getenv(VARIABLE), Stream.concat(running, installed), file, line))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** No shell reads the command, so a file's name stays one argument whatever it holds. */
    static List<String> command(@Nullable String chosen, Stream<Path> programs, Path file, int line)
            throws IOException {
        Stream<String> words;
        if (chosen != null && !chosen.isBlank()) {
            words = Pattern.compile("\"([^\"]*+)\"|(\\S++)")
                    .matcher(chosen)
                    .results()
                    .map(word -> Objects.requireNonNullElse(word.group(1), word.group()));
        } else {
            words = programs.flatMap(program -> KNOWN.stream()
                            .filter(ide -> ide.program
                                    .matcher(String.valueOf(program.getFileName()))
                                    .matches())
                            .filter(ide -> Files.isExecutable(program))
                            .map(ide -> Stream.concat(Stream.of(program.toString()), ide.arguments.stream())))
                    .findFirst()
                    .orElseThrow(() -> new IOException("no IDE is running or on the path. Set " + VARIABLE
                            + " to a command such as: subl {file}:{line}"));
        }
        return words.map(word -> word.replace("{line}", Integer.toString(Math.max(1, line)))
                        .replace("{file}", file.toAbsolutePath().toString()))
                .toList();
    }
}
