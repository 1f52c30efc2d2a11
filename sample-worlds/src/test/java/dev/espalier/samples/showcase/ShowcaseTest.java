package dev.espalier.samples.showcase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.samples.loop.GameLoop;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowcaseTest {
    private final GameLoop game = Showcase.create(null);
    private final World world = game.world();

    @Test
    void everyFormKindAndAnnotationIsOnShow() {
        Schema schema = world.schema();
        String stored = schema.toValue().toString();

        assertThat(schema.types().stream().map(TypeDef::form))
                .containsAll(EnumSet.complementOf(EnumSet.of(TypeDef.Form.UNTYPED)));
        assertThat(schema.types().stream()
                        .flatMap(type -> type.fields().stream())
                        .map(FieldDef::kind))
                .containsAll(EnumSet.complementOf(EnumSet.of(Kind.Scalar.ANY)));
        assertThat(stored).contains("list<", "set<", "map<string", "map<entity", "int?", "opaque<");
        for (String key : "formerNames version min max step tooltip color assetPath angle readOnly hidden actions"
                .split(" ", -1)) {
            assertThat(stored).contains('"' + key + "\":");
        }
    }

    @Test
    void everyOptionalFeatureIsOnShowAndOnlyWhatIsActiveSpins() {
        assertThat(world.poolSizes())
                .containsKeys(
                        "RelationPairs", "OfKind", "Scores", "EntityDisabled", "ComponentsDisabled", "EntityUnloaded");
        game.frame();
        assertThat(Stream.of("Kind and columns", "In a cluster", "Instance", "Prefab", "Disabled", "Spin disabled")
                        .map(name ->
                                world.get(world.hierarchy().find("/Showcase/" + name), Transform2D.class).rotation))
                .containsExactly(1f, -1f, 0.5f, 0f, 0f, 0f);
    }

    @Test
    void someValuesChangeInEveryFrame() {
        Entity live = world.hierarchy().find("/Showcase/Live");
        Value before = world.read(live);

        game.frame();

        assertThat(world.read(live)).isNotEqualTo(before);
        assertThat(world.global(Showcase.Pulse.class, "heartbeat").get().frames).isEqualTo(1);
    }

    @Test
    void theExhibitsSurviveBothEncodings(@TempDir Path folder) {
        for (String name : List.of("all.pack", "all.scene.json")) {
            World copy = World.builder().registry(world.registry()).build();
            Archives.pack(world, folder.resolve(name));
            Archives.unpack(copy, folder.resolve(name));

            for (String exhibit :
                    List.of("Numbers", "Texts", "Collections", "References", "Nested", "Bare values", "Annotations")) {
                String path = "/Showcase/" + exhibit;
                assertThat(copy.read(copy.hierarchy().find(path)))
                        .as("%s in %s", path, name)
                        .isEqualTo(world.read(world.hierarchy().find(path)));
            }
            assertThat(copy.get(copy.hierarchy().find("/Showcase/Assets"), Exhibits.Handles.class).season)
                    .isSameAs(world.registry().findAsset(Exhibits.Season.class, "spring"));
        }
    }
}
