package dev.espalier.ecs.archive;

import static dev.espalier.ecs.archive.Game.saved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.check.WorldCheckJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A field or a type that was renamed with no former name is refused, and never replaced by a default. */
class RenameTest {
    @StoredName("g.Health")
    record OldHealth(int life, int max) {}

    @StoredName("g.Health")
    static final class Health {
        int hp = 100;
        int max = 100;
    }

    @StoredName("g.Health")
    record Retyped(List<Float> hp, int max) {}

    @StoredName("g.Health")
    record Named(@FormerNames("life") int hp, int max) {}

    @StoredName("g.Health")
    @Version(2)
    record Raised(int hp, int max) {}

    @StoredName("g.Health")
    record Removed(int max) {}

    @StoredName("g.Health")
    record Added(int life, int max, int hp) {}

    @StoredName("g.Vitals")
    record Vitals(int life, int max) {}

    @StoredName("g.Health")
    @Version(2)
    record RenamedAfterMigration(int points) {
        @Migration(from = 1)
        static Value up(Value old) {
            return Value.struct().put("hp", old.asStruct().get("life")).build();
        }
    }

    @StoredName("g.Party")
    record OldParty(Map<String, List<OldHealth>> members) {}

    @StoredName("g.Party")
    record Party(Map<String, List<Health>> members) {}

    @StoredName("g.Other")
    record Other(int hp, int max) {}

    @StoredName("g.Party")
    record OtherParty(Map<String, List<Other>> members) {}

    @StoredName("g.Move")
    sealed interface OldMove {}

    @StoredName("g.Walk")
    record OldWalk(int pace) implements OldMove {}

    @StoredName("g.Plan")
    record OldPlan(OldMove move) {}

    @StoredName("g.Move")
    sealed interface Move {}

    @StoredName("g.Walk")
    record Walk(int speed) implements Move {}

    @StoredName("g.Plan")
    record Plan(Move move) {}

    record Armour(int plates) {}

    record Speed(int plates) {}

    private static World knowing(Class<?> type) {
        World world = new World();
        world.pool(type);
        return world;
    }

    private static <T> T loaded(byte[] file, Class<T> type) {
        World world = knowing(type);
        return world.get(Archives.unpack(world, Game.source(file)).roots().get(0), type);
    }

