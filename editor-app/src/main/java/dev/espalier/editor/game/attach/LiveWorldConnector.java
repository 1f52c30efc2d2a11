package dev.espalier.editor.game.attach;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.LiveDocument.Address;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Lists the running worlds, attaches to them, and reconnects tabs whose game has restarted. For the UI thread. */
public final class LiveWorldConnector {
    private static final int POLL_MILLIS = 700;

    private record Connection(WorldClient client, Address address, List<RunningWorld> alongside) {}

    private final Workspace workspace;
    private final UserFeedback feedback;
    private final ObservableList<RunningWorld> running = FXCollections.observableArrayList();
    private final Set<LiveDocument> probing = new HashSet<>();

    /** The other worlds that ran when a tab attached, so that a second copy of a game is not taken for a restart. */
    private final Map<LiveDocument, Set<String>> otherWorlds = new WeakHashMap<>();

    /** The tabs on a libGDX application that had no ECS world then, as in a menu, and what to do once it has one. */
    private final Map<LiveDocument, CompletableFuture<Boolean>> awaitingEcs = new WeakHashMap<>();

    private final AttachablePrograms programs;
    private final RepeatingTask polling = RepeatingTask.stopped(POLL_MILLIS, this::poll);

    public LiveWorldConnector(Workspace workspace, UserFeedback feedback) {
        this.workspace = workspace;
        this.feedback = feedback;
        programs = new AttachablePrograms(feedback, running, this::attach);
        polling.setRunning(true);
    }

    public ObservableList<RunningWorld> running() {
        return running;
    }

    public AttachablePrograms programs() {
        return programs;
    }

    /** Opens a tab on a world, or brings its tab to the front. A failure is reported. */
    public CompletableFuture<?> attach(String url) {
        String wanted = url.strip();
        Optional<LiveDocument> open = attachedTo(wanted);
        if (open.isPresent()) {
            workspace.show(open.get());
            return CompletableFuture.completedFuture(true);
        }
        return feedback.inBackground("Attaching", progress -> connect(wanted)).thenCompose(connection -> {
            CompletableFuture<Void> opened =
                    CompletableFuture.completedFuture(connection).thenAccept(this::adopt);
            feedback.reportFailure("Could not open the game's tab", opened);
            return opened;
        });
    }

    /** As {@link #attach}. If that world only stands in for an ECS world, this completes when that has its tab too. */
    public CompletableFuture<?> attachUntilEcs(String url) {
        return attach(url)
                .thenCompose(attached ->
                        attachedTo(url).map(awaitingEcs::get).orElseGet(() -> CompletableFuture.completedFuture(true)));
    }

    public void close() {
        polling.close();
    }

    private Optional<LiveDocument> attachedTo(String url) {
        return workspace
                .documents(LiveDocument.class)
                .filter(document ->
                        !document.isGone() && document.address().url().equals(url))
                .findFirst();
    }

    private void adopt(Connection connection) {
        Address address = connection.address();
        Optional<LiveDocument> open = attachedTo(address.url());
        if (open.isPresent() || !polling.isRunning()) {
            connection.client().close();
            open.ifPresent(workspace::show);
            return;
        }
        Optional<LiveDocument> waiting = workspace
                .documents(LiveDocument.class)
                .filter(it -> it.isGone() && it.address().world().equals(address.world()))
                .filter(it -> it.address().url().equals(address.url())
                        || succeeds(address.pid(), address.world(), address.program(), it.address()))
                .findFirst();
        waiting.ifPresent(document -> reconnect(document, connection));
        LiveDocument document =
                waiting.orElseGet(() -> new LiveDocument(new ClientSession(connection.client(), feedback), address));
        noteOtherWorlds(document, connection);
        workspace.show(document);
    }

    private void reconnect(LiveDocument document, Connection connection) {
        document.reconnect(connection.client(), connection.address());
        noteOtherWorlds(document, connection);
        feedback.announce("Reconnected to " + document.title().getValue());
    }

