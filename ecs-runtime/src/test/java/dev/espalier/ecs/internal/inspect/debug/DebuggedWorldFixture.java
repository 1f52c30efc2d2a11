package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.service.ServiceCall;
import dev.espalier.ecs.internal.inspect.service.ServiceSettings;
import dev.espalier.ecs.internal.inspect.service.WorldService;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;

/** A served world with the systems First, Second and Third, which do what a test tells them in the next frame. */
final class DebuggedWorldFixture {
    record Update() {}

    record Frozen() {}

    static final class Health {
        int hp = 9;
        float shield;
        List<String> wounds = new ArrayList<>();
    }

    final World world = new World();
    final WorldService service = new WorldService(WorldInternals.inside(world), () -> {});
    final Entity goblin = world.spawn(new Health()).rename("Goblin").entity();
    final Entity hero = world.spawn(new Health()).rename("Hero").entity();
    final Queue<String> ran = new ArrayDeque<>();
    private final Map<String, Runnable> orders = new HashMap<>();

    DebuggedWorldFixture() {
        world.pool(Frozen.class);
        for (String name : List.of("First", "Second", "Third")) {
            world.systems().add(name, Update.class, update -> {
                ran.add(name);
                Runnable order = orders.remove(name);
                if (order != null) {
                    order.run();
                }
            });
        }
        service.start(new ServiceSettings("test", true, false, 1_000_000_000, 600_000_000_000L));
        WorldInternals.inside(world).loop().onSync(service::sync);
    }

    Health health(Entity entity) {
        return world.get(entity, Health.class);
    }

    DebuggedWorldFixture in(String system, Runnable order) {
        orders.put(system, order);
        return this;
    }

    void frame() {
        world.dispatch(new Update());
        world.tick();
    }

    /** Makes a call between two frames. Params are JSON in which a single quote stands for a double one. */
    Value call(String method, String params) {
        ServiceCall call = submit(method, params);
        service.sync();
        return await(call);
    }

    /** Makes a call to a world that another thread runs. */
    Value ask(String method, String params) {
        return await(submit(method, params));
    }

    int watch(String expr) {
        Value params = Value.struct().put("expr", expr).put("stop", "never").build();
        ServiceCall call = service.submit("debug.break", params, null);
        service.sync();
        return await(call).asStruct().get("id").asInt();
    }

    List<String> hits(String... keys) {
        return rows(call("debug.hits", "{}"), keys);
    }

    /** Some values of each row, as one line. */
    static List<String> rows(Value list, String... keys) {
        return list.asList().stream().map(row -> line(row, keys)).toList();
    }

    static String line(Value row, String... keys) {
        return Arrays.stream(keys)
                .map(row.asStruct()::get)
                .map(value -> value instanceof Value.Text text ? text.value() : value.toString())
                .collect(Collectors.joining(" "));
    }

    private ServiceCall submit(String method, String params) {
        return service.submit(method, JsonValueReader.parse(params.replace('\'', '"')), null);
    }

    private static Value await(ServiceCall call) {
        try {
            RpcReply output = call.await(false);
            return output.result();
        } catch (RuntimeException e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }
}