    private static ArchiveFiles.Opened opened(byte[] file, Class<?> type) {
        return ArchiveFiles.open(
                file,
                null,
                "level",
                knowing(type).schema().types().stream()
                        .filter(each -> each.name().startsWith("g."))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void aRenamedFieldIsRefusedWithTheWaysOut(ArchiveFormat format) {
        byte[] file = saved(new OldHealth(7, 9), format);
        World world = knowing(Health.class);

        assertThatThrownBy(() -> Archives.graft(world, Game.source(file)))
                .hasMessageContainingAll("Health.life", "@FormerNames(\"life\")", "--map Health.life=hp", "@Version");
        assertThat(world.size()).isZero();
        assertThatThrownBy(() -> loaded(file, Retyped.class)).hasMessageContaining("rename");
        assertThatThrownBy(() -> loaded(file, RenamedAfterMigration.class)).hasMessageContaining("Health.hp=points");
        assertThat(loaded(file, Named.class)).isEqualTo(new Named(7, 9));
        assertThat(loaded(file, Raised.class)).isEqualTo(new Raised(0, 9));
    }

    @ParameterizedTest
    @EnumSource
    void aFieldThatIsOnlyAddedOrOnlyRemovedLoadsAndSoDoesOneAfterTheOther(ArchiveFormat format) {
        byte[] file = saved(new OldHealth(7, 9), format);
        World between = knowing(Removed.class);
        Archives.unpack(between, Game.source(file));
        byte[] later = Game.save(between, format);

        assertThat(loaded(file, Added.class)).isEqualTo(new Added(7, 9, 0));
        assertThat(loaded(later, Health.class)).extracting("hp", "max").containsExactly(100, 9);
        assertThat(loaded(Game.save(opened(later, Health.class).world(), format), Health.class).hp)
                .isEqualTo(100);
    }

    @ParameterizedTest
    @EnumSource
    void aRenameIsFoundInPartsCasesAndGlobals(ArchiveFormat format) {
        byte[] party = saved(new OldParty(Map.of("a", List.of(new OldHealth(7, 9)))), format);
        World global = new World();
        global.global(OldHealth.class).put(new OldHealth(7, 9));

        assertThatThrownBy(() -> loaded(party, Party.class)).hasMessageContainingAll("members.a[0].life", "rename");
        assertThatThrownBy(() -> loaded(party, OtherParty.class)).hasMessageContaining("Other.life=hp");
        assertThatThrownBy(() -> loaded(saved(new OldPlan(new OldWalk(3)), format), Plan.class))
                .hasMessageContaining("Walk.pace=speed");
        assertThatThrownBy(() -> loaded(Game.save(global, format), Health.class))
                .hasMessageContainingAll("globals", "rename");
    }

    @ParameterizedTest
    @EnumSource
    void aClassThatComesAfterTheLoadIsRefusedAndTheValuesStay(ArchiveFormat format) {
        World world = new World();
        Entity hero = Archives.unpack(world, Game.source(saved(new OldHealth(7, 9), format)))
                .roots()
                .get(0);

        assertThatThrownBy(() -> world.get(hero, Health.class)).hasMessageContaining("@FormerNames(\"life\")");
        assertThat(world.read(hero).toString()).contains("\"life\": 7");
    }

    @ParameterizedTest
    @EnumSource
    void theEditorKeepsTheOldFieldAndSavesNoDefaultInItsPlace(ArchiveFormat format) {
        ArchiveFiles.Opened opened = opened(saved(new OldHealth(7, 9), format), Health.class);
        byte[] again = Game.save(opened.world(), format);

        assertThat(opened.problems()).singleElement().asString().contains("rename");
        assertThatThrownBy(() -> loaded(again, Health.class)).hasMessageContaining("rename");
        assertThat(loaded(again, Named.class)).isEqualTo(new Named(7, 9));
    }

    @Test
    void theEditorListsTheRenameUntilTheNewFieldIsGivenAValue() {
        World world = opened(saved(new OldHealth(7, 9), ArchiveFormat.SCENE), Health.class)
                .world();
        Supplier<String> problems = () -> {
            WorldCheckJob check = new WorldCheckJob();
            assertThat(check.step(WorldInternals.inside(world), Long.MAX_VALUE)).isTrue();
            return check.finish().toString();
        };
        assertThat(problems.get()).contains("rename");

        List<Edit> undo = world.apply(List.of(Edit.set("0v1", "Health", FieldPath.parse("hp"), Value.of(55))))
                .undo();

        assertThat(problems.get()).doesNotContain("rename");
        assertThat(loaded(Game.save(world, ArchiveFormat.SCENE), Health.class).hp)
                .isEqualTo(55);
        world.apply(undo);
        assertThat(problems.get()).contains("rename");
    }

    @Test
    void aHandWrittenFieldIsRefusedOnlyIfItSuitsAnAbsentOne() {
        String scene = Game.sceneOf("{'id': 'a', 'components': {'Health': {%s}}}");

        assertThatThrownBy(() -> loaded(Game.utf8(scene.formatted("\"life\": 7")), Health.class))
                .hasMessageContaining("hp or max");
        assertThat(loaded(Game.utf8(scene.formatted("\"hp\": 7, \"note\": \"boss\"")), Health.class).hp)
                .isEqualTo(7);
    }

    @ParameterizedTest
    @EnumSource
    void aRenamedComponentTypeIsRefused(ArchiveFormat format) {
        byte[] file = saved(new OldHealth(7, 9), format);

        assertThatThrownBy(() -> loaded(file, Vitals.class))
                .hasMessageContainingAll("@FormerNames(\"g.Health\")", "--map Health=Vitals");
        assertThat(Archives.unpack(
                                knowing(Vitals.class),
                                Game.source(file),
                                LoadOptions.defaults().reroute(name -> null))
                        .entities())
                .hasSize(1);
    }

    @Test
    void aTypeIsTakenForRenamedOnlyOnceItsClassIsGone() {
        byte[] file = saved(new Armour(2), ArchiveFormat.SCENE);
        World twin = knowing(Speed.class);
        assertThat(twin.get(Archives.unpack(twin, Game.source(file)).roots().get(0), Armour.class))
                .isEqualTo(new Armour(2));

        World late = new World();
        Archives.unpack(
                late, Game.source(Game.utf8(new String(file, StandardCharsets.UTF_8).replace("Armour", "Mail"))));
        assertThatThrownBy(() -> late.view(Armour.class)).hasMessageContaining("--map Mail=Armour");
    }

    @StoredName("g.Party")
    record OldRanks(Map<Integer, OldHealth> members) {}

    @StoredName("g.Party")
    record Ranks(Map<Integer, Removed> members) {}

    @ParameterizedTest
    @EnumSource
    void aFieldThatIsRemovedFromAMapsValuesLoadsAndIsSavedAgain(ArchiveFormat format) {
        World world = knowing(Ranks.class);
        Entity party = Archives.unpack(world, Game.source(saved(new OldRanks(Map.of(1, new OldHealth(7, 9))), format)))
                .roots()
                .get(0);

        assertThat(world.get(party, Ranks.class).members()).isEqualTo(Map.of(1, new Removed(9)));
        assertThat(loaded(Game.save(world, format), OldRanks.class).members())
                .isEqualTo(Map.of(1, new OldHealth(7, 9)));
    }

    interface Item {}

    @StoredName("g.Rope")
    static final class OldRope implements Item {
        int size = 7;
    }

    @StoredName("g.Rope")
    static final class Rope implements Item {
        int length = 3;
    }

    @StoredName("g.Rope")
    static final class PlainRope implements Item {}

    @StoredName("g.Bag")
    record Bag(List<Item> items, Object spare) {}

    @ParameterizedTest
    @EnumSource
    void aRenameIsFoundInASubclassAndInASharedObject(ArchiveFormat format) {
        OldRope shared = new OldRope();
        for (Bag bag : List.of(
                new Bag(List.of(new OldRope()), null),
                new Bag(List.of(), new OldRope()),
                new Bag(List.of(shared, shared), shared))) {
            byte[] file = saved(bag, format);
            World project = knowing(Bag.class);
            project.registry().type(Rope.class);
            byte[] edited = Game.save(
                    ArchiveFiles.open(file, null, "level", project.schema().types())
                            .world(),
                    format);

            for (byte[] each : List.of(file, edited)) {
                World world = knowing(Bag.class);
                world.registry().type(Rope.class);
                assertThatThrownBy(() -> Archives.unpack(world, Game.source(each)))
                        .hasMessageContaining("Rope.size=length");
            }
            project = knowing(Bag.class);
            project.registry().type(PlainRope.class);
            byte[] kept = Game.save(
                    ArchiveFiles.open(file, null, "level", project.schema().types())
                            .world(),
                    format);
            assertThat(Archives.unpack(project, Game.source(kept)).entities())
                    .as("only removed")
                    .hasSize(1);
        }
    }
}
