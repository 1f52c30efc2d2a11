package dev.espalier.inspector.internal.server;

import com.sun.net.httpserver.HttpServer;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.internal.link.Daemons;
import dev.espalier.inspector.internal.link.Serving;
import dev.espalier.inspector.internal.link.WorldLink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The JVM's one server, on a free loopback port. It starts with the first world. */
public final class Server {
    private static final String NO_DELAY = "sun.net.httpserver.nodelay";
    private static final int TOKEN_BYTES = 16;
    private static final int BACKLOG = 256;

    private static @Nullable Server shared;

    private final ExecutorService threads = Daemons.pool("server");
    private final Cleaner cleaner = Cleaner.create(work -> Daemons.thread("cleaner", work));
    private final Map<String, ServedWorld> worlds = new ConcurrentHashMap<>();
    private final Map<ServedWorld, Path> files = new ConcurrentHashMap<>();
    private final String base;

    private Server() throws IOException {
        byte[] secret = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(secret);
        String token = HexFormat.of().formatHex(secret);
        // Without this, the JDK's server holds small replies back for 40 ms.
        System.getProperties().putIfAbsent(NO_DELAY, "true");
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        HttpServer http = HttpServer.create(new InetSocketAddress(loopback, 0), BACKLOG);
        http.setExecutor(threads);
        http.createContext("/", new Router(token, worlds::get));
        // The dispatcher thread is a daemon only if the thread that starts it is one.
        CompletableFuture.runAsync(http::start, threads).join();
        base = "http://127.0.0.1:" + http.getAddress().getPort() + "/" + token + "/";
        Runtime.getRuntime()
                .addShutdownHook(Daemons.thread("exit", () -> files.values().forEach(RunningWorlds::withdraw)));
    }

    /**
     * Serves a world, or finds it served. This is in JDK types because the game's {@code Inspector} may be calling the
     * agent jar's copy of this class.
     *
     * @param options a {@link Serving} as a message
     * @return {@code url}, and {@code close}, a {@code Runnable}
     */
    public static synchronized Map<String, Object> serve(
            UnaryOperator<Map<String, Object>> port, Map<String, Object> options) {
        try {
            if (shared == null) {
                shared = new Server();
            }
            Server server = shared;
            ServedWorld world = server.add(port, Serving.fromMessage(options));
            Runnable close = () -> server.remove(world, "the game closed its inspector");
            return Map.of("url", server.urlOf(world.name()), "close", close);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized ServedWorld add(UnaryOperator<Map<String, Object>> port, Serving how) {
        for (ServedWorld known : worlds.values()) {
            if (known.link().leadsTo(port)) {
                known.link().start(how);
                return known;
            }
        }
        WorldLink link = new WorldLink(port);
        ServedWorld world = new ServedWorld(freeName(how.name().isBlank() ? link.name() : how.name()), link, threads);
        link.start(how.withName(world.name()));
        worlds.put(world.name(), world);
        cleaner.register(port, () -> remove(world, "the game no longer has this world"));
        try {
            files.put(world, RunningWorlds.publish(world.name(), link.engine(), urlOf(world.name())));
        } catch (IOException | RuntimeException e) {
            System.err.println("Espalier: the world \"" + world.name() + "\" is served, but tools will not find it;"
                    + " set ESPALIER_HOME to a folder that can be written (" + e + ")");
        }
        return world;
    }

    private String freeName(String wanted) {
        String stem = wanted.isBlank() ? "world" : wanted;
        String name = stem;
        for (int n = 2; worlds.containsKey(name); n++) {
            name = stem + "-" + n;
        }
        return name;
    }

    private String urlOf(String name) {
        // Clients would tidy away a name such as "..".
        return base + URLEncoder.encode(name, StandardCharsets.UTF_8).replace(".", "%2E");
    }

    private synchronized void remove(ServedWorld world, String reason) {
        if (worlds.remove(world.name(), world)) {
            Path file = files.remove(world);
            if (file != null) {
                RunningWorlds.withdraw(file);
            }
            world.close(reason);
        }
    }
}
