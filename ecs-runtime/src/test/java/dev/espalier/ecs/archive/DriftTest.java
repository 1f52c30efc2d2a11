package dev.espalier.ecs.archive;

import static dev.espalier.ecs.archive.Game.saved;
import static dev.espalier.ecs.archive.Game.sceneOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.level.Shape;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.StoredName;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DriftTest {
    enum OldRank {
        LOW,
        HIGH,
        GONE
    }

    enum Rank {
        LOW,
        MIDDLE,
        HIGH
    }

    @StoredName("old.Stats")
    static final class OldStats {
        int level = 1;
        int hp = 5;
        float speed = 0.1f;
        OldRank rank = OldRank.HIGH;
    }

    @StoredName("moved.Stats")
    static final class Stats {
        Rank rank = Rank.LOW;
        double speed;

        @FormerNames("hp")
        long health;

        int level = 99;
        String title = "new";
    }

    @FormerNames("old.Stats")
    record Renamed(int level) {}

    @StoredName("game.Sprite")
    record OwnSprite(int frame) {}

    static final class Messy {
        @Opaque
        Object lock = new Object();

        @Opaque
        Thread worker = Thread.currentThread();

        @Opaque
        List<Thread> crew = List.of(Thread.currentThread());

        Messy next;
        int kept;
    }

    static final class Hiding {
        long owner;
        Entity seen;
    }

    record Wrapper(Hiding inner) {}

    private static <T> T loaded(World world, byte[] bytes, Class<T> type) {
        world.registry().type(type);
        return world.get(Archives.graft(world, Game.source(bytes)).roots().get(0), type);
    }

    @ParameterizedTest
    @EnumSource
    void fieldsAndConstantsAreFoundByName(ArchiveFormat format) {
        Stats stats = loaded(new World(), saved(new OldStats(), format), Stats.class);

        assertThat(stats.level).as("saved at its old default").isEqualTo(1);
        assertThat(stats.health).isEqualTo(5);
        assertThat(stats.speed).isEqualTo(0.1);
        assertThat(stats.rank).isEqualTo(Rank.HIGH);
        assertThat(stats.title).isEqualTo("new");
    }

    @ParameterizedTest
    @EnumSource
    void droppedFieldsOfARenamedTypeAreSavedAgain(ArchiveFormat format) {
        World world = new World();

        assertThat(loaded(world, saved(new OldStats(), format), Renamed.class)).isEqualTo(new Renamed(1));
        assertThat(Game.scene(world))
                .contains("\"Renamed\": {\"level\": 1, \"hp\": 5, \"speed\": 0.1, \"rank\": \"HIGH\"}");
    }

    @ParameterizedTest
    @EnumSource
    void aGameRefusesARemovedConstantByItsPlace(ArchiveFormat format) {
        OldStats old = new OldStats();
        old.rank = OldRank.GONE;

        assertThatThrownBy(() -> loaded(new World(), saved(old, format), Stats.class))
                .hasMessageContainingAll("level", "Stats.rank", "GONE");
    }

    @Test
    void theEditorKeepsARemovedConstantAndListsIt() {
        String declared = new String(saved(new OldStats(), ArchiveFormat.SCENE), StandardCharsets.UTF_8)
                .replace("\"rank\": \"HIGH\"", "\"rank\": \"EPIC\"");
        String standard = sceneOf("{'id': 'a', 'components': {'Shape': {'kind': 'EPIC'}}}");

        for (String scene : List.of(declared, standard)) {
            ArchiveFiles.Opened opened = ArchiveFiles.open(Game.utf8(scene), null, "level");

            assertThat(opened.problems())
                    .singleElement()
                    .satisfies(problem -> assertThat(scene.lines().toList().get(problem.line() - 1))
                            .contains("EPIC"));
            assertThat(Game.scene(Game.open(Game.save(opened.world(), ArchiveFormat.PACK))))
                    .contains("EPIC");
        }
    }

    @Test
    void aGamesOwnSpriteIsNotTakenForTheStandardOne() {
        byte[] scene = saved(new OwnSprite(3), ArchiveFormat.SCENE);

        assertThat(Game.save(Game.open(scene), ArchiveFormat.SCENE)).isEqualTo(scene);
        assertThat(Game.open(saved(new Shape(), ArchiveFormat.SCENE))
                        .pool(Shape.class)
                        .size())
                .isOne();
    }

    @Test
    void aNameLoadsAClassOnlyFromAListedPackage() {
        byte[] pack = saved(new Game.Health(3), ArchiveFormat.PACK);
        World closed = new World();
        World open = new World();
        open.registry().allowPackage("dev.espalier.ecs.archive");

        Archives.unpack(closed, Game.source(pack));
        Archives.unpack(open, Game.source(pack));

        assertThat(closed.registry().schema().find("Health")).isNull();
        assertThat(open.registry().schema().find("Health")).isNotNull();
    }

    @ParameterizedTest
    @EnumSource
    void fieldsThatAreMarkedOpaqueAreReportedAndLoadAsDefaults(ArchiveFormat format) {
        Messy messy = new Messy();
        messy.worker = new Thread("other");
        messy.next = messy;
        messy.kept = 4;
        World world = new World();
        world.create(messy);
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        SaveReport report = Archives.snapshot(world, SaveOptions.defaults()).writeTo(out, format);
        World target = new World();
        Messy loaded = loaded(target, out.toByteArray(), Messy.class);

        assertThat(String.join("\n", report.warnings())).contains("Messy.lock", "Messy.worker", "Messy.crew");
        assertThat(loaded.kept).isEqualTo(4);
        assertThat(loaded.next).isSameAs(loaded);
        assertThat(loaded.lock).isNotNull();
        assertThat(loaded.worker).isSameAs(Thread.currentThread());
        assertThat(loaded.crew).containsExactly(Thread.currentThread());
        assertThat(Game.scene(target)).isEqualTo(Game.scene(world)).isEqualTo(Game.scene(Game.open(out.toByteArray())));
    }

    private static World withHook() {
        World world = new World();
        world.registry().configure(Hiding.class).relink((hiding, links) -> {
            hiding.owner = links.applyAsLong(hiding.owner);
            return hiding;
        });
        return world;
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({"PACK,true", "SCENE,true", "PACK,false"})
    void hiddenHandlesAreRelinkedEvenAfterAnEditWithNoClasses(ArchiveFormat format, boolean knownBefore) {
        World world = withHook();
        Entity owner = world.create();
        Hiding hiding = new Hiding();
        hiding.owner = owner.bits();
        hiding.seen = world.create();
        world.create(new Wrapper(hiding));
        World target = withHook();
        if (knownBefore) {
            target.registry().type(Wrapper.class);
        }
        target.createAll(4, i -> List.of());

        List<Entity> added = Archives.graft(target, Game.source(Game.save(Game.open(Game.save(world, format)), format)))
                .entities();

        assertThat(target.get(added.get(2), Wrapper.class).inner().owner)
                .isEqualTo(added.get(0).bits());
        assertThat(target.get(added.get(2), Wrapper.class).inner().seen).isEqualTo(added.get(1));
        assertThat(hiding.owner).isEqualTo(owner.bits());
    }
}
