package dev.espalier.editor.panels.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real world behind a real session. */
abstract class InspectorFixture extends UiTest {
    final World world = SampleFieldComponents.world();
    ClientSession session;

    void openAsFile() {
        connect(FileClient.of(world));
    }

    void connect(WorldClient client) {
        session = session(client);
        Fx.until(() -> !session.schema().getValue().types().isEmpty());
    }

    void select(Entity... entities) {
        Fx.run(() -> session.selection().set(handles(entities)));
    }

    static List<String> handles(Entity... entities) {
        return Arrays.stream(entities).map(Entity::toString).toList();
    }

    /** The JSON at a path such as {@code Health.hp}, read from the world. */
    String stored(Object entity, String path) {
        Value components =
                Fx.await(() -> session.call(new WorldGet(entity.toString()))).components();
        try {
            return FieldPath.parse(path).get(components).toString();
        } catch (ValueException absent) {
            return "absent";
        }
    }

    void awaitStored(Object entity, String path, String json) {
        Fx.patiently()
                .untilAsserted(() -> assertThat(stored(entity, path)).as(path).isEqualTo(json));
    }

    void apply(Edit... edits) {
        Fx.await(() -> session.call(new WorldPatch(Stream.of(edits).toList())));
    }

    void undo() {
        Fx.run(() -> session.history().undo());
    }

    void awaitSteps(String... labels) {
        Fx.eventually(() -> assertThat(session.history().state().getValue().steps())
                .extracting(UndoStep::label)
                .containsExactly(labels));
    }

    void runGame(Inspector.Options options, Runnable frame) {
        Inspector inspector = Inspector.attach(world, options);
        ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
        afterwards(loop::shutdownNow);
        afterwards(inspector::close);
        var unused = loop.scheduleWithFixedDelay(
                () -> {
                    frame.run();
                    world.tick();
                },
                0,
                10,
                TimeUnit.MILLISECONDS);
        connect(RemoteClient.connect(inspector.url()));
    }
}
