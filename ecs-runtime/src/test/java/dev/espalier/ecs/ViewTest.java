package dev.espalier.ecs;

import static dev.espalier.ecs.Filter.all;
import static dev.espalier.ecs.Filter.any;
import static dev.espalier.ecs.Filter.none;
import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.espalier.ecs.Parts.Follow;
import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Mood;
import dev.espalier.ecs.Parts.Position;
import dev.espalier.ecs.Parts.Squad;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.error.EcsException.Reason;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewTest {
    private final World world = new World();

    @Test
    void sixTypesArriveInTheirOrder() {
        Object[] parts = {new Position(0, 0), new Velocity(1, 1), new Health(), new Frozen(), Mood.CALM, "six"};
        Entity entity = world.create(parts);
        List<Object> seen = new ArrayList<>();
        world.view(Position.class, Velocity.class, Health.class, Frozen.class, Mood.class, String.class)
                .each((e, a, b, c, d, f, g) -> seen.addAll(List.of(a, b, c, d, f, g, e)));
        assertThat(seen).startsWith(parts).endsWith(entity);
    }

    @Test
    void optionalTypesAreNullWhereAbsent() {
        world.create(1, new Frozen());
        world.create(2, Mood.CALM);
        List<List<Object>> seen = new ArrayList<>();
        world.view(Integer.class, Frozen.class, Mood.class)
                .optional(Frozen.class, Mood.class)
                .each((number, frozen, mood) -> seen.add(Arrays.asList(number, frozen, mood)));
        assertThat(seen).containsExactly(Arrays.asList(1, new Frozen(), null), Arrays.asList(2, null, Mood.CALM));
        assertRefused(
                Reason.NO_SUCH_TYPE, "Mood", () -> world.view(Integer.class).optional(Mood.class));
    }

    @Test
    void filtersNest() {
        Entity bare = world.create();
        Entity both = world.create(new Health(), new Frozen());
        Entity calm = world.create(Mood.CALM);
        world.create(new Health());
        Filter filter = all(Health.class, Frozen.class).or(none(Health.class).and(any(Mood.class, Squad.class)));
        assertThat(world.view().where(filter).collect()).containsExactly(both, calm);
        assertThat(world.view().where(none(Health.class, Mood.class)).single()).isEqualTo(bare);
        assertRefused(
                Reason.AMBIGUOUS, "found 2", () -> world.view(Health.class).single());
        assertRefused(
                Reason.NO_SUCH_ENTITY, "found 0", () -> world.view(Squad.class).single());
    }

    @Test
    void aSortedPoolDrivesTheOrder() {
        List<Entity> made = world.createAll(3, i -> List.of(i, "cab".substring(i, i + 1)));
        world.pool(Integer.class).sort(Comparator.reverseOrder());
        world.pool(String.class).sort(Comparator.naturalOrder());
        var view = world.view(Integer.class, String.class);
        assertThat(view.collect()).containsExactly(made.get(2), made.get(1), made.get(0));
        assertThat(view.drivenBy(String.class).collect()).containsExactly(made.get(1), made.get(2), made.get(0));
        assertThat(view.drivenBy(String.class).last()).isEqualTo(made.get(0));
        world.pool(Integer.class).unsort();
        assertThat(view.drivenBy(Integer.class).collect()).isEqualTo(made);
        assertRefused(Reason.NO_SUCH_TYPE, "Health", () -> view.drivenBy(Health.class));
    }

    @Test
    void eachOfKeepsTheGivenOrderAndSkipsTheRest() {
        List<Entity> made = world.createAll(4, List::of);
        world.destroy(made.get(1));
        world.create(9);
        List<Integer> seen = new ArrayList<>();
        world.view(Integer.class).eachOf(List.of(made.get(3), made.get(1), made.get(0)), (e, n) -> seen.add(n));
        assertThat(seen).containsExactly(3, 0);
    }

    @Test
    void anIteratedPoolRefusesStructuralChangeAndNothingIsHalfDone() {
        world.create(new Position(0, 0), new Health(), Mood.CALM);
        Entity entity = world.create(new Position(0, 0), new Health());
        world.view(Health.class, Mood.class).where(none(Frozen.class)).each((health, mood) -> {
            assertRefused(Reason.ITERATING, "Health pool", () -> world.destroy(entity));
            assertRefused(Reason.ITERATING, "deferred", () -> world.add(entity, new Frozen()));
            world.put(entity, new Health());
            world.add(world.create(), new Velocity(0, 0));
        });
        assertThat(world.hasAll(entity, Position.class, Health.class)).isTrue();
        assertThat(world.size()).isEqualTo(3);
        assertRefused(Reason.ITERATING, "world", () -> world.view().each(e -> world.destroy(entity)));
        assertThat(world.destroy(entity)).isTrue();
    }

    @Test
    void creatingInsideAViewOfEverythingEnds() {
        world.createAll(5000, i -> List.of());
        world.view().each(entity -> world.create());
        assertThat(world.size()).isEqualTo(10_000);
    }

    @Test
    void aViewNestsInItselfAndExitsEarly() {
        world.createAll(3, List::of);
        var numbers = world.view(Integer.class);
        List<Integer> pairs = new ArrayList<>();
        numbers.each(a -> numbers.eachWhile(c -> c.first() < a && pairs.add(a * 10 + c.first())));
        assertThat(pairs).containsExactly(10, 20, 21);
        assertThat(world.remove(numbers.first(), Integer.class)).isTrue();
    }

    @Test
    void aCursorLeftOpenIsClosedByTheEndOfTheFrame() {
        world.create(new Health());
        Entity entity = world.create(new Health());
        var cursor = world.view(Health.class).cursor();
        assertThat(cursor.next()).isTrue();
        assertThat(world.pool(Health.class).get(cursor.bits())).isSameAs(cursor.first());
        assertRefused(Reason.ITERATING, "close any cursor", () -> world.destroy(entity));
        world.tick();
        assertThat(world.destroy(entity)).isTrue();
        assertThat(cursor.next()).isFalse();
    }

    @Test
    void iteratingAndTickingAllocateNothing() {
        world.createAll(5000, i -> List.of(new Position(0, 0), new Velocity(1, 0)));
        var still = world.view(Position.class).where(none(Frozen.class));
        world.systems().add("Move", String.class, message -> {
            world.each(Position.class, Velocity.class, (p, v) -> p.x += v.dx());
            still.each(p -> p.y++);
        });
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int frame = 0; frame < 20; frame++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            world.dispatch("update");
            world.tick();
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
        assertThat(world.get(still.last(), Position.class).x).isEqualTo(20);
    }

    @Test
    void provisionalHandlesResolveInCommandsAndInsideComponents() {
        Entity old = world.create(new Health());
        Commands commands = world.newCommands();
        Squad squad = new Squad();
        Entity leader = commands.create(squad);
        Entity recruit = commands.create(new Follow(leader));
        squad.members.addAll(List.of(recruit, old));
        commands.adopt(leader, recruit).adopt(leader, old, 0).rename(leader, "Leader");
        commands.remove(old, Health.class).put(old, new Follow(recruit));
        assertRefused(Reason.NO_SUCH_ENTITY, "provisional", () -> world.add(leader, new Health()));
        assertThat(world.size()).isEqualTo(1);

        commands.apply();
        Entity real = commands.resolve(recruit);
        assertThat(world.hierarchy().children(world.hierarchy().find("Leader"))).containsExactly(old, real);
        assertThat(world.get(real, Follow.class).target()).isEqualTo(commands.resolve(leader));
        assertThat(world.read(old)).hasToString("{\"Follow\": {\"target\": {\"$entity\": \"" + real + "\"}}}");
        assertThat(squad.members).containsExactly(real, old);
    }

    @Test
    void aBufferSkipsTheDeadAndFinishesBeforeItReportsARefusal() {
        Entity doomed = world.create();
        Entity other = world.create(new Health());
        Commands commands = world.newCommands();
        commands.destroy(doomed).destroy(doomed).add(doomed, new Health());
        commands.add(other, new Health()).add(other, new Frozen());
        assertRefused(Reason.ALREADY_PRESENT, "Health", commands::apply);
        assertThat(world.has(other, Frozen.class)).isTrue();
        assertThat(commands.isEmpty()).isTrue();

        commands.destroy(world.newCommands().create());
        assertRefused(Reason.NO_SUCH_ENTITY, "provisional", commands::apply);
    }
}
