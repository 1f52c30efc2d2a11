package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugUndo;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.WriterRow;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.Calls;
import dev.espalier.inspector.testing.OrchardProcess;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Finds the sample's three bugs by the steps of the debugging guide. */
@Timeout(180)
class OrchardBugsIT extends TemporaryHome {
    private static final Path SOURCES = Path.of("../sample-gdx/src/main/java/dev/espalier/samples/orchard");

    private static String sourceOf(SourcePlace at) throws IOException {
        return Files.readAllLines(SOURCES.resolve(at.file())).get(at.line() - 1);
    }

    private static int count(WorldClient client, String query) {
        return call(client, new WorldQuery(query, 0, 0, null)).total();
    }

    @Test
    void eachBugIsFoundAtItsLine() throws IOException {
        try (OrchardProcess orchard = OrchardProcess.withBugs(home);
                WorldClient client = orchard.connect("fleks")) {
            call(client, new DebugBreak("threw()", null, RpcCall.OWN_STREAM));
            String apple = call(client, new WorldQuery("Fruit", 0, 1, null))
                    .rows()
                    .get(0)
                    .entity();

            WriterRow writer = eventually()
                    .until(
                            () -> call(client, new DebugWriters("Transform.position.x", apple))
                                    .writers(),
                            rows -> !rows.isEmpty())
                    .get(0);
            assertThat(writer.author().system()).isEqualTo("ScentSystem");
            assertThat(sourceOf(writer.change().at())).contains("scent.tip.mulAdd");

            call(
                    client,
                    new WorldPatch(List.of(Edit.set(apple, "Ripening", FieldPath.parse("ripeness"), Value.of(0.999)))));
            CrashReport crash = eventually()
                    .until(() -> call(client, new DebugState()).crash(), Objects::nonNull)
                    .report();
            assertThat(crash.author().system()).isEqualTo("RipenSystem");
            assertThat(crash.change().entity()).isEqualTo(apple);
            assertThat(sourceOf(crash.change().at())).contains("TINTS[");
            assertThat(count(client, "Ripening.ripeness == 1")).isEqualTo(1);
            assertThat(Calls.failure(client.call(new GameScreenshot()))).hasMessageContaining("held at an exception");
            call(client, new DebugUndo());
            call(client, new WorldResume());
            assertThat(call(client, new GameScreenshot()).width()).isPositive();

            eventually().until(() -> count(client, "Leaf, Transform.position.y < -1") > 0);
            int id = call(client, new DebugBreak("added(Leaf)", null, RpcCall.OWN_STREAM))
                    .id();
            BreakpointHit hit = eventually()
                    .until(() -> call(client, new DebugHits(id, 0)), hits -> !hits.isEmpty())
                    .get(0);
            assertThat(hit.author().system()).isEqualTo("LeafSystem");
            assertThat(hit.change().stack()).extracting(SourcePlace::method).contains("spawnLeaf");
        }
    }
}
