package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A name in a value never runs code that the game has not vouched for. */
class ClassNamesTest {
    private static final List<String> RAN = new ArrayList<>();
    private static final String FOREIGN = ClassNamesTest.class.getName() + ".Foreign";

    interface Item {}

    static class Holder {
        Item item;
        Object any;
        Runnable task;
        List<String> names;
        Class<?> type;
    }

    static class Foreign extends ArrayList<String> implements Runnable {
        static {
            RAN.add("initialiser");
        }

        int own;

        Foreign() {
            RAN.add("constructor");
        }

        @Override
        public void run() {}
    }

    enum ForeignEnum {
        ONE;

        static {
            RAN.add("enum");
        }
    }

    record Allowed(int number) {}

    private static String scene(String fields, String... others) {
        String types =
                ("'types': {'java.lang.Object': {'form': 'sealed', 'cases': [], 'open': true, 'subtypes': ['a.Alias', 'FOREIGN'],"
                                + " 'classes': {'a.Alias': 'FOREIGN'}}}, 'entities'")
                        .replace('\'', '"');
        return Game.sceneOf("{'id': 'a', 'components': {'Holder': {" + fields + "}" + String.join("", others) + "}}")
                .replace("\"entities\"", types)
                .replace("FOREIGN", FOREIGN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'item': {'$type': 'FOREIGN'}",
                "'any': {'$type': 'FOREIGN'}",
                "'any': {'$type': 'a.Alias'}",
                "'task': {'$type': 'FOREIGN'}",
                "'names': {'$type': 'FOREIGN', 'items': []}",
                "'type': 'FOREIGN'",
                "'any': {'$type': 'FOREIGNEnum', 'value': 'ONE'}",
                "'any': {'$type': 'FOREIGN[]', '$kind': 'list<FOREIGN>', 'value': [{}]}",
                "'any': {'$type': 'java.lang.Runnable[]', '$kind': 'list<FOREIGN>', 'value': [{'$type': 'FOREIGN'}]}",
                "'any': {'$type': 'java.util.ArrayList', '$kind': 'list<FOREIGN>', 'value': [{'$type': 'FOREIGN'}]}",
                "'any': {'$ref': 'x', '$in': {'$entity': 'a'}}",
                "'any': {'$type': 'java.lang.Thread'}",
                "'any': {'$type': 'java.util.Timer'}",
            })
    void aClassThatTheGameHasNotVouchedForIsRefusedAndNeverInitialised(String field) {
        String scene = scene(field, ", 'dev.espalier.ecs.SharedObjects': {'objects': {'x': {'$type': 'FOREIGN'}}}");
        World knowing = new World();
        knowing.pool(Holder.class);
        World later = new World();
        Archives.unpack(later, Game.source(scene));

        assertThatThrownBy(() -> Archives.unpack(knowing, Game.source(scene)))
                .isInstanceOf(EcsException.class)
                .hasMessageContaining("Holder");
        assertThatThrownBy(() -> later.pool(Holder.class))
                .isInstanceOf(EcsException.class)
                .hasMessageContaining("Holder");

        knowing.registry().schema();
        later.registry().schema();
        assertThat(RAN).isEmpty();
    }

    @Test
    void theRefusalNamesTheWaysOutAndEachWorks() {
        Supplier<ArchiveSource> source =
                () -> Game.source(scene("'any': {'$type': '" + Allowed.class.getCanonicalName() + "', 'number': 4}")
                        .replace(FOREIGN, "a.Absent"));
        List<World> worlds = Stream.generate(World::new).limit(3).toList();
        worlds.forEach(world -> world.pool(Holder.class));
        worlds.get(1).registry().type(Allowed.class);
        worlds.get(2).registry().allowPackage(Allowed.class.getPackageName());

        assertThatThrownBy(() -> Archives.unpack(worlds.get(0), source.get()))
                .hasMessageContainingAll("registry.type(Allowed.class)", "allowPackage");
        for (World world : worlds.subList(1, 3)) {
            assertThat(world.get(Archives.unpack(world, source.get()).get("a"), Holder.class).any)
                    .isEqualTo(new Allowed(4));
        }
    }
}
