package dev.espalier.reflect.internal.values.kinds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeMatchingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            old.Sprite | game.Sprite dev.espalier.ecs.level.Sprite | game.Sprite
            old.Sprite | game.Sprite other.Sprite |
            game.Sprite | dev.espalier.ecs.level.Sprite |
            game.Prefab | dev.espalier.ecs.prefabs.Prefab |
            Sprite | dev.espalier.ecs.level.Sprite | dev.espalier.ecs.level.Sprite
            Sprite | game.Sprite dev.espalier.ecs.level.Sprite | game.Sprite
            dev.espalier.ecs.level.Sprite | game.Sprite dev.espalier.ecs.level.Sprite | dev.espalier.ecs.level.Sprite
            dev.espalier.ecs.level.Sprite | game.Sprite | game.Sprite
            """)
    void aMovedTypeIsFoundButAGamesOwnNeverBecomesABuiltInOne(String stored, String known, @Nullable String meant) {
        Schema schema =
                Schema.of(Stream.of(known.split(" ")).map(TypeDef::untyped).toList());

        assertThat(TypeMatching.find(schema, stored)).isEqualTo(meant == null ? null : TypeDef.untyped(meant));
    }
}
