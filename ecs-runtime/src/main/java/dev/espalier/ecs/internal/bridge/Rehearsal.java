package dev.espalier.ecs.internal.bridge;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.service.Call;
import dev.espalier.ecs.internal.service.Settings;
import dev.espalier.ecs.internal.service.WorldService;
import dev.espalier.reflect.internal.tree.Json;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs the common methods on a scratch world when the first client comes. Loading and linking their classes takes
 * several frames' time, which the game would otherwise spend on the user's first edit.
 */
final class Rehearsal {
    private static final AtomicBoolean BEGUN = new AtomicBoolean();
    private static final long AMPLE_NANOS = TimeUnit.HOURS.toNanos(1);
    private static final String EDITS = """
        {"edits": [
          {"op": "create", "label": "a", "name": "a", "components": {"Prop": {}}},
          {"op": "create", "label": "b", "parent": "$a"},
          {"op": "set", "entity": "$a", "component": "Prop", "path": "size", "value": 1},
          {"op": "destroy", "entity": "$b"}]}\
        """;

    /** The scratch world's only component. */
    static final class Prop {
        float size;
    }

    private Rehearsal() {}

    static void beginOnce() {
        if (!BEGUN.getAndSet(true)) {
            Thread thread = new Thread(Rehearsal::runQuietly, "espalier-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void runQuietly() {
        try {
            run();
        } catch (Throwable e) {
            // Only time is lost: the real call will meet the same fault, and report it.
        }
    }

    static void run() throws Throwable {
        World world = new World();
        world.create(new Prop());
        WorldService service = new WorldService(LocalWorld.of(world), () -> {});
        service.start(new Settings("rehearsal", false, false, AMPLE_NANOS, AMPLE_NANOS));
        call(service, "world.patch", EDITS);
        call(service, "world.get", "{\"entity\": \"/a\"}");
        call(service, "world.query", "{\"expr\": \"Prop.size > 0\"}");
    }

    private static void call(WorldService service, String method, String params) throws Throwable {
        Call call = service.submit(method, Json.parse(params), null);
        service.sync();
        call.await(false);
    }
}
