package dev.espalier.inspector.internal.server;

import com.sun.net.httpserver.HttpServer;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.internal.server.link.DaemonThreads;
import dev.espalier.inspector.internal.server.link.ServingOptions;
import dev.espalier.inspector.internal.server.link.WorldLink;
import dev.espalier.inspector.internal.server.wire.DisconnectReason;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The JVM's one server, on a free loopback port. It starts with the first world. */
public final class Server {
    private static final String NO_DELAY = "sun.net.httpserver.nodelay";
    private static final int TOKEN_BYTES = 16;
    private static final int BACKLOG = 256;
    private static final long DISCONNECT_MILLIS = 200;

    private static @Nullable Server shared;

    private final ExecutorService threads = DaemonThreads.pool("server");
    private final RequestExecutor executor = new RequestExecutor(threads);
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
    private final Thread cleaner = DaemonThreads.thread("cleaner", this::clean);
    private final Map<String, Lease> worlds = new ConcurrentHashMap<>();
    private final Thread exit =
            DaemonThreads.thread("exit", () -> worlds.values().forEach(Lease::unlist));
    private final HttpServer http;
    private final String base;

    /** One world's registration with the server. The agent can end it, unless the game has asked for it too. */
    public final class Lease {
        private final ServedWorld world;
        private final Reference<?> port;
        private final Runnable close;
        private volatile @Nullable Path file;
        private volatile boolean byAgent;

        private Lease(ServedWorld world, Object port, boolean byAgent) {
            this.world = world;
            this.port = new PhantomReference<>(port, collected);
            this.byAgent = byAgent;
            close = () -> remove(this, DisconnectReason.INSPECTOR_CLOSED);
        }

        public WorldLink link() {
            return world.link();
        }

        /** Whether the world is still served, and for the agent alone. */
        public boolean isHeld() {
            return byAgent && equals(worlds.get(world.name()));
        }

        /** Stops serving a world that another has replaced. It is discovered again if it ticks again. */
        public void retire() {
            if (isHeld()) {
                remove(this, DisconnectReason.REPLACED);
            }
        }

        public void end() {
            if (isHeld()) {
                remove(this, DisconnectReason.DETACHED);
            }
        }

        private void list() {
            try {
                file = RunningWorlds.publish(world.name(), link().engine(), urlOf(world.name()), byAgent);
            } catch (IOException | RuntimeException e) {
                System.err.println("Espalier: the world \"" + world.name() + "\" is served, but tools will not find it;"
                        + " set ESPALIER_HOME to a folder that can be written (" + e + ")");
            }
        }

        private void unlist() {
            Path listed = file;
            if (listed != null) {
                RunningWorlds.withdraw(listed);
            }
        }
    }

    private Server() throws IOException {
        ResourceLimit.checkAll();
        byte[] secret = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(secret);
        String token = HexFormat.of().formatHex(secret);
        // Without this, the JDK's server holds small replies back for 40 ms.
        System.getProperties().putIfAbsent(NO_DELAY, "true");
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        http = HttpServer.create(new InetSocketAddress(loopback, 0), BACKLOG);
        http.setExecutor(executor);
        http.createContext("/", new RequestRouter(token, executor, this::named));
        // The dispatcher thread is a daemon only if the thread that starts it is one.
        CompletableFuture.runAsync(http::start, threads).join();
        base = "http://127.0.0.1:" + http.getAddress().getPort() + "/" + token + "/";
        cleaner.start();
        Runtime.getRuntime().addShutdownHook(exit);
    }

    /**
     * Serves a world for the game, or finds it served. This is in JDK types because the game's {@code Inspector} may be
     * calling the agent jar's copy of this class.
     *
     * @param options a {@link ServingOptions} as a message
     * @return {@code url}, and {@code close}, a {@code Runnable} that is the same for as long as the world is served
     */
    public static synchronized Map<String, Object> serve(
            UnaryOperator<Map<String, Object>> port, Map<String, Object> options) {
        Server server = running();
        Lease lease = server.add(port, ServingOptions.fromMessage(options), false);
        return Map.of("url", server.urlOf(lease.world.name()), "close", lease.close);
    }

    /** Serves a world for the agent. Empty if a server of the game's own has it already. */
    public static synchronized Optional<Lease> lease(UnaryOperator<Map<String, Object>> port, ServingOptions how) {
        boolean elsewhere = (shared == null || shared.find(port).isEmpty()) && new WorldLink(port).wasServed();
        return elsewhere ? Optional.empty() : Optional.of(running().add(port, how, true));
    }

    /** Closes the port and ends the threads, unless a world is still served. */
    public static synchronized void stopIfIdle() throws InterruptedException {
        Server server = shared;
        if (server != null && server.worlds.isEmpty()) {
            shared = null;
            Runtime.getRuntime().removeShutdownHook(server.exit);
            server.cleaner.interrupt();
            server.threads.shutdown();
            // Streams are still telling their clients why they end.
            boolean unused = server.threads.awaitTermination(DISCONNECT_MILLIS, TimeUnit.MILLISECONDS);
            server.http.stop(0);
            server.threads.shutdownNow();
        }
    }

    private static Server running() {
        try {
            if (shared == null) {
                shared = new Server();
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable ServedWorld named(String name) {
        Lease lease = worlds.get(name);
        return lease == null ? null : lease.world;
    }

    private Optional<Lease> find(UnaryOperator<Map<String, Object>> port) {
        return worlds.values().stream()
                .filter(lease -> lease.link().leadsTo(port))
                .findAny();
    }

    private synchronized Lease add(UnaryOperator<Map<String, Object>> port, ServingOptions how, boolean byAgent) {
        Lease known = find(port).orElse(null);
        if (known != null) {
            known.link().start(how);
            if (known.byAgent && !byAgent) {
                known.byAgent = false;
                known.unlist();
                known.list();
            }
            return known;
        }
        WorldLink link = new WorldLink(port);
        ServedWorld world = new ServedWorld(freeName(how.name().isBlank() ? link.name() : how.name()), link, threads);
        Lease lease = new Lease(world, port, byAgent);
        link.start(how.withName(world.name()));
        worlds.put(world.name(), lease);
        lease.list();
        link.whenClosed(() -> remove(lease, DisconnectReason.WORLD_CLOSED));
        return lease;
    }

    private void clean() {
        try {
            while (true) {
                Reference<?> gone = collected.remove(RequestExecutor.ROUND_MILLIS);
                executor.dropStalled();
                worlds.values().stream()
                        .filter(lease -> lease.port.equals(gone))
                        .forEach(lease -> remove(lease, DisconnectReason.COLLECTED));
            }
        } catch (InterruptedException e) {
            // The server has stopped.
        }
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
        // Clients would normalise away a path segment such as "..".
        return base + URLEncoder.encode(name, StandardCharsets.UTF_8).replace(".", "%2E");
    }

    private synchronized void remove(Lease lease, DisconnectReason why) {
        if (worlds.remove(lease.world.name(), lease)) {
            lease.unlist();
            lease.world.close(why);
        }
    }
}
