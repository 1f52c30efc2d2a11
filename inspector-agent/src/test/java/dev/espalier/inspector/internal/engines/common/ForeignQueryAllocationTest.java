package dev.espalier.inspector.internal.engines.common;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.badlogic.ashley.core.Engine;
import com.sun.management.ThreadMXBean;
import dev.espalier.ecs.internal.inspect.service.ServiceCall;
import dev.espalier.ecs.internal.inspect.service.ServiceSettings;
import dev.espalier.ecs.internal.inspect.service.WorldService;
import dev.espalier.inspector.internal.engines.artemis.ArtemisAdapter;
import dev.espalier.inspector.internal.engines.ashley.AshleyAdapter;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** Every method that takes a query reads a primitive field without making a value for each entity. */
class ForeignQueryAllocationTest {
    private static final int ENTITIES = 50_000;

    public static final class Position extends Component implements com.badlogic.ashley.core.Component {
        public float x;
        public float y;
    }

    @Test
    void inArtemis() throws Throwable {
        World game = new World();
        for (int i = 0; i < ENTITIES; i++) {
            game.edit(game.create()).create(Position.class).x = i;
        }
        game.process();
        check(ForeignWorld.following(table -> new ArtemisAdapter(game, table, false)));
    }

    @Test
    void inAshley() throws Throwable {
        Engine game = new Engine();
        for (int i = 0; i < ENTITIES; i++) {
            Position position = new Position();
            position.x = i;
            game.addEntity(game.createEntity().add(position));
        }
        check(ForeignWorld.following(table -> new AshleyAdapter(game, table)));
    }

    private static void check(ForeignWorld world) throws Throwable {
        while (world.entities().count() < ENTITIES) {
            world.endFrame();
        }
        WorldService service = new WorldService(world, () -> {});
        service.start(new ServiceSettings("game", true, false, 600_000_000_000L, 600_000_000_000L));
        String edit = "{'op': 'set', 'component': 'Position', 'path': 'y', 'value': 1}";
        check(service, "world.patchAll", "{'expr': 'Position.x < 10', 'edit': " + edit + "}", "matches");
        check(service, "world.query", "{'expr': 'Position.x < 10'}", "total");
        check(service, "world.matches", "{'expr': 'Position.y == 1', 'limit': 99}", "count");
    }

    private static void check(WorldService service, String method, String params, String count) throws Throwable {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        // The first round loads classes.
        for (int round = 0; round < 2; round++) {
            ServiceCall call = service.submit(method, JsonValueReader.parse(params.replace('\'', '"')), null);
            long before = threads.getCurrentThreadAllocatedBytes();
            service.sync();
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
            assertThat(call.await(false).result().asStruct().get(count)).isEqualTo(Value.of(10));
        }
        assertThat(allocated).as(method).isLessThan(8L * ENTITIES);
    }
}
