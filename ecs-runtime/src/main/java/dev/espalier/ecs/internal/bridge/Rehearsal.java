package dev.espalier.ecs.internal.bridge;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.inspect.service.ServiceCall;
import dev.espalier.ecs.internal.inspect.service.ServiceSettings;
import dev.espalier.ecs.internal.inspect.service.WorldService;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs the common methods on a scratch world before the first client is answered. Loading and linking their classes takes
 * several frames' time, which the game would otherwise spend on the user's first edit.
 */
public final class Rehearsal {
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

    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private static boolean done;

    private Rehearsal() {}

    /** Rehearses in the background, so that the first client need not wait for it. */
    static void startOnce() {
        if (!STARTED.getAndSet(true)) {
            Thread thread = new Thread(Rehearsal::runOnce, "espalier-rehearsal");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Returns once the rehearsal is over. Not on a game's thread. */
    public static synchronized void runOnce() {
        if (done) {
            return;
        }
        done = true;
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
        service.start(new ServiceSettings("rehearsal", true, false, AMPLE_NANOS, AMPLE_NANOS));
        call(service, "world.patch", EDITS);
        call(service, "world.get", "{\"entity\": \"/a\"}");
        call(service, "world.query", "{\"expr\": \"Prop.size > 0\"}");
        call(service, "world.query", "{\"expr\": \"*(0v1)\"}");
        call(service, "world.getAll", "{\"entities\": [\"/a\"]}");
        for (String method : List.of(
                "world.info",
                "world.pools",
                "world.children",
                "world.systems",
                "world.scenes",
                "prefab.list",
                "viewport.frame")) {
            call(service, method, "{}");
        }
    }

    private static void call(WorldService service, String method, String params) throws Throwable {
        ServiceCall call = service.submit(method, JsonValueReader.parse(params), null);
        service.sync();
        call.await(false);
    }
}
