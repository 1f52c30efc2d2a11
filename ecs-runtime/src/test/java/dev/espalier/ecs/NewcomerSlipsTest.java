package dev.espalier.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.bulk.Batch;
import dev.espalier.ecs.events.Events;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.prefabs.Blueprint;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.toggle.Toggles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The calls of a first game do what was meant, or are refused. */
class NewcomerSlipsTest {
    interface Shape {}

    record Hit(int damage) implements Shape {}

    record Aim(Entity target) {}

    record Owns() {}

    private final World world = new World();
    private final Toggles toggles = Toggles.of(world);

    @Test
    void messagesAndEventsReachListenersAndSystemsAlike() {
        List<String> heard = new ArrayList<>();
        Events events = Events.of(world);
        events.on(Hit.class, hit -> heard.add("listener " + hit.damage()));
        world.systems().add("Hurt", Hit.class, hit -> heard.add("system " + hit.damage()));

        world.dispatch(new Hit(1));
        events.enqueue(new Hit(2));
        events.flush();

        assertThat(heard).containsExactly("listener 1", "system 1", "listener 2", "system 2");
    }

    @Test
    void anEndlessDispatchIsNamedAndLeavesTheBusWorking() {
        Events events = Events.of(world);
        events.on(Hit.class, events::dispatch);
        events.on(Hit.class, world::dispatch);
        assertThatThrownBy(() -> world.dispatch(new Hit(1))).hasMessageContaining("nested 200 deep, the last a Hit");

        List<Owns> heard = new ArrayList<>();
        events.on(Owns.class, heard::add);
        world.dispatch(new Owns());
        assertThat(heard).hasSize(1);
    }

    @Test
    void whatCouldNeverWorkIsRefused() {
        assertThatThrownBy(() -> world.create(Blueprint.of(new Hit(1)))).hasMessageContaining("stamp");
        assertThatThrownBy(() -> world.create(List.of(new Hit(1)))).hasMessageContaining("toArray");
        assertThatThrownBy(() -> world.deferred().create(List.of(new Hit(1)))).hasMessageContaining("toArray");
        assertThatThrownBy(() -> world.view(Shape.class)).hasMessageContaining("Shape, which is abstract");
        assertThat(world.size()).isZero();

        world.systems().add("Hurt", Hit.class, hit -> {}).after("Typo");
        assertThatThrownBy(world::tick).hasMessageContaining("Hurt is ordered by \"Typo\"");
        world.systems().add("Typo", Hit.class, hit -> {});
        world.tick();
        assertThat(world.systems().all()).hasToString("[Typo, Hurt]");
    }

    @Test
    void aProvisionalHandleInALiveComponentComesAliveOrIsRefused() {
        Entity gun = world.create(new Aim(world.deferred().create(new Hit(3))));
        world.tick();
        assertThat(world.get(world.get(gun, Aim.class).target(), Hit.class)).isEqualTo(new Hit(3));

        Entity dropped = world.deferred().create();
        world.deferred().clear();
        assertThat(world.create()).isNotEqualTo(dropped);

        Aim elsewhere = new Aim(world.newCommands().create());
        assertThatThrownBy(() -> world.put(gun, elsewhere)).hasMessageContaining("provisional");
        assertThatThrownBy(() -> world.create(elsewhere)).hasMessageContaining("provisional");
    }

    private List<Boolean> enabled(Entity... entities) {
        return Stream.of(entities).map(toggles::isEnabled).toList();
    }

    @Test
    void aChildThatWasDisabledOnItsOwnStaysSoByEveryRoute() {
        Entity parent = world.create(new Owns());
        Entity early = world.spawn().under(parent).disable().entity();
        Entity below = world.spawn().under(early).entity();
        Entity late = world.spawn().under(parent).entity();
        Entity plain = world.spawn().under(parent).entity();
        var parents = world.view(Owns.class).includingDisabled();
        List<Runnable> routes = List.of(
                () -> toggles.disable(parent),
                () -> toggles.enable(parent),
                () -> Batch.of(parents).disable(),
                () -> Batch.of(parents).enable(),
                () -> world.apply(List.of(Edit.disable(parent.toString()))),
                () -> world.apply(List.of(Edit.enable(parent.toString()))));
        for (int i = 0; i < routes.size(); i += 2) {
            routes.get(i).run();
            assertThat(enabled(parent, early, below, late, plain)).containsOnly(false);
            toggles.disable(late);
            routes.get(i + 1).run();
            assertThat(enabled(parent, early, below, late, plain)).containsExactly(true, false, false, false, true);
            toggles.enable(late);
        }
    }

    @Test
    void anAdoptedChildFollowsItsParentUnlessItWasDisabledOnItsOwn() {
        Entity off = world.spawn().disable().entity();
        Entity child = world.spawn().under(off).entity();
        Entity own = world.spawn().disable().under(off).entity();
        assertThat(enabled(child, own)).containsOnly(false);

        world.hierarchy().orphan(child);
        world.hierarchy().orphan(own);
        assertThat(enabled(child, own)).containsExactly(true, false);
    }

    static final class Speed {
        int value = 1;
    }

    @Test
    void eachInstanceIsOfThePrefabAsItIsThenHoweverThatWasChanged() {
        Prefabs prefabs = Prefabs.of(world);
        Speed speed = new Speed();
        Entity prefab = prefabs.create(speed);
        List<Runnable> changes = List.of(
                () -> {},
                () -> speed.value = 2,
                () -> world.add(prefab, new Owns()),
                () -> world.spawn().rename("Arm").under(prefab),
                () -> world.hierarchy()
                        .rename(world.hierarchy().children(prefab).get(0), "Leg"));
        for (Runnable change : changes) {
            prefabs.instantiate(prefab);
            change.run();
            Entity made = prefabs.instantiate(prefab);
            assertThat(prefabs.overrides(made)).isEmpty();
            assertThat(world.get(made, Speed.class).value).isEqualTo(speed.value);
            assertThat(world.has(made, Owns.class)).isEqualTo(world.has(prefab, Owns.class));
            assertThat(namesBelow(made)).isEqualTo(namesBelow(prefab));
        }
    }

    private List<String> namesBelow(Entity parent) {
        return world.hierarchy().children(parent).stream()
                .map(world.hierarchy()::name)
                .toList();
    }

    @Test
    void buffersChainsAndBatchesHaveTheVerbsOfTheFeatures() {
        Entity hero = world.create(new Hit(1), new Owns());
        Entity prefab = world.spawn(new Hit(5)).makePrefab().entity();
        Commands later = world.newCommands();
        Entity sword = later.instantiate(prefab);
        later.relate(hero, Owns.class, sword).disable(sword).apply();

        Entity real = later.resolve(sword);
        assertThat(world.entity(hero).target(Owns.class)).isEqualTo(real);
        assertThat(world.get(real, Hit.class).damage() + " " + toggles.isEnabled(real))
                .isEqualTo("5 false");
        assertThat(world.entity(hero).unrelate(Pair.ANY).has(Pair.ANY)).isFalse();

        List<Object> found = new ArrayList<>();
        assertThat(world.find(hero, Hit.class, Aim.class, (hit, aim) -> found.add(aim)))
                .isFalse();
        assertThat(world.find(hero, Hit.class, Owns.class, (hit, owns) -> found.add(hit)))
                .isTrue();
        assertThat(found).containsExactly(new Hit(1));

        Batch batch = Batch.of(world.view(Hit.class)).disable(Hit.class);
        assertThat(world.view(Hit.class).count()).isZero();
        batch.enable(Hit.class);
        assertThat(world.view(Hit.class).collect()).containsExactly(hero);
    }
}
