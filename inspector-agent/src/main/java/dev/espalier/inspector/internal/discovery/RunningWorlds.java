package dev.espalier.inspector.internal.discovery;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists and publishes served worlds, as one file each in {@code worlds} under {@link EspalierHome#directory}. */
public final class RunningWorlds {
    /** A process's start time is derived from the boot time, which shifts slightly when the clock is set. */
    private static final long START_TOLERANCE_MILLIS = 5000;

    private static final long UNKNOWN = 0;

    /** The start of a command: the launcher of source files with its file, a jar, or a class. */
    private static final Pattern MAIN =
            Pattern.compile("jdk\\.compiler/.*?\\.java|(?![\\w.$]+(?<!\\.jar) ).*?\\.jar|\\S+");

    private RunningWorlds() {}

    /** The worlds of live processes, by pid, ECS worlds first, and by name. Deletes the files of dead ones. */
    public static List<RunningWorld> list() {
        List<RunningWorld> worlds = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(), "*.json")) {
            files.forEach(file -> read(file).ifPresent(worlds::add));
        } catch (IOException | DirectoryIteratorException e) {
            // There is no folder until a game has been served.
        }
        worlds.sort(Comparator.comparingLong(RunningWorld::pid)
                .thenComparing(world -> !world.isEcs())
                .thenComparing(RunningWorld::world));
        return List.copyOf(worlds);
    }

    private static Optional<RunningWorld> read(Path file) {
        try {
            Value.Struct it = JsonValueReader.parse(Files.readString(file)).asStruct();
            RunningWorld world = new RunningWorld(
                    it.get("pid").asLong(),
                    it.get("world").asText(),
                    it.get("engine").asText(),
                    it.get("url").asText(),
                    it.get("byAgent").equals(Value.of(true)),
                    textOrEmpty(it.get("launch")),
                    textOrEmpty(it.get("directory")),
                    textOrEmpty(it.get("program")));
            if (isRunning(world.pid(), it.get("started").asLong())) {
                return Optional.of(world);
            }
            withdraw(file);
        } catch (IOException | ValueException e) {
            // The file was just deleted, or is not in a format that this release reads.
        }
        return Optional.empty();
    }

    private static String textOrEmpty(Value value) {
        return value instanceof Value.Text text ? text.value() : "";
    }

    private static boolean isRunning(long pid, long started) {
        ProcessHandle process = ProcessHandle.of(pid).orElse(null);
        if (process == null) {
            return false;
        }
        ProcessHandle.Info info = process.info();
        long actual = startOf(info);
        if (actual == UNKNOWN || started == UNKNOWN) {
            return true;
        }
        // A zombie process keeps its start time, but has no command.
        return Math.abs(actual - started) <= START_TOLERANCE_MILLIS && hasCommand(info);
    }

    /** Whether a process is running. A zombie process is not. */
    public static boolean isAlive(long pid) {
        return ProcessHandle.of(pid)
                .map(ProcessHandle::info)
                .filter(RunningWorlds::hasCommand)
                .isPresent();
    }

    private static boolean hasCommand(ProcessHandle.Info process) {
        return process.command().isPresent() || process.commandLine().isPresent();
    }

    private static long startOf(ProcessHandle.Info process) {
        return process.startInstant().map(Instant::toEpochMilli).orElse(UNKNOWN);
    }

    /** Lists a world of this process, in a file that only this user can read, and returns that file. */
    public static Path publish(String world, String engine, String url, boolean byAgent) throws IOException {
        Path folder = Files.createDirectories(folder());
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
        ProcessHandle self = ProcessHandle.current();
        Value entry = Value.struct()
                .put("pid", self.pid())
                .put("started", startOf(self.info()))
                .put("world", world)
                .put("engine", engine)
                .put("url", url)
                .put("byAgent", byAgent)
                .put("launch", System.getenv().getOrDefault("ESPALIER_LAUNCH", ""))
                .put("directory", System.getProperty("user.dir"))
                .put("program", program(engine))
                .build();
        // A temporary file is private from its creation, and the rename publishes it atomically.
        Path draft = Files.createTempFile(folder, self.pid() + "-", "");
        try {
            Files.writeString(draft, entry + "\n");
            return Files.move(
                    draft, draft.resolveSibling(draft.getFileName() + ".json"), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            withdraw(draft);
        }
    }

    /** Identifies the program by its main class or jar, location and working directory, but not its arguments. */
    private static String program(String engine) {
        Matcher command = MAIN.matcher(System.getProperty("sun.java.command", ""));
        String main = command.lookingAt() ? command.group() : "";
        URL code = ClassLoader.getSystemResource(main.replace('.', '/') + ".class");
        // A native launcher, as in a packaged game, may give no command.
        String started = code != null
                ? code.toString()
                : !main.isEmpty()
                        ? main
                        : ProcessHandle.current().info().command().orElse("");
        return String.join("\n", engine, started, System.getProperty("user.dir"));
    }

    /** Deletes the file that {@link #publish} returned. */
    public static void withdraw(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            // A file that stays is ignored once its process has gone.
        }
    }

    private static Path folder() {
        return EspalierHome.directory().resolve("worlds");
    }
}
