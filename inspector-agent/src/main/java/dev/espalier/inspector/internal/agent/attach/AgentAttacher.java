package dev.espalier.inspector.internal.agent.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.espalier.inspector.internal.discovery.AttachRequest;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.inspector.internal.discovery.InspectorOffSwitch;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.CodeSource;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** Loads the agent into another JVM, and detaches it. Each method blocks, and an exception says what to do. */
public final class AgentAttacher {
    private static final String JAR = "espalier-agent.jar";
    private static final int FOLDERS_UP = 2;
    private static final long POLL_MILLIS = 25;

    /**
     * The result of an attach.
     *
     * @param fresh false if the agent was there already, in which case it has kept its options
     * @param engines those that the game has loaded so far
     * @param problems messages about what could not be hooked
     */
    public record Attached(boolean fresh, List<String> engines, List<String> problems) {
        /** Why the game may be showing no world. */
        public String whyNoWorld() {
            return engines.isEmpty()
                    ? "it has loaded no engine that Espalier knows (Espalier, Artemis-odb, Ashley, Fleks or libGDX"
                            + " on LWJGL3). It may be on another one, or not need its engine before it leaves its menu"
                    : "it has loaded " + String.join(" and ", engines) + ", but no world has ticked yet, as in a menu";
        }
    }

    private AgentAttacher() {}

    /** Takes the options of {@code -javaagent}. The game's worlds are served as they next tick. */
    public static Attached attach(long pid, String options) throws IOException {
        AttachTargetCheck.process(pid);
        return attach(pid, options, requiredJar());
    }

    /** With the agent in this jar. */
    public static Attached attach(long pid, String options, Path jar) throws IOException {
        VirtualMachine jvm = connect(pid);
        try {
            Properties properties = jvm.getSystemProperties();
            AttachTargetCheck.version(pid, properties.getProperty("java.specification.version", ""));
            if (InspectorOffSwitch.isSetIn(properties)) {
                throw new IOException("process " + pid + " refuses the agent: " + InspectorOffSwitch.REASON);
            }
            if (EspalierHome.directory().toString().equals(properties.getProperty(AttachRequest.ATTACHED))) {
                String engines = properties.getProperty(AttachRequest.ENGINES, "");
                return new Attached(false, engines.isEmpty() ? List.of() : List.of(engines.split(",", -1)), List.of());
            }
            AttachRequest.Outcome outcome = send(jvm, jar, new AttachRequest(false, EspalierHome.directory(), options));
            return new Attached(true, outcome.engines(), outcome.problems());
        } finally {
            jvm.detach();
        }
    }

    /** Says whether the agent was there. */
    public static boolean detach(long pid) throws IOException {
        VirtualMachine jvm = connect(pid);
        try {
            boolean attached = jvm.getSystemProperties().containsKey(AttachRequest.ATTACHED);
            if (attached) {
                send(jvm, requiredJar(), new AttachRequest(true, EspalierHome.directory(), ""));
            }
            return attached;
        } finally {
            jvm.detach();
        }
    }

    /** The worlds of a process as soon as it has any, or none once the time is up. */
    public static List<RunningWorld> awaitWorlds(long pid, Duration timeout) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            List<RunningWorld> worlds = RunningWorlds.list().stream()
                    .filter(world -> world.pid() == pid)
                    .toList();
            if (!worlds.isEmpty() || Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0) {
                return worlds;
            }
            if (!RunningWorlds.isAlive(pid)) {
                throw new IOException("process " + pid + " ended before it ticked a world");
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private static VirtualMachine connect(long pid) throws IOException {
        AttachTargetCheck.process(pid);
        try {
            return VirtualMachine.attach(Long.toString(pid));
        } catch (AttachNotSupportedException | IOException e) {
            throw ProcessHandle.of(pid).isEmpty() ? AttachTargetCheck.gone(pid) : refused(Long.toString(pid), e);
        }
    }

    private static Path requiredJar() throws IOException {
        return agentJar()
                .orElseThrow(() -> new IOException(
                        JAR + " is missing; unpack Espalier again, or in a checkout run ./mvnw package"));
    }

    private static AttachRequest.Outcome send(VirtualMachine jvm, Path jar, AttachRequest request) throws IOException {
        Path file = Files.createTempFile("espalier-", ".json");
        try {
            jvm.loadAgent(loadable(jar).toString(), request.write(file));
            AttachRequest.Outcome outcome = AttachRequest.Outcome.read(file);
            if (outcome.engines().isEmpty() && !outcome.problems().isEmpty()) {
                throw new IOException("process " + jvm.id() + ": " + String.join("; ", outcome.problems()));
            }
            return outcome;
        } catch (AgentLoadException | AgentInitializationException e) {
            throw refused(jvm.id(), e);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /** The JVM takes a path's first {@code =} for the start of the agent's options, so such a jar is loaded from a copy. */
    private static Path loadable(Path jar) throws IOException {
        if (!jar.toString().contains("=")) {
            return jar;
        }
        String version =
                Long.toHexString(Files.getLastModifiedTime(jar).toMillis()) + "-" + Long.toHexString(Files.size(jar));
        Path kept = EspalierHome.directory().resolve("agents").resolve(version + ".jar");
        boolean homeServes = !kept.toString().contains("=");
        if (homeServes && Files.isRegularFile(kept)) {
            return kept;
        }
        // The game reads the jar for as long as it runs, so the copy stays.
        Path folder = homeServes ? Files.createDirectories(kept.getParent()) : Files.createTempDirectory("espalier-");
        Path copy = Files.createTempFile(folder, "agent-", ".jar");
        if (copy.toString().contains("=")) {
            throw new IOException("Java cannot load an agent from a path with = in it, such as " + jar
                    + "; move Espalier, or set ESPALIER_HOME to a folder without one");
        }
        Files.copy(jar, copy, StandardCopyOption.REPLACE_EXISTING);
        return homeServes ? Files.move(copy, kept, StandardCopyOption.ATOMIC_MOVE) : copy;
    }

    private static IOException refused(String pid, Exception cause) {
        String said = String.valueOf(cause.getMessage()).strip().replaceAll("\\s+", " ");
        String advice = said.contains("java.instrument") || said.contains("instrument was not loaded")
                ? "Its Java lacks the module java.instrument; run the game on a full JDK"
                : "Instead, " + startWithAgent();
        return new IOException("process " + pid + " refuses the agent (" + said + "). " + advice, cause);
    }

    static String startWithAgent() {
        String jar = agentJar().map(Path::toString).orElse(JAR);
        return "start the game with -javaagent:"
                + (jar.contains("=") ? "COPY, a copy of " + jar + " in a path without =" : jar);
    }

    /** Finds the agent jar a few folders above this class: in the packaged app, or in the module's {@code target}. */
    public static Optional<Path> agentJar() {
        try {
            CodeSource code = AgentAttacher.class.getProtectionDomain().getCodeSource();
            Path here = Path.of(code.getLocation().toURI());
            return Stream.iterate(here.getParent(), folder -> folder != null, Path::getParent)
                    .limit(FOLDERS_UP)
                    .map(folder -> folder.resolve(JAR))
                    .filter(Files::isRegularFile)
                    .findFirst();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
