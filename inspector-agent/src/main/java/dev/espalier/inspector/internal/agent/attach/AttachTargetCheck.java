package dev.espalier.inspector.internal.agent.attach;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks a process before attaching. Attaching sends SIGQUIT, which kills a process that is not a JVM. */
final class AttachTargetCheck {
    private static final long SIGQUIT = 1L << 2;
    private static final int OLDEST_JAVA = 17;

    private AttachTargetCheck() {}

    /** Throws, with advice, unless this is a JVM of this user that will take the signal. */
    static void process(long pid) throws IOException {
        ProcessHandle self = ProcessHandle.current();
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow(() -> gone(pid));
        if (process.equals(self)) {
            throw new IOException("process " + pid + " is Espalier itself; 'espalier ps --all' lists the others");
        }
        owner(pid, process.info().user(), self.info().user());
        Path proc = Path.of("/proc", Long.toString(pid));
        if (Files.isReadable(proc.resolve("maps"))) {
            onLinux(pid, proc);
        } else if (RunningJvm.others().stream().noneMatch(jvm -> jvm.pid() == pid)) {
            throw new IOException("process " + pid + " is not among the JVMs in 'espalier ps --all'. If it is one, "
                    + AgentAttacher.startWithAgent());
        }
    }

    static IOException gone(long pid) {
        return new IOException("no process has the id " + pid + "; 'espalier ps --all' lists the running JVMs");
    }

    static void owner(long pid, Optional<String> its, Optional<String> ours) throws IOException {
        if (its.isPresent() && ours.isPresent() && !its.equals(ours)) {
            throw new IOException(
                    "process " + pid + " belongs to the user " + its.get() + "; run espalier as that user");
        }
    }

    private static void onLinux(long pid, Path proc) throws IOException {
        if (statusLine(proc, "State:").matches("[ZX].*")) {
            throw gone(pid);
        }
        try (Stream<String> maps = Files.lines(proc.resolve("maps"), StandardCharsets.ISO_8859_1)) {
            if (maps.noneMatch(line -> line.contains("/libjvm.so"))) {
                throw new IOException("process " + pid + " is not a JVM. If it is a script or a build tool that started"
                        + " the game, 'espalier ps --all' shows the game's own id");
            }
        }
        if (statusLine(proc, "State:").matches("[Tt].*")) {
            throw new IOException("process " + pid + " is stopped; let it continue, then try again");
        }
        boolean catchesQuit = (Long.parseUnsignedLong(statusLine(proc, "SigCgt:"), 16) & SIGQUIT) != 0;
        if (!catchesQuit && !Files.exists(proc.resolve("root/tmp/.java_pid" + pid))) {
            throw new IOException("process " + pid + " is not ready to be attached to. If it has only just started, try"
                    + " again; otherwise " + AgentAttacher.startWithAgent());
        }
    }

    private static String statusLine(Path proc, String key) throws IOException {
        return Files.readAllLines(proc.resolve("status"), StandardCharsets.ISO_8859_1).stream()
                .filter(line -> line.startsWith(key))
                .map(line -> line.substring(key.length()).strip())
                .findFirst()
                .orElse("0");
    }

    /** Takes the JVM's {@code java.specification.version}, such as {@code 1.8} or {@code 21}. */
    static void version(long pid, String version) throws IOException {
        String feature = version.replaceFirst("^1\\.", "");
        if (feature.matches("\\d{1,4}") && Integer.parseInt(feature) < OLDEST_JAVA) {
            throw new IOException("process " + pid + " runs on Java " + feature + ", and the agent needs " + OLDEST_JAVA
                    + " or later. Start the game with a newer Java; it need not be compiled again");
        }
    }
}
