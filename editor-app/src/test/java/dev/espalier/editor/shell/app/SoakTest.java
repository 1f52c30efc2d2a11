package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.testing.ChildJvm;
import dev.espalier.editor.testing.ChurningGame;
import dev.espalier.editor.testing.Footprint;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.tasks.UserNotice;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/**
 * A churning game in another JVM, with editor tabs and other clients that come, go and stall. Neither side may keep
 * anything of them. {@code -Despalier.soak=MINUTES} sets the length; by default it is one round after the warm-up.
 */
class SoakTest extends EditorWindowTest {
    private static final long NANOS = TimeUnit.MINUTES.toNanos(Long.getLong("espalier.soak", 0));
    private static final long ROUND_NANOS = TimeUnit.SECONDS.toNanos(4);
    private static final long GAME_ALLOWANCE_KB = 1024;
    private static final long EDITOR_ALLOWANCE_KB = 6 * 1024;
    private static final List<String> PANELS = List.of("Pools", "Systems", "Debug", "Timeline", "Problems", "Globals");

    /** Enough rounds' worth that in a long run the game hangs up first. */
    private static final int MAX_STALLED = 45;

    private final Deque<Socket> stalled = new ArrayDeque<>();
    private final List<WeakReference<Object>> closedTabs = new ArrayList<>();
    private URI url;
    private int rounds;

    @Test
    void heapAndThreadsStayFlatOnBothSides() throws Exception {
        Path scene = write("room.scene.json", ROOM);
        long strayThreads = Footprint.pooledThreads();
        try (ChildJvm game = ChurningGame.start(home)) {
            url = URI.create(game.ask("url"));
            roundsFor(NANOS / 10, scene);
            settle(game, strayThreads);
            Footprint gameBefore = Footprint.parse(game.ask("footprint"));
            Footprint editorBefore = Footprint.now();
            report("at rest", game);

            for (int part = 0; part < (NANOS == 0 ? 1 : 10); part++) {
                roundsFor(NANOS / 10, scene);
                report("under load", game);
            }

            settle(game, strayThreads);
            report("at rest", game);
            assertFlat("game", gameBefore, Footprint.parse(game.ask("footprint")), GAME_ALLOWANCE_KB);
            assertFlat("editor", editorBefore, Footprint.now(), EDITOR_ALLOWANCE_KB);
            assertThat(closedTabs.subList(0, closedTabs.size() - 2))
                    .as("tabs that were closed before the last round")
                    .allMatch(tab -> tab.refersTo(null));
            assertThat(notices).noneMatch(notice -> notice.level() == UserNotice.Level.ERROR);
            assertThat(game.output()).doesNotContain("Exception");
        }
    }

    private static void assertFlat(String side, Footprint before, Footprint after, long allowance) {
        assertThat(after.kilobytes()).as("the %s's heap", side).isLessThan(before.kilobytes() + allowance);
        // A timer's short-lived thread may be caught in the count.
        assertThat(after.threads()).as("the %s's threads", side).isLessThanOrEqualTo(before.threads() + 2);
    }

    private void report(String state, ChildJvm game) throws InterruptedException {
        if (NANOS > 0) {
            System.out.println("round " + rounds + ", " + state + ": game " + game.ask("footprint") + "; editor "
                    + Footprint.now());
        }
    }

    private void settle(ChildJvm game, long strayThreads) throws IOException {
        while (!stalled.isEmpty()) {
            stalled.remove().close();
        }
        Fx.patiently()
                .pollInterval(Duration.ofMillis(200))
                .until(() -> game.ask("pooled").equals("0") && Footprint.pooledThreads() <= strayThreads);
    }

    private void roundsFor(long nanos, Path scene) throws Exception {
        long end = System.nanoTime() + nanos;
        do {
            long start = System.nanoTime();
            rounds++;
            stallAndDrop();
            liveTab();
            fileTab(scene);
            notices.removeIf(notice -> notice.level() != UserNotice.Level.ERROR);
            TimeUnit.NANOSECONDS.sleep(Math.min(end, start + ROUND_NANOS) - System.nanoTime());
        } while (System.nanoTime() - end < 0);
    }

    private void liveTab() {
        Fx.await(() -> services.worlds.attach(url.toString()));
        ClientSession session = session();
        select("/Hero");
        command("Show > " + PANELS.get(rounds % PANELS.size()));
        call(session, "rewind.start", "{'subscription': 'own', 'megabytes': 8}");
        call(session, "debug.break", "{'subscription': 'own', 'expr': 'changed(Health.hp)'}");
        Fx.until(() -> session.info().getValue().paused());
        call(session, "world.query", "{'expr': 'Health.hp > 5', 'sort': '-Health.hp', 'limit': 200}");
        Fx.await(() -> session.edit(
                "Visit",
                List.of(Edit.create("guest", "Guest", null, Value.struct().build()))));
        Fx.run(session.history()::undo);
        told("Undid Visit");
        // The pause, the breakpoint and the recording are left for the game to clear up.
        closeTab();
    }

    private void fileTab(Path scene) {
        open(scene);
        select("/Room/Hero");
        rename("/Rock", "Boulder");
        closeTab();
    }

    private void closeTab() {
        EditorDocument document = front();
        closedTabs.add(new WeakReference<>(document.session()));
        Fx.run(() -> services.workspace.discard(document));
    }

    private static void call(ClientSession session, String method, String params) {
        Value.Struct parsed = JsonValueReader.parse(params.replace('\'', '"')).asStruct();
        Fx.await(() -> session.call(EncodedCall.raw(method, parsed)));
    }

    private void stallAndDrop() throws IOException {
        String subscribe = """
            {"jsonrpc": "2.0", "id": 1, "method": "world.subscribe",
             "params": {"method": "world.query", "params": {"expr": "Health, Transform2D", "limit": 30}}}\
            """;
        String whole = "POST " + url.getRawPath() + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
                + subscribe.length() + "\r\n\r\n" + subscribe;
        for (String sent : List.of("", whole.substring(0, 20), whole.substring(0, whole.length() - 20), whole)) {
            stalled.add(send(sent));
            try (Socket dropped = send(sent)) {
                // With no lingering, closing resets the connection.
                dropped.setSoLinger(rounds % 2 == 0, 0);
                if (sent.equals(whole)) {
                    assertThat(dropped.getInputStream().readNBytes(1000)).hasSize(1000);
                }
            }
        }
        while (stalled.size() > MAX_STALLED) {
            stalled.remove().close();
        }
    }

    private Socket send(String text) throws IOException {
        Socket socket = new Socket(url.getHost(), url.getPort());
        socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
        return socket;
    }
}
