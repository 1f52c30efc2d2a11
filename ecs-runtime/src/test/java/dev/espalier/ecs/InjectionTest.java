package dev.espalier.ecs;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.espalier.ecs.Parts.Frozen;
import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.Parts.Position;
import dev.espalier.ecs.Parts.Velocity;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.events.Events;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class InjectionTest {
    private final World world = new World();
    private final List<String> log = new ArrayList<>();

    private abstract class Base implements WorldSystem {
        @Override
        public void subscribe(World world, Inbox inbox) {
            inbox.on(String.class, log::add);
        }
    }

    private class Gambler extends Base {
        @Injected
        Random random;

        @Injected("lives")
        int lives;

        @Override
        public void preInit(World world) {
            log.add("preInit");
        }

        @Override
        public void init(World world) {
            log.add("init " + lives + " " + (random != null));
        }
    }

    @Test
    void theWorldsOwnPartsAreThereAtOnce() {
        var system = new Base() {
            @Injected(none = Frozen.class, optional = Velocity.class, any = Health.class)
            View2<Position, Velocity> movers;

            @Injected(all = Frozen.class)
            View0 frozen;

            @Injected
            Pool<Health> health;

            @Injected("score")
            Global<Integer> score;

            @Injected
            Commands later;

            @Injected
            Events events;
        };
        Entity mover = world.create(new Position(0, 0), new Health());
        Entity still = world.create(new Position(0, 0), new Health(), new Frozen());
        world.create(new Position(0, 0));
        world.global(Integer.class, "score").put(7);
        world.systems().add(system);
        assertThat(system.movers.collect()).containsExactly(mover);
        assertThat(system.frozen.collect()).containsExactly(still);
        assertThat(system.health).isSameAs(world.pool(Health.class));
        assertThat(system.score.get()).isEqualTo(7);
        assertThat(system.later).isSameAs(world.deferred());
        assertThat(system.events).isSameAs(Events.of(world));
    }

    @Test
    void aServiceMayComeFromALaterSystemsPreInitAndReachesInheritedFields() {
        world.systems().add(new Gambler() {});
        world.systems().add((same, inbox) -> same.systems().provide(Integer.class, "lives", 3));
        world.systems().add(new Base() {
            @Override
            public void preInit(World world) {
                world.systems().provide(Random.class, new Random(1));
            }
        });
        world.tick();
        assertThat(log).containsExactly("preInit", "init 3 true");
        assertRefused(Reason.ALREADY_PRESENT, "Random", () -> world.systems().provide(Random.class, new Random(2)));
    }

    @Test
    void aMissingServiceIsNamedAndTheSystemStartsOnceItIsThere() {
        world.systems().add(new Gambler());
        assertRefused(Reason.NO_SUCH_MEMBER, "field random of the system Gambler needs Random", world::tick);
        world.systems().provide(Random.class, new Random(1));
        assertRefused(Reason.NO_SUCH_MEMBER, "needs Integer \"lives\"", () -> world.dispatch("early"));
        world.systems().provide(int.class, "lives", 2);
        world.dispatch("go");
        assertThat(log).containsExactly("preInit", "init 2 true", "go");
    }

    @Test
    @SuppressWarnings("UnusedVariable") // The fields are there to be refused.
    void aFieldThatCannotBeFilledKeepsItsSystemOut() {
        assertRefused(
                Reason.BAD_VALUE,
                "pool of the system System: its type",
                () -> world.systems().add(new Base() {
                    @Injected
                    Pool<?> pool;
                }));
        assertRefused(
                Reason.BAD_VALUE,
                "static or final",
                () -> world.systems().add(new Base() {
                    @Injected
                    final World own = world;
                }));
        assertRefused(
                Reason.BAD_VALUE,
                "not a view",
                () -> world.systems().add(new Base() {
                    @Injected(none = Frozen.class)
                    Pool<Health> pool;
                }));
        assertThat(world.systems().all()).isEmpty();
    }

    @Test
    void anInitThatFailsDoesNotCostTheOthersTheirs() {
        world.systems().provide(Random.class, new Random(1)).provide(int.class, "lives", 1);
        world.systems().add(new Base() {
            @Override
            public void init(World world) {
                throw new IllegalStateException();
            }
        });
        world.systems().add(new Gambler());
        assertThatIllegalStateException().isThrownBy(world::tick);
        world.tick();
        assertThat(log).containsExactly("preInit", "init 1 true");
    }

    private void addNeeding(Contract contract, Set<Class<?>> types) {
        world.systems().add((same, inbox) -> inbox.on(String.class, log::add).require(contract, types));
    }

    @Test
    void aBrokenContractKeepsItsSystemOutAndNamesTheType() {
        Contract floats = Contract.allFieldsAre(Kind.Scalar.FLOAT);
        assertRefused(
                Reason.BAD_VALUE,
                "Health must have only fields of kind float (it has [hp: int])",
                () -> addNeeding(floats, Set.of(Position.class, Health.class)));
        assertRefused(Reason.BAD_VALUE, "String must", () -> addNeeding(floats, Set.of(String.class)));
        assertRefused(
                Reason.BAD_VALUE,
                "Velocity must have a field hp",
                () -> addNeeding(floats.and(Contract.hasField("hp")), Set.of(Velocity.class)));
        assertRefused(
                Reason.BAD_VALUE,
                "hp of kind long",
                () -> addNeeding(Contract.hasField("hp", Kind.Scalar.LONG), Set.of(Health.class)));
        world.dispatch("unheard");

        addNeeding(floats, Set.of(Position.class, Velocity.class));
        addNeeding(Contract.hasField("hp", Kind.Scalar.INT), Set.of(Health.class));
        addNeeding(Contract.of("be a tag", TypeDef::isTag), Set.of(Frozen.class));
        world.dispatch("heard");
        assertThat(log).containsExactly("heard", "heard", "heard");
    }
}
