package dev.espalier.ecs;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Parts.Follow;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Mood;
import dev.espalier.ecs.Parts.Position;
import dev.espalier.ecs.Parts.Squad;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorldTest {
    private final World world = new World();

    @Test
    void aHandleRoundTripsThroughTextAndBits() {
        Entity entity = Entity.of(3L << 32 | 12);
        assertThat(entity).hasToString("12v3").isEqualTo(Entity.parse("12v3"));
        assertThat(Entity.parse("4294967295v4294967295").bits()).isEqualTo(-1);
        assertThat(world.isAlive(Entity.NONE)).isFalse();
        assertRefused(Reason.BAD_VALUE, "12v3", () -> Entity.parse("hero"));
    }

    @Test
    void aStaleHandleStaysDeadWhenItsSlotIsReusedAndAfterAReset() {
        Entity first = world.create(new Health());
        world.destroy(first);
        Entity second = world.create(new Health());
        assertThat(second.index()).isEqualTo(first.index());
        assertThat(world.has(first, Health.class)).isFalse();
        assertThat(world.remove(first, Health.class)).isFalse();
        assertThat(world.destroy(first)).isFalse();
        assertRefused(Reason.NO_SUCH_ENTITY, first.toString(), () -> world.get(first, Health.class));

        Pool<Health> pool = world.pool(Health.class);
        world.global(Health.class).obtain();
        world.reset();
        Entity third = world.create(new Health());
        assertThat(List.of(first, second)).noneMatch(world::isAlive);
        assertThat(pool.has(third)).isTrue();
        assertThat(world.global(Health.class).isSet()).isFalse();
    }

    @Test
    void aSlotWhoseGenerationRunsOutIsNeverReused() {
        WorldInternals.inside(world).entities().loadSlots(new SlotTable(new int[] {-1}, new int[] {0}));
        Entity last = world.create();
        world.destroy(last);
        assertThat(world.create().index()).isEqualTo(1);
        assertThat(world.isAlive(Entity.NONE)).isFalse();
    }

    @Test
    void recordsEnumsBoxesAndTagsAreComponents() {
        Entity entity = world.create(new Velocity(1, 2), Mood.ANGRY, 7, "text", new Frozen());
        assertThat(world.get(entity, Mood.class)).isEqualTo(Mood.ANGRY);
        assertThat(world.get(entity, int.class)).isEqualTo(7);
        assertThat(world.read(entity))
                .hasToString("{\"Frozen\": {}, \"Integer\": 7, \"Mood\": \"ANGRY\", \"String\": \"text\","
                        + " \"Velocity\": {\"dx\": 1.0, \"dy\": 2.0}}");
        assertThat(WorldInternals.inside(world).pools())
                .filteredOn(pool -> pool.storage().equals("tag"))
                .<Class<?>>map(PoolAccess::javaType)
                .containsExactly(Frozen.class);
        assertRefused(Reason.BAD_VALUE, "pass an instance", () -> world.add(entity, Health.class));
    }

    @Test
    void eachVerbHoldsItsOwnCondition() {
        Entity hero = world.spawn(new Velocity(1, 0)).rename("Hero").entity();
        assertRefused(
                Reason.ALREADY_PRESENT, "Hero (0v1) already has a Velocity", () -> world.add(hero, new Velocity(0, 0)));
        assertRefused(Reason.NO_SUCH_COMPONENT, "has no Health", () -> world.replace(hero, new Health()));
        assertThat(world.find(hero, Health.class)).isNull();
        assertThat(world.replace(hero, new Velocity(2, 0))).isEqualTo(new Velocity(1, 0));
        assertThat(world.update(hero, Velocity.class, v -> new Velocity(v.dx() + 1, 0)))
                .isEqualTo(new Velocity(3, 0))
                .isSameAs(world.get(hero, Velocity.class));
        assertThat(world.obtain(hero, Health.class)).isSameAs(world.amend(hero, Health.class, h -> h.hp--));
        assertThat(world.get(hero, Health.class).hp).isEqualTo(99);
        assertThat(world.hasAll(hero, Health.class, Velocity.class)).isTrue();
        assertThat(world.hasAll(hero, Health.class, Frozen.class)).isFalse();
        assertThat(world.hasAny(hero, Frozen.class, Health.class)).isTrue();
        assertThat(world.hasAny(hero, Frozen.class)).isFalse();
    }

    @Test
    void obtainUsesTheConfiguredDefault() {
        world.registry().configure(Velocity.class).defaultValue(() -> new Velocity(0, -9));
        assertThat(world.obtain(world.create(), Velocity.class)).isEqualTo(new Velocity(0, -9));
    }

    @Test
    void aRefusedCreateOrBulkInsertLeavesNothingBehind() {
        assertRefused(Reason.ALREADY_PRESENT, "Health", () -> world.create(new Health(), new Health()));
        assertThat(world.size()).isZero();

        List<Entity> three = world.createAll(3, i -> i == 2 ? List.of(new Health()) : List.of());
        assertRefused(
                Reason.ALREADY_PRESENT, "Health", () -> world.pool(Health.class).addAll(three, i -> new Health()));
        world.pool(Velocity.class).addAll(three, i -> new Velocity(i, 0));
        assertThat(world.poolSizes()).isEqualTo(Map.of("Health", 1, "Velocity", 3));
        assertThat(world.destroyAll(List.of(three.get(0), three.get(0), three.get(2))))
                .isEqualTo(2);
    }

    @Test
    void aDuplicateIsDeepHasNoParentAndSharesOpaqueParts() {
        Entity parent = world.create();
        Entity original = world.spawn(new Squad()).rename("A").under(parent).entity();
        Squad squad = world.get(original, Squad.class);
        squad.members.addAll(List.of(original, parent));
        squad.banner = new Thread();

        BoundEntity copy = world.entity(original).duplicate();
        assertThat(copy.parent()).isNull();
        assertThat(copy.name()).isEqualTo("A");
        assertThat(copy.get(Squad.class).members).containsExactly(copy.entity(), parent);
        assertThat(copy.get(Squad.class).banner).isSameAs(squad.banner);
        assertThat(squad.members).containsExactly(original, parent);
    }

    @Test
    void componentsCopyAndMoveAllOrNone() {
        Position position = new Position(1, 2);
        Entity from = world.create(position, new Follow(null));
        Entity to = world.create();
        assertRefused(Reason.NO_SUCH_COMPONENT, "Health", () -> world.move(from, to, Position.class, Health.class));
        assertThat(world.read(to).fields()).isEmpty();

        world.copy(from, to, Position.class);
        assertThat(world.get(to, Position.class)).isNotSameAs(position).hasFieldOrPropertyWithValue("y", 2f);
        world.move(from, to);
        assertThat(world.get(to, Position.class)).isSameAs(position);
        assertThat(world.read(from).fields()).isEmpty();
    }

    @Test
    void globalsAreKeptByTypeAndByName() {
        Global<Integer> one = world.global(Integer.class, "player one");
        assertRefused(Reason.NO_SUCH_COMPONENT, "Integer#player one", one::get);
        world.global(int.class, "player one").put(5);
        world.global(Integer.class).put(9);
        assertThat(one.get()).isEqualTo(5);
        assertThat(one.remove()).isTrue();
        assertThat(one.remove()).isFalse();
        assertThat(world.global(Integer.class).get()).isEqualTo(9);
        assertThat(world.poolSizes()).isEmpty();
    }
}
