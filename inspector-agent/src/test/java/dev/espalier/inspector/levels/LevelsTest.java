package dev.espalier.inspector.levels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.ashley.core.Entity;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.WorldCfgKt;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.inspector.games.ArtemisGame;
import dev.espalier.inspector.games.AshleyGame;
import dev.espalier.reflect.annotation.StoredName;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kotlin.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LevelsTest {
    private static final String SCENE = """
            {"format": "espalier.scene", "version": 1, "entities": [
              {"id": "a", "name": "Rat", "parent": "boss",
               "components": {"Health": {"hp": 2}, "Follow": {"target": {"$entity": "boss"}}}},
              {"id": "b", "name": "Rat", "components": {"Health": {}, "Follow": {"target": null}}},
              {"id": "boss", "name": "Queen", "components": {"Health": {"hp": 80}}}]}
            """;

    private static ArchiveSource text(String scene) {
        return ArchiveSource.of(new ByteArrayInputStream(scene.getBytes(UTF_8)), "level.scene.json");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSceneLoadsIntoAshleyAndStartsNoThread(boolean pooled) {
        AshleyGame game = new AshleyGame(pooled);
        Set<Thread> threads = Thread.getAllStackTraces().keySet();

        LoadedLevel<Entity> level =
                AshleyLevels.load(game.world(), text(SCENE), registry -> registry.type(AshleyGame.Follow.class));

        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads);
        assertThat(game.census()).isEqualTo("10>nobody 2>80 80");
        assertThat(level.get("a").getComponent(AshleyGame.Follow.class).target).isSameAs(level.named("Queen"));
        assertThat(level.allNamed("Rat")).containsExactly(level.get("a"), level.get("b"));
        assertThat(level.byId().keySet()).containsExactly("a", "b", "boss");
        assertThat(level.warnings()).singleElement().asString().contains("no hierarchy");
        assertThatThrownBy(() -> level.named("Rat")).hasMessageContaining("2 entities named \"Rat\"");
        assertThatThrownBy(() -> level.get("c")).hasMessageContaining("\"c\"");
    }

    @Test
    void aPackLoadsIntoArtemisTwiceWithoutTheEditorsOwnComponents(@TempDir Path folder) {
        World edited = new World();
        edited.add(Archives.unpack(edited, text(SCENE)).get("boss"), new Transform2D());
        Path pack = folder.resolve("level.pack");
        Archives.pack(edited, pack);
        ArtemisGame game = new ArtemisGame();

        LoadedLevel<Integer> first = ArtemisLevels.load(game.world(), ArchiveSource.of(pack));
        LoadedLevel<Integer> second = ArtemisLevels.load(game.world(), ArchiveSource.of(pack));
        game.frame();

        assertThat(game.census()).isEqualTo("10>nobody 10>nobody 2>80 2>80 80 80");
        assertThat(game.world().getMapper(ArtemisGame.Follow.class).get(second.get("a")).target)
                .isEqualTo(second.named("Queen"))
                .isNotEqualTo(first.named("Queen"));
        assertThat(first.warnings()).anyMatch(warning -> warning.contains("Transform2D is left out"));
    }

    @Test
    void aListedPackageSuppliesAClassThatTheWorldHasNotMet() {
        com.artemis.World world = new com.artemis.World();
        String scene = SCENE.replace("\"Health\"", "\"" + ArtemisGame.Health.class.getCanonicalName() + "\"")
                .replace("\"Follow\"", "\"" + ArtemisGame.Follow.class.getCanonicalName() + "\"");

        assertThatThrownBy(() -> ArtemisLevels.load(world, text(scene)))
                .hasMessageContainingAll("level.scene.json", "Health", "Follow", "list the packages");
        int boss = ArtemisLevels.load(world, text(scene), ArtemisGame.class.getPackageName())
                .get("boss");
        assertThat(world.getMapper(ArtemisGame.Health.class).get(boss).hp).isEqualTo(80);
    }

    @Test
    void aBadValueIsRefusedWithItsLineAndLeavesNoEntity() {
        String bad = SCENE.replace("80", "\"lots\"");
        ArtemisGame artemis = new ArtemisGame();
        AshleyGame ashley = new AshleyGame(true);

        assertThatThrownBy(() -> ArtemisLevels.load(artemis.world(), text(bad)))
                .isInstanceOf(EcsException.class)
                .hasMessageContainingAll("level.scene.json:5", "Health.hp");
        assertThatThrownBy(() -> AshleyLevels.load(ashley.world(), text(bad), it -> it.type(AshleyGame.Follow.class)))
                .hasMessageContaining("Health.hp");
        artemis.frame();
        assertThat(artemis.fact("entities") + ashley.fact("entities")).isEqualTo("00");
    }

    @Test
    void aLikelyRenameOrAMissingPrefabIsRefusedOnEitherEngine() {
        ArtemisGame artemis = new ArtemisGame();
        AshleyGame ashley = new AshleyGame(false);

        Map.of(
                        SCENE.replace("\"hp\"", "\"life\""),
                        "rename",
                        SCENE.replace("\"name\": \"Queen\"", "\"prefab\": \"queen.scene.json\""),
                        "linkedBy")
                .forEach((scene, reason) -> {
                    assertThatThrownBy(() -> ArtemisLevels.load(artemis.world(), text(scene)))
                            .hasMessageContaining(reason);
                    assertThatThrownBy(() -> AshleyLevels.load(
                                    ashley.world(), text(scene), it -> it.type(AshleyGame.Follow.class)))
                            .hasMessageContaining(reason);
                });
        artemis.frame();
        assertThat(artemis.fact("entities") + ashley.fact("entities")).isEqualTo("00");
    }

    @Test
    void anImportedMapLoadsWithoutItsNotesAndAnUnsetPropertyTakesItsDefault() {
        String scene = """
                {"format": "espalier.scene", "version": 1,
                 "types": {"tiled.TileNotes": {"form": "struct", "fields": []},
                   "tiled.Health": {"form": "struct", "fields": [{"name": "hp", "kind": "int?"}]}},
                 "entities": [{"id": "tileset-1", "components": {"TileNotes": {}}},
                   {"id": "object-1", "components": {"Health": {"hp": null}}}]}""";

        LoadedLevel<Entity> level = AshleyLevels.load(new AshleyGame(false).world(), text(scene));

        assertThat(level.get("object-1").getComponent(AshleyGame.Health.class).hp)
                .isEqualTo(10);
        assertThat(level.warnings()).singleElement().asString().contains("TileNotes is left out");
    }

    @StoredName("game.Transform2D")
    static final class Place implements com.badlogic.ashley.core.Component {
        float x;
        float y;
        float rotation;
        float scaleX;
        float scaleY;
    }

    @Test
    void aGamesOwnTransformGetsThePlaceThatTheEntityHadUnderItsParents(@TempDir Path folder) {
        World edited = new World();
        Transform2D turned = new Transform2D(100, 0);
        turned.rotation = 90;
        var group = edited.create();
        var crate = edited.create(new Transform2D(5, 0));
        edited.hierarchy().adopt(edited.create(turned), group);
        edited.hierarchy().adopt(group, crate);
        Path scene = folder.resolve("level.scene.json");
        Archives.pack(edited, scene);

        LoadedLevel<Entity> level =
                AshleyLevels.load(new AshleyGame(false).world(), ArchiveSource.of(scene), it -> it.type(Place.class));

        assertThat(List.copyOf(level.byId().values()).get(2).getComponent(Place.class))
                .extracting(it -> it.x, it -> it.y, it -> it.rotation, it -> it.scaleX, it -> it.scaleY)
                .containsExactly(100f, 5f, 90f, 1f, 1f);
    }

    /** As Kotlin compiles a tag that is an {@code object}. */
    public static final class Boss extends ComponentType<Object> {
        public static final Boss INSTANCE = new Boss();
    }

    public static final class Picture implements com.github.quillraven.fleks.Component<Picture> {
        static final ComponentType<Picture> FRONT = new ComponentType<>() {};
        static final ComponentType<Picture> BACK = new ComponentType<>() {};
        boolean behind;

        @Override
        public ComponentType<Picture> type() {
            return behind ? BACK : FRONT;
        }
    }

    @Test
    void aSceneLoadsIntoFleksWithItsTagsAndTypesOrLeavesNoEntity() {
        var world = WorldCfgKt.configureWorld(8, it -> Unit.INSTANCE);
        String scene = """
                {"format": "espalier.scene", "version": 1,
                 "types": {"OWN.Picture.BACK": {"form": "struct", "fields": [{"name": "value", "kind": "OWN.Picture"}]},
                   "OWN.Picture": {"form": "struct", "fields": [{"name": "behind", "kind": "boolean"}]}},
                 "entities": [{"id": "a", "name": "Queen",
                   "components": {"OWN.Boss": {}, "OWN.Picture.BACK": {"value": {"behind": true}}}}]}
                """.replace("OWN", LevelsTest.class.getName());
        String own = LevelsTest.class.getPackageName();
        Set<Thread> threads = Thread.getAllStackTraces().keySet();

        assertThatThrownBy(() -> FleksLevels.load(world, text(scene.replace("true", "3")), own))
                .hasMessageContaining("behind");
        assertThatThrownBy(() -> FleksLevels.load(world, text(scene))).hasMessageContaining("list the packages");
        assertThat(world.getNumEntities()).isZero();

        var queen = world.snapshotOf(FleksLevels.load(world, text(scene), own).named("Queen"));
        assertThat(queen.getTags()).singleElement().isSameAs(Boss.INSTANCE);
        assertThat(queen.getComponents()).singleElement().matches(it -> it.type() == Picture.BACK);
        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads);
    }
}