    private void noteOtherWorlds(LiveDocument document, Connection connection) {
        long pid = connection.address().pid();
        if (pid != 0 && connection.alongside().stream().noneMatch(world -> world.pid() == pid && world.isEcs())) {
            awaitingEcs.putIfAbsent(document, new CompletableFuture<>());
        }
        otherWorlds.put(
                document,
                connection.alongside().stream()
                        .map(RunningWorld::url)
                        .filter(url -> !url.equals(connection.address().url()))
                        .collect(Collectors.toSet()));
    }

    /** Blocks until the world answers. */
    private static Connection connect(String url) throws InterruptedException, ExecutionException {
        List<RunningWorld> all = RunningWorlds.list();
        Optional<RunningWorld> listed =
                all.stream().filter(world -> world.url().equals(url)).findFirst();
        WorldClient client = RemoteClient.connect(url);
        String name;
        try {
            name = UiFutures.await(client.call(new WorldInfo())).name();
        } catch (InterruptedException | ExecutionException failure) {
            // A game that is stopped at a breakpoint still gets a tab, which says so and waits for it.
            if (listed.isEmpty()
                    || !(failure.getCause() instanceof RpcException refusal
                            && refusal.reason().equals("NOT_TICKING"))) {
                client.close();
                throw failure;
            }
            name = listed.get().world();
        }
        Address address = new Address(
                listed.map(RunningWorld::world).orElse(name),
                listed.map(RunningWorld::pid).orElse(0L),
                url,
                listed.filter(RunningWorld::byAgent).isPresent(),
                listed.map(RunningWorld::program).orElse(""));
        return new Connection(client, address, all);
    }

    private CompletableFuture<?> poll() {
        return UserFeedback.quietly(progress -> RunningWorlds.list()).thenAccept(worlds -> {
            if (polling.isRunning()) {
                if (!running.equals(worlds)) {
                    running.setAll(worlds);
                }
                workspace.documents(LiveDocument.class).toList().forEach(this::openEcsWorld);
                workspace
                        .documents(LiveDocument.class)
                        .filter(LiveDocument::isGone)
                        .forEach(document -> successor(document).ifPresent(url -> probe(document, url)));
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Attaching reports its own failure.
    private void openEcsWorld(LiveDocument document) {
        for (RunningWorld world : running) {
            CompletableFuture<Boolean> opened =
                    world.pid() == document.address().pid() && world.isEcs() ? awaitingEcs.remove(document) : null;
            if (opened != null) {
                attach(world.url()).thenRun(() -> opened.complete(true));
            }
        }
    }

    /**
     * A game's next world may have any name. Another process counts only if the first has ended, and it is the same
     * program with a world of the same name.
     */
    private static boolean succeeds(long pid, String world, String program, Address earlier) {
        return earlier.pid() != 0
                && program.equals(earlier.program())
                && (pid == earlier.pid()
                        || (!program.isEmpty()
                                && world.equals(earlier.world())
                                && !RunningWorlds.isAlive(earlier.pid())));
    }

    private Optional<String> successor(LiveDocument document) {
        Address address = document.address();
        if (address.pid() == 0) {
            // A world reached through a tunnel is not listed here, and a local world of the same name is a different
            // one.
            return Optional.of(address.url());
        }
        return running.stream()
                .filter(world -> succeeds(world.pid(), world.world(), world.program(), address))
                .sorted(Comparator.comparing(world -> !world.world().equals(address.world())))
                .map(RunningWorld::url)
                .filter(url -> !otherWorlds.getOrDefault(document, Set.of()).contains(url))
                .filter(url -> attachedTo(url).isEmpty())
                .findFirst();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A game that does not answer yet is tried at the next poll.
    private void probe(LiveDocument document, String url) {
        if (!probing.add(document)) {
            return;
        }
        UserFeedback.quietly(progress -> connect(url)).whenComplete((connection, failure) -> {
            probing.remove(document);
            if (failure != null) {
                return;
            }
            if (document.isGone()
                    && workspace.documents().contains(document)
                    && attachedTo(url).isEmpty()) {
                reconnect(document, connection);
            } else {
                connection.client().close();
            }
        });
    }
}
